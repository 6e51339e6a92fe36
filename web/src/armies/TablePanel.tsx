import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { blockText, sheetEdit } from "./clipboard";
import type { Desk } from "./desk";
import { Grid } from "./Grid";
import { Importer } from "./Importer";
import { rowFinder } from "./rows";
import { bounds, laid, type Place, type Selection, within } from "./selection";
import type { Table, TableEdit } from "./types";

const origin = { row: 0, column: 0 };

/** One list of records: its grid, the buttons that work on it, and its mistakes. */
export function TablePanel({ desk, table }: { desk: Desk; table: Table }) {
  const [chosen, setChosen] = useState<Selection>({ cursor: origin, corner: origin });
  const [importing, setImporting] = useState<{ file?: string; pasted?: string }>();
  const [refused, setRefused] = useState("");
  const made = table.source === "sheet" || table.source === "rules";
  const locked = made || table.source === "unreadable";
  const count = table.rows.length;
  const last = { row: count - (locked ? 1 : 0), column: table.columns.length - 1 };
  const selection = { cursor: within(chosen.cursor, last), corner: within(chosen.corner, last) };
  const { top, bottom, left } = bounds(selection);
  const rowsChosen = Math.min(bottom + 1, count) - top;

  // When the file's rows move, the cursor goes with its own, so that the next keys are for the same unit.
  const shown = useRef(table);
  useLayoutEffect(() => {
    const before = shown.current;
    shown.current = table;
    if (before.stamp === table.stamp || desk.typing) return;
    const row = rowFinder(before, table)(chosen.cursor.row);
    if (row === undefined || row === chosen.cursor.row) return;
    const cursor = { ...chosen.cursor, row };
    setChosen({ cursor, corner: cursor });
  }, [table]);

  const goTo = (place: Place) => {
    setChosen({ cursor: place, corner: place });
    document.querySelector<HTMLElement>(".grid")?.focus();
  };
  const edit = (change: TableEdit) => desk.add({ table: { seen: table, ...change } });
  const editRows = (change: TableEdit) => {
    edit({ at: top, ...change });
    goTo({ row: top, column: left });
  };
  const paste = (block: string[][]) => {
    const whole = sheetEdit(table, block, top === 0);
    const tooWide = !whole && block.some((row) => row.slice(table.columns.length - left).some(Boolean));
    setRefused(tooWide ? "That is too wide to paste here, so nothing was changed. Start further to the left." : "");
    if (whole === "match") setImporting({ pasted: blockText(block) });
    else if (!tooWide) edit(whole ?? { cells: laid(table, selection, block) });
  };

  const column = table.columns[selection.cursor.column];
  return (
    <div class="stack">
      <div class="row">
        {!locked && (
          <>
            <button type="button" onClick={() => goTo({ row: count, column: 0 })}>
              Add a row
            </button>
            {table.source !== "workbook" && (
              <button type="button" disabled={rowsChosen < 1} onClick={() => editRows({ insert: rowsChosen })}>
                Insert above
              </button>
            )}
            <button type="button" disabled={rowsChosen < 1} onClick={() => editRows({ remove: rowsChosen })}>
              {table.source === "workbook" ? "Empty" : "Remove"} {rowsChosen > 1 ? `${rowsChosen} rows` : "row"}
            </button>
          </>
        )}
        <button type="button" onClick={() => setImporting({})}>
          Use a spreadsheet…
        </button>
        {table.from && (
          <>
            <button type="button" onClick={() => setImporting({ file: table.from })}>
              Match columns…
            </button>
            <span class="faint">
              Kept in {table.from}
              {table.sheet && `, sheet ${table.sheet}`}
            </span>
          </>
        )}
      </div>
      {made && (
        <p class="notice row">
          {table.source === "sheet"
            ? "These are made from the names in your spreadsheet's rows, so change them there."
            : "These are given by the rules."}
          <button type="button" disabled={count === 0} onClick={() => edit({})}>
            List them here instead
          </button>
        </p>
      )}
      {refused && (
        <p class="notice warning" role="alert">
          {refused}
        </p>
      )}
      {table.source !== "unreadable" && (
        <Grid {...{ desk, table, locked, selection }} onSelect={setChosen} onPaste={paste} />
      )}
      {column && (
        <p class="faint grid-note">
          <strong>{column.heading}</strong>{" "}
          {column.fills.length === 0 ? "is not used by the rules." : column.help && `${column.help}.`}{" "}
          {!locked && "Type or paste, as in a spreadsheet. Faint values stand for empty cells. Esc, then Tab, leaves."}
        </p>
      )}
      <Marks table={table} cursor={selection.cursor} goTo={goTo} />
      {importing && <Importer desk={desk} table={table} {...importing} onClose={() => setImporting(undefined)} />}
    </div>
  );
}

const mostMarks = 5;

/** The mistakes, with those at the cursor first. */
function Marks({ table, cursor, goTo }: { table: Table; cursor: Place; goTo: (place: Place) => void }) {
  const nearness = ({ row, column }: Place) => (row !== cursor.row ? 0 : column === cursor.column ? 2 : 1);
  const marks = [...table.marks].sort((a, b) => nearness(b) - nearness(a));
  return (
    <div aria-live="polite">
      {marks.slice(0, mostMarks).map(({ row, column, severity, message, hint }) => (
        <p key={`${row} ${column} ${message}`} class={`notice ${severity}`}>
          <button type="button" class="quiet" onClick={() => goTo({ row, column: Math.max(0, column) })}>
            Row {row + 1}
            {column >= 0 && `, ${table.columns[column]?.heading}`}
          </button>
          <strong>{message}</strong> <span class="hint">{hint}</span>
        </p>
      ))}
      {marks.length > mostMarks && <p class="faint">{marks.length - mostMarks} more are marked in the grid.</p>}
    </div>
  );
}
