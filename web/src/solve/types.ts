// See internal/web/solve.go.
import type { Diagnostic, RulesRef } from "../core/api";

export interface Choosers {
  any: boolean;
  sides: string[];
  unlisted: boolean;
}

/** What is to be made as high or as low as it can be. */
export interface Subject extends RulesRef {
  what: string;
  args: string[];
  first: string[];
}

export interface SolveRequest extends Subject {
  side: string;
  min: boolean;
  against_defaults: boolean;
  open: boolean;
}

export interface Panel {
  title: string;
  aside: string;
  headings?: string[];
  rows?: string[][];
  notes?: string[];
}

export interface Solved {
  summary: Panel;
  tactics: Panel[];
  warnings: Diagnostic[] | null;
  csv: string;
  page: string;
}
