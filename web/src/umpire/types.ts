// See internal/web/umpire.go and share.go, and internal/service/umpire.go and position.go.
import type { RuleChange } from "../charts/types";
import type { Diagnostic } from "../core/api";
import type { Field, Members } from "../form/values";

export interface Cover {
  title: string;
  scenario: string;
  sides: string[];
  secrets: boolean;
  opening: string;
}

export interface Position {
  grids: Grid[];
  members: Members;
}

export interface Grid {
  name: string;
  title: string;
  part: string;
  /** It has one row, of single values such as the turn. */
  state: boolean;
  columns: Field[];
  rows: { name: string; group: string; cells: Cell[] }[];
}

export interface Cell {
  value: string;
  /** It is "" if the value cannot be corrected. */
  target: string;
}

export interface Reloaded {
  files: string[];
  changes: RuleChange[];
  added: string[];
  dropped: string[];
  number: number;
  problems: Diagnostic[];
}

export interface Sharing {
  game: string;
  address: string;
  addresses: { address: string; network: string }[];
  links: Link[];
  moved: boolean;
}

export interface Link {
  seat: string;
  /** It is "" if the link has been withdrawn. */
  url: string;
  qr: string[];
  screens: number;
}
