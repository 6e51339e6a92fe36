// The sheet as internal/worksheet and internal/render/worksheet.go give it.
import type { Diagnostic } from "../core/api";

export interface Choice {
  typed: string;
  shown: string;
}

export interface Column {
  heading: string;
  choices?: Choice[];
  /** The choices are all that there is. */
  closed?: boolean;
  fixed?: boolean;
}

export interface Cell {
  shown: string;
  written: string;
  /** The names of those that it is filled from. */
  settings?: string[];
  was?: string;
  /** It has changed itself, and not just through a setting. */
  rewritten?: boolean;
}

export interface Row {
  cells: Cell[];
  chance?: string;
  idle?: boolean;
  added?: boolean;
  removed?: boolean;
}

export interface Panel {
  name: string;
  kind: "table" | "ladder" | "modifiers" | "arrival";
  title: string;
  lead?: string;
  help?: string[];
  columns: Column[];
  rows: Row[] | null;
  turns?: string[][];
}

export interface Setting {
  name: string;
  title: string;
  value: string;
  yes_no?: boolean;
  choices?: Choice[];
  was?: string;
}

export interface Part {
  title: string;
  about?: string[];
  charts?: Panel[];
  settings?: Setting[];
  notes?: { title: string; text: string[] }[];
}

export interface Sheet {
  parts: Part[];
  warnings: Diagnostic[];
  digest: string;
}

export interface Edit {
  action: "change" | "add" | "remove" | "put_back";
  setting?: string;
  chart?: string;
  row?: number;
  column?: number;
  typed?: string;
  cells?: string[];
}
