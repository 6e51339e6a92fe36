// What internal/web/editor.go answers. Positions count UTF-16 units, as the editor does.

export interface Range {
  from: number;
  to: number;
}

export interface Place extends Range {
  file: string;
  line: number;
  /** The line that it starts on. */
  excerpt: string;
}

export interface Edit extends Range {
  file: string;
  /** What is there, to tell whether the file has changed since. */
  old: string;
  insert: string;
}

/** A mistake or a warning. */
export interface Mark extends Range {
  line: number;
  severity: string;
  message: string;
  hint: string;
  elsewhere?: Place;
  fix?: Edit;
}

export interface Analysis {
  /** The text that was analysed, if it is not what was sent: a built-in ruleset's, or one with odd line ends mended. */
  text?: string;
  kinds: string[];
  /** Three numbers for each: from, to, and an index into kinds. */
  tokens: number[];
  marks: Mark[];
}

export interface Example extends Range {
  line: number;
  title: string;
  outcome: "passed" | "failed" | "waiting";
  marks: Mark[];
}

export interface Completions extends Range {
  items: { label: string; insert: string; detail: string; help: string }[];
}

export interface Explanation extends Range {
  signature: string;
  title: string;
  help: string;
  source: string;
  headings?: string[];
  rows?: { cells: string[]; chance: string }[];
  can_copy: boolean;
}
