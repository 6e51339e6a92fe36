import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Desk } from "./desk";
import { CellBox, CellForm } from "./Editors";
import { Trouble, Was } from "./Marks";
import type { Cell, Column, Edit, Panel, Row } from "./types";

interface Props {
  desk: Desk;
  panel: Panel;
  /** The first of the panel's columns, which are those in view. */
  columns: Column[];
  row: Row;
  index: number;
  hasChances: boolean;
}

/** One row of a chart, and under it whatever is open on one of its cells. */
export function ChartRow({ desk, panel, columns, row, index, hasChances }: Props) {
  const line = useRef<HTMLTableRowElement>(null);
  const [open, setOpen] = useState<number | undefined>(undefined);
  const [returnTo, setReturnTo] = useState<{ column: number } | undefined>(undefined);
  useLayoutEffect(() => {
    if (returnTo) line.current?.cells[returnTo.column]?.querySelector<HTMLElement>(".sheet-cell")?.focus();
  }, [returnTo]);

  const place = `${panel.name} ${index}`;
  const name = `${panel.title}, ${row.cells[0]?.shown}`;
  const edit = (action: Edit["action"], column = 0, typed = "") =>
    desk.edit({ action, chart: panel.name, row: index, column, typed }, place);
  const troubled = () => `${desk.trouble.value?.place} `.startsWith(`${place} `);
  const editing = (column: number) => ({
    onChange: (typed: string) => edit("change", column, typed),
    onClose: (returning: boolean) => {
      setOpen((now) => (now === column ? undefined : now));
      if (returning) setReturnTo({ column });
      if (troubled()) desk.trouble.value = undefined;
    },
  });
  const needsForm = (cell: Cell, column: Column) => Boolean(cell.settings ?? column.choices);

  const content = (cell: Cell, column: Column, i: number) => {
    const label = `${name}, ${column.heading}`;
    if (row.removed) return <del>{cell.shown}</del>;
    if (column.fixed) return cell.shown;
    if (open === i && !needsForm(cell, column)) return <CellBox cell={cell} label={label} {...editing(i)} />;
    if (column.closed && !cell.settings && column.choices?.some((choice) => choice.shown === cell.shown)) {
      return (
        <select
          class="sheet-cell"
          aria-label={label}
          value={cell.shown}
          onChange={async ({ currentTarget: list }) => {
            if (!(await edit("change", i, list.value))) list.value = cell.shown;
          }}
        >
          {column.choices.map((choice) => (
            <option key={choice.typed}>{choice.shown}</option>
          ))}
        </select>
      );
    }
    return (
      <button
        type="button"
        class={`sheet-cell${cell.settings ? " filled" : ""}${cell.shown.length <= 12 ? " short" : ""}`}
        aria-label={`${label}: ${cell.shown || "nothing"}`}
        aria-expanded={needsForm(cell, column) ? open === i : undefined}
        onClick={() => setOpen(open === i ? undefined : i)}
      >
        {cell.shown || <span class="faint">–</span>}
      </button>
    );
  };

  const openCell = open === undefined ? undefined : row.cells[open];
  const openColumn = open === undefined ? undefined : columns[open];
  const form = open !== undefined && openCell && openColumn && needsForm(openCell, openColumn) && (
    <CellForm key={open} desk={desk} cell={openCell} column={openColumn} place={place} {...editing(open)} />
  );
  return (
    <>
      <tr ref={line} class={row.added || row.removed ? "changed" : row.idle ? "idle" : undefined}>
        {columns.map((column, i) => {
          const cell = row.cells[i] ?? { shown: "", written: "" };
          const [setting, another] = (cell.settings ?? []).filter((name) => desk.setting(name)?.was !== undefined);
          const bySetting = !cell.rewritten && !row.removed && setting !== undefined && another === undefined;
          const putBack = async () => {
            await (bySetting ? desk.edit({ action: "put_back", setting }, place) : edit("put_back", i));
            setReturnTo({ column: i });
          };
          return (
            <td key={i} class={cell.was === undefined ? undefined : "changed"}>
              {content(cell, column, i)}
              {i === 0 && row.idle && <span class="sheet-was">not in use, so not printed</span>}
              {i === 0 && (row.added || row.removed) && (
                <Was words={row.added ? "added" : "removed"} what={name} onPutBack={row.added ? undefined : putBack} />
              )}
              {cell.was !== undefined && (
                <Was
                  words={cell.was === cell.shown ? "reworded" : `was ${cell.was || "empty"}`}
                  what={`${name}, ${column.heading}`}
                  onPutBack={cell.rewritten || bySetting ? putBack : undefined}
                />
              )}
            </td>
          );
        })}
        {hasChances && <td class="right sheet-chance">{row.chance}</td>}
        <td class="sheet-end">
          {panel.kind !== "arrival" && !row.removed && (
            <button
              type="button"
              class="quiet"
              aria-label={`Remove ${name}`}
              title="Remove this row"
              onClick={() => edit(row.added ? "put_back" : "remove").then(() => setReturnTo({ column: 0 }))}
            >
              ×
            </button>
          )}
        </td>
      </tr>
      {(form || troubled()) && (
        <tr class="sheet-under">
          <td colSpan={columns.length + (hasChances ? 2 : 1)}>
            {form}
            {/* A setting's trouble may come after its form has been closed. */}
            <Trouble desk={desk} place={form ? place : (desk.trouble.value?.place ?? place)} />
          </td>
        </tr>
      )}
    </>
  );
}
