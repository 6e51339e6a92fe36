// What the toolbar's buttons do. Each also has a key.
import { startCompletion } from "@codemirror/autocomplete";
import { redo, undo } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import type { Signal } from "@preact/signals";
import { problem, Refusal } from "../core/api";
import { flushAll } from "../core/files";
import { overtaken, type Session } from "./session";
import type { Edit, Explanation, Place, Range } from "./types";

/** What an action has to show. */
export type Finding =
  | { kind: "explanation"; explanation: Explanation }
  | { kind: "uses"; places: Place[] }
  | { kind: "elsewhere"; place: Place }
  | { kind: "rename"; at: number; name: string }
  | { kind: "done"; words: string };

export interface Action {
  label: string;
  /** As CodeMirror names it. Mod is Ctrl, or Cmd on a Mac. */
  key: string;
  about: string;
  /** Whether it changes the text, and so is not for a built-in ruleset. */
  edits?: boolean;
  run: (session: Session) => Promise<Finding | undefined> | boolean;
}

export const actions: Action[] = [
  { label: "Undo", key: "Mod-z", about: "Take back the last change", edits: true, run: (s) => undo(s.view) },
  { label: "Redo", key: "Mod-y", about: "Make that change again", edits: true, run: (s) => redo(s.view) },
  { label: "Search", key: "Mod-f", about: "Find or replace any words", run: (s) => openSearchPanel(s.view) },
  {
    label: "Suggest",
    key: "Ctrl-Space",
    about: "List what can be written here",
    edits: true,
    run: (s) => startCompletion(s.view),
  },
  { label: "Explain", key: "F1", about: "Say what the name at the cursor is", run: explain },
  { label: "Go to definition", key: "F12", about: "Show where the name at the cursor is set out", run: define },
  { label: "Find uses", key: "Shift-F12", about: "List every use of the name at the cursor", run: findUses },
  { label: "Rename", key: "F2", about: "Change the name at the cursor everywhere", edits: true, run: startRename },
  { label: "Tidy up", key: "Shift-Alt-f", about: "Line up the tables and even the spacing", edits: true, run: tidy },
];

export function perform(action: Action, session: Session, finding: Signal<Finding | undefined>): void {
  session.view.focus();
  session.attempt(async () => {
    const found = await action.run(session);
    if (typeof found !== "boolean") finding.value = found;
  });
}

function noName(): Refusal {
  const hint = "Click on the name of a table, a setting or another rule, and try again.";
  return new Refusal([problem("The cursor is not on a name that these rules set out", hint)]);
}

async function explain(session: Session): Promise<Finding> {
  const explanation = await session.ask<Explanation | null>("explain");
  if (!explanation) throw noName();
  return { kind: "explanation", explanation };
}

async function define(session: Session): Promise<Finding | undefined> {
  const place = await session.ask<Place | null>("definition");
  if (!place) throw noName();
  if (place.file !== session.ref.rules) return { kind: "elsewhere", place };
  session.select(place);
  return undefined;
}

async function findUses(session: Session): Promise<Finding> {
  const places = await session.ask<Place[]>("uses");
  if (places.length === 0) throw noName();
  return { kind: "uses", places };
}

async function startRename(session: Session): Promise<Finding> {
  const { from, to } = await session.ask<Range>("renamable");
  return { kind: "rename", at: from, name: session.text.value.slice(from, to) };
}

export async function rename(session: Session, at: number, name: string): Promise<Finding> {
  await flushAll();
  const text = session.text.value;
  const edits = await session.ask<Edit[]>("rename", { at, name });
  await session.apply(edits, text);
  const files = [...new Set(edits.map((edit) => edit.file))].join(", ");
  return { kind: "done", words: `Renamed in ${count(edits.length, "place")}${files && `, in ${files}`}.` };
}

async function tidy(session: Session): Promise<Finding> {
  const text = session.text.value;
  const tidied = await session.ask<string>("tidy");
  if (text !== session.text.value) throw overtaken();
  session.become(tidied);
  return { kind: "done", words: tidied === text ? "It is tidy already." : "Tidied up." };
}

/** Copies into the session's file the rule that is named, or set out, at a place in some file. */
export async function copyToVariant(session: Session, file: string, at: number): Promise<void> {
  const text = session.text.value;
  const edit = await session.ask<Edit>("copy", { name: file, at });
  await session.apply([edit], text);
  const start = edit.from + edit.insert.length - edit.insert.trimStart().length;
  session.select({ from: start, to: start });
}

export function count(n: number, thing: string): string {
  return `${n} ${thing}${n === 1 ? "" : "s"}`;
}
