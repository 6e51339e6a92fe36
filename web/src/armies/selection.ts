// The chosen cells of a grid, and how keys move them.
import type { CellEdit, Table } from "./types";

export interface Place {
  row: number;
  column: number;
}

/** A block of cells. The cursor is the corner that is typed in. */
export interface Selection {
  cursor: Place;
  corner: Place;
}

export function bounds({ cursor, corner }: Selection) {
  return {
    top: Math.min(cursor.row, corner.row),
    bottom: Math.max(cursor.row, corner.row),
    left: Math.min(cursor.column, corner.column),
    right: Math.max(cursor.column, corner.column),
  };
}

export function within(place: Place, last: Place): Place {
  const clamp = (n: number, most: number) => Math.max(0, Math.min(n, most));
  return { row: clamp(place.row, last.row), column: clamp(place.column, last.column) };
}

const pageRows = 15;

/** Where a key leads from a place, if it is one that moves. */
export function moved(event: KeyboardEvent, { row, column }: Place, table: Table): Place | undefined {
  const far = event.ctrlKey || event.metaKey;
  const [lastRow, lastColumn] = [table.rows.length - 1, table.columns.length - 1];
  const ways: Record<string, Place> = {
    ArrowUp: { row: far ? 0 : row - 1, column },
    ArrowDown: { row: far ? lastRow : row + 1, column },
    ArrowLeft: { row, column: far ? 0 : column - 1 },
    ArrowRight: { row, column: far ? lastColumn : column + 1 },
    PageUp: { row: row - pageRows, column },
    PageDown: { row: row + pageRows, column },
    Home: { row: far ? 0 : row, column: 0 },
    End: { row: far ? lastRow : row, column: lastColumn },
  };
  return ways[event.key];
}

export function textsIn(table: Table, selection: Selection): string[][] {
  const { top, bottom, left, right } = bounds(selection);
  return table.rows
    .slice(top, bottom + 1)
    .map((row) => table.columns.map((_, i) => row[i] ?? "").slice(left, right + 1));
}

/** Lays a block down from the selection's top left. A single cell fills all of the selection. */
export function laid(table: Table, selection: Selection, block: string[][]): CellEdit[] {
  const { top, bottom, left, right } = bounds(selection);
  const single = block.length === 1 && block[0]?.length === 1 ? block[0][0] : undefined;
  const filled = (text: string) => Array.from({ length: bottom - top + 1 }, () => Array(right - left + 1).fill(text));
  const rows: string[][] = single === undefined ? block : filled(single);
  return rows.flatMap((texts, i) =>
    texts.flatMap((text, j) => {
      const column = table.columns[left + j];
      const same = text === (table.rows[top + i]?.[left + j] ?? "");
      return column && !same ? [{ row: top + i, column: column.key, text }] : [];
    }),
  );
}
