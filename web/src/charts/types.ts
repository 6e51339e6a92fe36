// Odds as they are laid out by internal/render/charts.go.

export interface ChartCell {
  text: string;
  /** Its exact fraction, or its margin. */
  detail?: string;
  /** The length of a small bar of its own, from 0 to 1. */
  share?: number;
  /** Its shade in a grid: from 0 to 1, or down to -1 for a fall. */
  heat?: number;
}

export interface ChartRow {
  label: string;
  /** One for each series, from 0 to 1. */
  bars?: number[];
  cells: ChartCell[];
  changed?: boolean;
  /** Its bar is the size of a fall, and not of a rise. */
  fall?: boolean;
}

export interface ChartView {
  /** "exactly", "at least" or "at most". */
  name: string;
  headings: string[];
  rows: ChartRow[];
  /** Names the two sweeps of a grid. */
  corner?: string;
}

export interface ChartData {
  title: string;
  method: string;
  /** The two rulesets of a comparison. */
  series?: string[];
  headline?: string;
  changed?: boolean;
  views: ChartView[];
  notes?: string[];
  /** An outcome that could be followed in place of the one that is. */
  other?: string;
}

export interface RuleChange {
  rule: string;
  change: string;
}
