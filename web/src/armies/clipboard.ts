// Blocks of cells, as spreadsheets put them on the clipboard.
import type { Table, TableEdit } from "./types";

export function blockText(rows: string[][]): string {
  const quoted = (text: string) => (/[\t\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  // An apostrophe keeps a spreadsheet from taking text for a formula.
  const inert = (text: string) => (/^[=@]|^[-+].*[\p{L}(]/u.test(text) ? `'${text}` : text);
  return rows.map((row) => row.map((text) => quoted(inert(text))).join("\t")).join("\n");
}

export function readBlock(text: string): string[][] {
  const rows: string[][] = [[]];
  const cells = `${text.replace(/\r\n?/g, "\n").replace(/\n$/, "")}\n`;
  for (const [, quoted, plain = "", end] of cells.matchAll(/(?:"((?:[^"]|"")*)"|([^\t\n]*))([\t\n])/gy)) {
    rows.at(-1)?.push((quoted?.replaceAll('""', '"') ?? plain).trim().replace(/^'(?=[-+=@])/, ""));
    if (end === "\n") rows.push([]);
  }
  return rows.slice(0, -1);
}

const loose = (heading: string) => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** How far down a pasted sheet its headings may be. */
const titleRows = 5;

/**
 * What a paste does to a table that has headings among its first rows. At the table's top it takes the place of all
 * the rows, and elsewhere it adds to them. If some headings are not the table's, they need matching first.
 */
export function sheetEdit(table: Table, block: string[][], atTop: boolean): TableEdit | "match" | undefined {
  const find = (heading: string) =>
    table.columns.find((c) => loose(heading) && [c.heading, ...c.fills].some((name) => loose(name) === loose(heading)));
  const top = block.slice(0, -1).slice(0, titleRows);
  const header = top.findIndex((row) => new Set(row.flatMap((heading) => find(heading) ?? [])).size >= 2);
  const headings = block[header];
  if (!headings) return undefined;
  const keys = headings.map((heading) => find(heading)?.key);
  if (headings.some((heading, i) => heading && (!keys[i] || keys.indexOf(keys[i]) < i))) return "match";
  const rows = block.slice(header + 1).filter((row) => row.some(Boolean));
  const first = atTop ? 0 : table.rows.length;
  const cells = rows.flatMap((row, i) =>
    table.columns
      .map(({ key }) => ({ row: first + i, column: key, text: row[keys.indexOf(key)] ?? "" }))
      .filter((cell, column) => cell.text || table.rows[cell.row]?.[column]),
  );
  const surplus = atTop ? table.rows.length - rows.length : 0;
  return surplus > 0 ? { cells, at: rows.length, remove: surplus } : { cells };
}
