// The working and its prompts, as they are laid out by internal/render/lines.go.

export interface Line {
  kind: "heading" | "throw" | "choice" | "plain" | "result" | "said" | "table" | "grid";
  depth: number;
  /** Who may see it, unless everyone may. */
  secret?: string;
  text: string;
  reckoning?: string;
  outcome?: string;
  amount?: string;
  headings?: string[];
  rows?: string[][];
  numeric?: boolean[];
  folded?: Line[];
}

export interface Question {
  text: string;
  by?: string;
  secret?: string;
  options?: string[];
  default?: string;
  /** How many faces a throw needs. They are numbered up to `sides`, or else are among `faces`. */
  dice?: number;
  sides?: number;
  faces?: string[];
}
