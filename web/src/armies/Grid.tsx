// biome-ignore-all lint/a11y/useSemanticElements: rows are placed one by one, which a table does not allow
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and names its active cell
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { CellEditor, type Opening } from "./CellEditor";
import { blockText, readBlock } from "./clipboard";
import type { Desk } from "./desk";
import { bounds, laid, moved, type Place, type Selection, textsIn, within } from "./selection";
import type { Mark, Table } from "./types";

interface Props {
  desk: Desk;
  table: Table;
  locked: boolean;
  selection: Selection;
  onSelect: (selection: Selection) => void;
  onPaste: (block: string[][]) => void;
}

// In pixels, as in armies.css.
const rowHeight = 28;
const gutter = 52;
/** Rows are drawn in bands of so many, with one band beyond each edge of the view. */
const band = 6;

/** A table of cells with a spreadsheet's keys. Only the rows in view are drawn, and one spare row is at the end. */
export function Grid({ desk, table, locked, selection, onSelect, onPaste }: Props) {
  const { columns, rows } = table;
  const { cursor, corner } = selection;
  const last = { row: rows.length - (locked ? 1 : 0), column: columns.length - 1 };
  const [firstBand, setFirstBand] = useState(0);
  const [opening, setOpening] = useState<Opening & { seen: Table }>();
  const view = useRef<HTMLDivElement>(null);
  /** The column that a run of Tabs started from, which Enter goes back to. */
  const home = useRef<number | undefined>(undefined);
  const escaped = useRef(false);
  const id = useId();
  const widths = useMemo(() => widthsOf(table), [columns.map(({ key }) => key).join("\n"), rows.length > 0]);
  const marks = useMemo(() => marksByCell(table.marks), [table.marks]);

  useLayoutEffect(() => reveal(view.current, corner, widths), [corner.row, corner.column]);
  useEffect(() => () => desk.hold(false), [desk]);

  const select = (place: Place, extend = false) => {
    const to = within(place, last);
    home.current = undefined;
    onSelect({ cursor: extend ? cursor : to, corner: to });
  };
  const put = (text: string, where = selection, seen = table) => {
    const cells = laid(seen, where, [[text]]);
    if (cells.length > 0 && !locked) desk.add({ table: { seen, cells } });
  };
  const open = (text: string | undefined, at = cursor) => {
    if (locked) return;
    reveal(view.current, at, widths);
    desk.hold(true);
    setOpening({ text: text ?? rows[at.row]?.[at.column] ?? "", typed: text !== undefined, seen: table });
  };

  /** Follows a key that moves the cursor, and reports whether it was one. The spare row may just have been filled. */
  const travel = (event: KeyboardEvent, end = last): boolean => {
    const step = event.shiftKey ? -1 : 1;
    const from = home.current ?? cursor.column;
    const go = (place: Place) => onSelect({ cursor: within(place, end), corner: within(place, end) });
    if (event.key === "Tab") {
      const next = cursor.row * columns.length + cursor.column + step;
      if (next < 0 || next >= (end.row + 1) * columns.length) return false;
      go({ row: Math.floor(next / columns.length), column: next % columns.length });
      home.current = from;
    } else if (event.key === "Enter") {
      go({ row: cursor.row + step, column: from });
      home.current = undefined;
    } else {
      const to = moved(event, event.shiftKey ? corner : cursor, table);
      if (!to) return false;
      onSelect({ cursor: event.shiftKey ? cursor : within(to, end), corner: within(to, end) });
      home.current = undefined;
    }
    return true;
  };

  const close = (text: string | undefined, key?: KeyboardEvent) => {
    if (text !== undefined) put(text.trim(), { cursor, corner: cursor }, opening?.seen);
    setOpening(undefined);
    desk.hold(false);
    if (view.current?.contains(document.activeElement)) view.current.focus({ preventScroll: true });
    if (key) travel(key, { ...last, row: Math.max(last.row, cursor.row + (text?.trim() ? 1 : 0)) });
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const { key } = event;
    const command = (event.ctrlKey || event.metaKey) && !event.altKey ? key.toLowerCase() : ""; // AltGr types
    const leaving = escaped.current && key === "Tab";
    if (key !== "Shift") escaped.current = key === "Escape";
    if (leaving) return;
    // The cell's box has the cursor before the letter arrives, so accents and the like are typed as anywhere else.
    if (key === "Dead" || key === "Process" || (!command && [...key].length === 1)) return open("");
    if (command === "z" || command === "y") desk.add(command === "y" || event.shiftKey ? "redo" : "undo");
    else if (command === "a") onSelect({ cursor: { row: 0, column: 0 }, corner: { ...last, row: rows.length - 1 } });
    else if (key === "F2" || (event.altKey && key === "ArrowDown")) open(undefined);
    else if (key === "Delete") put("");
    else if (key === "Backspace") open("");
    else if (!travel(event)) return;
    event.preventDefault();
  };

  // Browsers differ in where they send these when no text box has the cursor, but all reach the document.
  useLayoutEffect(() => {
    const onClipboard = (event: ClipboardEvent) => {
      if (document.activeElement !== view.current) return;
      event.preventDefault();
      if (event.type !== "paste") event.clipboardData?.setData("text/plain", blockText(textsIn(table, selection)));
      if (event.type === "cut") put("");
      const pasted = event.type === "paste" && !locked && event.clipboardData?.getData("text/plain");
      if (pasted) onPaste(readBlock(pasted));
    };
    const stop = new AbortController();
    for (const kind of ["copy", "cut", "paste"] as const) document.addEventListener(kind, onClipboard, stop);
    return () => stop.abort();
  });

  const { top, bottom, left, right } = bounds(selection);
  const drawCell = (row: number, column: number) => {
    const at = { row, column };
    const text = rows[row]?.[column] ?? "";
    const mark = marks.get(`${row} ${column}`);
    const about = columns[column];
    const here = row === cursor.row && column === cursor.column;
    const press = (event: MouseEvent) => {
      if (opening) view.current?.focus({ preventScroll: true }); // which ends the typing, while its cell is current
      select(at, event.shiftKey);
      if (!here || event.shiftKey || event.button !== 0) return;
      event.preventDefault(); // a second press opens the cell, and the cursor must stay in its box
      open(undefined, at);
    };
    return (
      <div
        key={column}
        id={here ? id : undefined}
        role="gridcell"
        class={[here && "cursor", !text && "implied", about?.amount && "amount", about?.options && !locked && "listed"]
          .concat(mark?.severity)
          .filter(Boolean)
          .join(" ")}
        aria-selected={row >= top && row <= bottom && column >= left && column <= right}
        aria-invalid={mark?.severity === "error"}
        title={mark?.message}
        onMouseDown={press}
        onMouseEnter={(event) => event.buttons === 1 && !opening && select(at, true)}
      >
        {here && opening && about ? (
          <CellEditor column={about} {...opening} onClose={close} />
        ) : (
          text || implied(table, at)
        )}
      </div>
    );
  };

  const first = Math.max(0, Math.min((firstBand - 1) * band, last.row));
  const count = Math.min(last.row + 1 - first, Math.ceil(innerHeight / rowHeight) + 2 * band);
  const drawn = Array.from({ length: count }, (_, i) => first + i);
  if (cursor.row <= last.row && !drawn.includes(cursor.row)) drawn[cursor.row < first ? "unshift" : "push"](cursor.row);
  const gridTemplateColumns = [gutter, ...widths].map((width) => `${width}px`).join(" ");
  return (
    <div
      ref={view}
      class="grid"
      role="grid"
      tabIndex={0}
      aria-label={table.title}
      aria-rowcount={last.row + 2}
      aria-multiselectable
      aria-readonly={locked}
      aria-activedescendant={last.row >= 0 ? id : undefined}
      onKeyDown={onKeyDown}
      onScroll={(event) => setFirstBand(Math.floor(event.currentTarget.scrollTop / rowHeight / band))}
    >
      <div role="row" class="grid-head" aria-rowindex={1} style={{ gridTemplateColumns }}>
        <div role="columnheader">
          <span class="unseen">Row</span>
        </div>
        {columns.map(({ key, heading, help, fills, amount }) => (
          <div key={key} role="columnheader" class={fills.length ? (amount ? "amount" : "") : "implied"} title={help}>
            {heading}
          </div>
        ))}
      </div>
      <div role="rowgroup" style={{ height: `${(last.row + 1) * rowHeight}px` }}>
        {drawn.map((row) => (
          <div
            key={row}
            role="row"
            aria-rowindex={row + 2}
            style={{ gridTemplateColumns, top: `${row * rowHeight}px` }}
          >
            <div
              role="rowheader"
              class={marks.get(`${row} -1`)?.severity}
              onMouseDown={({ shiftKey }) =>
                onSelect({
                  cursor: { row: shiftKey ? cursor.row : row, column: last.column },
                  corner: { row, column: 0 },
                })
              }
            >
              {row < rows.length ? row + 1 : "new"}
            </div>
            {columns.map((_, column) => drawCell(row, column))}
          </div>
        ))}
      </div>
    </div>
  );
}

/** What an empty cell stands for: the one above, or a default. */
function implied({ rows, columns }: Table, { row, column }: Place): string {
  const about = columns[column];
  if (!rows[row]?.some(Boolean)) return "";
  for (let above = row - 1; about?.repeats && above >= 0; above--) {
    const text = rows[above]?.[column];
    if (text) return text;
  }
  return about?.default ?? "";
}

function marksByCell(marks: Mark[]): Map<string, Mark> {
  const errorsLast = [...marks].sort((a, b) => Number(a.severity === "error") - Number(b.severity === "error"));
  return new Map(errorsLast.map((mark) => [`${mark.row} ${mark.column}`, mark]));
}

function widthsOf({ columns, rows }: Table): number[] {
  const sample = rows.slice(0, 200);
  return columns.map(({ heading, options = [], amount, ...about }, i) => {
    const texts = [heading, about.default, ...options.slice(0, 50), ...sample.map((row) => row[i] ?? "")];
    const letters = Math.max(amount || options.length ? 4 : 10, ...texts.map((text) => text.length));
    return Math.min(letters, 36) * 8 + 30;
  });
}

/** Scrolls a cell into view, clear of the headings and the rows' numbers. */
function reveal(view: HTMLElement | null, { row, column }: Place, widths: number[]): void {
  if (!view) return;
  const left = widths.slice(0, column).reduce((sum, width) => sum + width, 0);
  const right = gutter + left + (widths[column] ?? 0);
  view.scrollTop = Math.min(Math.max(view.scrollTop, (row + 2) * rowHeight - view.clientHeight), row * rowHeight);
  view.scrollLeft = Math.min(Math.max(view.scrollLeft, right - view.clientWidth), left);
}
