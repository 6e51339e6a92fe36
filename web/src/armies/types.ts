// A scenario as interp/internal/scenario/outline.go lays it out.
import type { Diagnostic } from "../core/api";

export interface Field {
  key: string;
  heading: string;
  help: string;
  options?: string[];
  default: string;
  required: boolean;
  amount: boolean;
  several: boolean;
}

export interface Column extends Field {
  repeats: boolean;
  identifies: boolean;
  fills: string[];
}

/** A column of -1 is the whole row. */
export interface Mark {
  row: number;
  column: number;
  severity: string;
  message: string;
  hint: string;
}

export interface Table {
  key: string;
  title: string;
  help: string;
  part: string;
  from: string;
  sheet: string;
  source: "scenario" | "text" | "workbook" | "sheet" | "rules" | "unreadable";
  columns: Column[];
  rows: string[][];
  marks: Mark[];
  stamp: string;
}

export interface Blank extends Field {
  part: string;
  setting: boolean;
  text: string;
  marks: Mark[];
}

export interface Outline {
  file: string;
  tables: Table[];
  blanks: Blank[];
  problems: Diagnostic[];
  files: string[];
}

export interface CellEdit {
  row: number;
  column: string;
  text: string;
}

export interface TableEdit {
  cells?: CellEdit[];
  at?: number;
  insert?: number;
  remove?: number;
}

export interface SheetChoice {
  table: string;
  file: string;
  sheet: string;
  columns: Record<string, string[]>;
  words: Record<string, string>;
  keep_parents: boolean;
}

export interface Edit {
  /** Its rows are counted in the table that was seen as it was made. */
  table?: TableEdit & { seen: Table };
  blank?: { key: string; text: string };
  sheet?: SheetChoice;
}
