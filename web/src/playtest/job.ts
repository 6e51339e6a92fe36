// The playtests of this page. One goes on, and its findings stay, while the user looks at other tabs.
import { signal } from "@preact/signals";
import { call, type Diagnostic, problemsOf, type RulesRef } from "../core/api";
import { flushAll, openFile } from "../core/files";
import { isBuiltin } from "../core/route";
import type { Line } from "../working/types";

/** See Playtest in internal/render/playtest.go. */
export interface Found {
  passed: boolean;
  summary: string;
  failures: Failure[];
  replays: Line[][];
  coverage: Covered[];
}

export interface Failure {
  kind: "error" | "endless_loop" | "no_legal_command";
  heading: string;
  diagnostic: Diagnostic;
  example: string;
}

export interface Covered {
  kind: string;
  rule: string;
  text: string;
  file: string;
  line: number;
  status: "seen" | "not_seen" | "cannot_happen" | "not_played";
  times: number;
  builtin?: boolean;
}

export interface Progress {
  games: number;
  share: number;
}

export type Job =
  | { state: "busy"; progress?: Progress; stop: () => void }
  | { state: "stopped" }
  | { state: "refused"; problems: Diagnostic[] }
  /** `text` is the file as it was played. A built-in ruleset has none. */
  | { state: "done"; found: Found; text?: string };

const jobs = signal<ReadonlyMap<string, Job>>(new Map());

const keyOf = ({ rules, scenario }: RulesRef) => JSON.stringify([rules, scenario]);

export function jobOf(source: RulesRef): Job | undefined {
  return jobs.value.get(keyOf(source));
}

/** Plays some games, with fresh dice each time. With 0 games, it takes a few seconds. */
export async function start(source: RulesRef, games: number): Promise<void> {
  const running = new AbortController();
  const { signal } = running;
  const become = (job: Job) => {
    if (!signal.aborted) jobs.value = new Map(jobs.value).set(keyOf(source), job);
  };
  const stop = () => {
    become({ state: "stopped" });
    running.abort();
  };
  become({ state: "busy", stop });
  try {
    await flushAll();
    const text = isBuiltin(source.rules) ? undefined : (await openFile(source.rules)).text.peek();
    const request = { ...source, games, seed: Math.floor(Math.random() * 1e6) };
    const onProgress = (progress: Progress) => become({ state: "busy", progress, stop });
    const found = await call<Found, Progress>("playtest/run", request, { signal, onProgress });
    become({ state: "done", found, text });
  } catch (error) {
    become({ state: "refused", problems: problemsOf(error) });
  }
}
