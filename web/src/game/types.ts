// One seat's view of a game, as internal/service/table_types.go gives it.
import type { Diagnostic } from "../core/api";
import type { Members, RuleForm } from "../form/values";
import type { Line, Question } from "../working/types";

/** Whose screen it is: "umpire", a side, or "" for onlookers. On a phone the link decides both. */
export interface Seat {
  game: string;
  seat: string;
}

export const umpire = "umpire";

export interface Screen {
  /** Stands for the position as this seat has seen it. */
  position: string;
  title: string;
  scenario: string;
  seat: string;
  umpire: boolean;
  sides: string[];
  secrets: boolean;
  commands: number;
  /** Whether anything has been played, besides corrections and reloads. */
  begun: boolean;
  rules_changed: string[];
  standing: Line[];
  offers: Offer[];
  members: Members;
  /** The last few commands, oldest first. */
  log: Logged[];
  may_undo: boolean;
  waiting?: Waiting;
  /** That of this seat's last order, if something other than its own request ended it. */
  outcome?: Outcome;
  /** Why the game's file cannot be used. */
  problems: Diagnostic[];
}

export interface Logged {
  number: number;
  command: string;
  as: string;
  working: Line[];
}

export interface Waiting {
  id: string;
  command: string;
  working: Line[];
  /** The seat that must answer, or "" where that is a secret. */
  whom: string;
  prompt?: Question;
  may_give_up: boolean;
}

export interface Outcome {
  /** The order's, if this seat gave it. */
  id: string;
  done: boolean;
  /** Its place in the log, or 0 if it was not recorded. */
  number: number;
  working: Line[];
  problems: Diagnostic[];
}

export interface Offer extends RuleForm {
  /** Why it is greyed, or "". */
  refused: string;
}
