// An edit counts rows as the grid showed them. By the time that it is made, they may have been sorted or added to
// elsewhere, so each is found again by what it holds.
import { problem, Refusal } from "../core/api";
import type { CellEdit, Column, Table, TableEdit } from "./types";

export const rowChanged = "row-changed";

/** Each row's texts in some columns, where an empty cell that stands for the one above has that one's. */
function meanings(table: Table, columns: Column[]): string[][] {
  const places = columns.map(({ key }) => table.columns.findIndex((column) => column.key === key));
  let above: string[] = [];
  return table.rows.map((row) => {
    above = places.map((place, i) => row[place] || (table.columns[place]?.repeats && above[i]) || "");
    return above;
  });
}

/** For each row of one table, the rows of both that are like it in some columns. */
function likeRows(seen: Table, now: Table, columns: Column[]): (row: number) => [number[], number[]] {
  const keys = (table: Table) => meanings(table, columns).map((texts) => JSON.stringify(texts));
  const [before, after] = [keys(seen), keys(now)];
  const places = (all: string[]) => {
    const found = new Map<string | undefined, number[]>();
    all.forEach((key, row) => {
      if (!found.get(key)?.push(row)) found.set(key, [row]);
    });
    return found;
  };
  const [was, is] = [places(before), places(after)];
  return (row) => [was.get(before[row]) ?? [], is.get(before[row]) ?? []];
}

/** Where the empty rows at the end begin. */
function endOf({ rows }: Table): number {
  return rows.findLastIndex((row) => row.some(Boolean)) + 1;
}

/** Gives the place that a row of one table has in a later one, unless it has gone or cannot be told from another. */
export function rowFinder(seen: Table, now: Table): (row: number) => number | undefined {
  if (seen.rows === now.rows) return (row) => row;
  const naming = seen.columns.filter(({ identifies }) => identifies);
  const [copies, namesakes] = [likeRows(seen, now, seen.columns), likeRows(seen, now, naming)];
  const [end, newEnd] = [endOf(seen), endOf(now)];
  return (row) => {
    if (row >= end) return newEnd + row - end;
    const [was, is] = copies(row);
    if (was.length === is.length) return is[was.indexOf(row)]; // rows that are alike in every cell keep their order
    const [named, stillNamed] = namesakes(row);
    return naming.length > 0 && named.length === 1 && stillNamed.length === 1 ? stillNamed[0] : undefined;
  };
}

/** What the user would call a row. */
export function rowName({ columns, rows }: Table, row: number): string {
  const name = rows[row]?.[columns.findIndex(({ fills }) => fills.includes("name"))];
  return name || (row < rows.length ? `row ${row + 1}` : "a new row");
}

export function headingOf({ columns }: Table, { column }: CellEdit): string {
  return columns.find(({ key }) => key === column)?.heading || "a column with no heading";
}

function refusal(message: string): Refusal {
  const hint = "Nothing was overwritten. Drop this change, and make it again in the grid if you still want it.";
  return new Refusal([problem(message, hint, rowChanged)]);
}

/** Gives an edit of the table that was seen as one of the same rows as they stand now, or throws a Refusal. */
export function followed(edit: TableEdit, seen: Table, now: Table): TableEdit {
  if (seen.rows === now.rows) return edit;
  const { cells = [], at = 0, insert = 0, remove = 0 } = edit;
  const finder = rowFinder(seen, now);
  const shifts = new Set<number>();
  const find = (row: number): number => {
    const found = finder(row);
    if (found === undefined) throw refusal(`${rowName(seen, row)} has been removed or changed meanwhile`);
    shifts.add(found - row);
    return found;
  };

  const [before, after] = [meanings(seen, seen.columns), meanings(now, seen.columns)];
  const end = endOf(seen);
  let together = remove > 0;
  const moved = cells.map((cell) => {
    const row = find(cell.row);
    const column = now.columns.find(({ key }) => key === cell.column);
    if (!column) throw refusal(`the column ${headingOf(seen, cell)} has been removed or renamed meanwhile`);
    together ||= column.repeats;
    const place = seen.columns.findIndex(({ key }) => key === cell.column);
    const theirs = after[row]?.[place] ?? "";
    if (cell.row < end && theirs !== before[cell.row]?.[place] && theirs !== cell.text) {
      const what = `${headingOf(seen, cell)} for ${rowName(seen, cell.row)}`;
      throw refusal(`${what} has been ${theirs ? `changed to “${theirs}”` : "emptied"} meanwhile`);
    }
    return { ...cell, row };
  });

  // A new row belongs to the parents that it was typed under, whatever row is now above it.
  const added = cells.find((cell) => cell.row >= end && cell.text);
  seen.columns.forEach(({ key, repeats }, i) => {
    const text = before.at(-1)?.[i];
    if (!added || !repeats || !text || text === after.at(-1)?.[i]) return;
    if (cells.some((cell) => cell.row === added.row && cell.column === key && cell.text)) return;
    moved.push({ row: find(added.row), column: key, text });
  });

  const start = insert + remove > 0 ? Math.min(find(at), now.rows.length) : 0;
  for (let row = at + 1; row < at + remove; row++) find(row);
  // Rows are taken out as one block, and a cell that repeats speaks for those under it.
  if (together && shifts.size > 1) throw refusal("those rows have been sorted or moved apart meanwhile");
  return { cells: moved, at: start, insert, remove: Math.min(remove, now.rows.length - start) };
}
