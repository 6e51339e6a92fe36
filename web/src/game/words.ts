import { umpire } from "./types";

/** Turns a name such as march_on into "March on". */
export function labelOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

export function seatName(seat: string): string {
  return seat === umpire ? "Umpire" : seat || "Onlooker";
}

export function waitingFor(whom: string): string {
  if (whom === "") return "Waiting for a decision";
  return `Waiting for ${whom === umpire ? "the umpire" : whom}`;
}
