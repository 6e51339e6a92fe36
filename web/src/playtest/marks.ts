import type { RulesRef } from "../core/api";
import type { LineNote } from "../editor/notes";
import { type Covered, jobOf } from "./job";

const signs = {
  not_seen: { sign: "○", why: "Did not come up in the playtest" },
  cannot_happen: { sign: "∅", why: "Cannot happen with these settings" },
};

/** Marks what the last playtest of some rules missed, on those lines that still read as they did. */
export function missedIn(source: RulesRef, text: string): LineNote[] {
  const job = jobOf(source);
  if (job?.state !== "done") return [];
  const [now, then] = [text.split(/\r?\n/), (job.text ?? text).split(/\r?\n/)];
  const notes = new Map<number, LineNote>();
  for (const item of job.found.coverage) {
    const { status, line } = item;
    if (status === "seen" || status === "not_played" || homeOf(item) !== source.rules) continue;
    if (now[line - 1] !== then[line - 1]) continue;
    const { sign, why } = signs[status];
    const words = [notes.get(line)?.words, `${why}: ${nameOf(item)}`].filter(Boolean).join("\n");
    notes.set(line, { line, sign, tone: "doubt", words });
  }
  return [...notes.values()];
}

/** The rules whose text holds an item, as an address names them. */
export function homeOf({ file, builtin }: Covered): string {
  return builtin ? file.replace(/^.*\/|\.rules$/g, "") : file.replaceAll("\\", "/");
}

export function nameOf({ kind, text }: Covered): string {
  if (kind === "rule") return "the whole rule";
  return kind === "row" || kind === "modifier" ? text : `${kind} ${text}`;
}
