import { useEffect, useRef, useState } from "preact/hooks";
import { call, type Diagnostic, problemsOf, type RulesRef } from "../core/api";
import { flushAll, revision } from "../core/files";
import type { ChartData, RuleChange } from "./types";

/** See oddsRequest in internal/web/odds.go. With no `what`, the rules' own questions are asked. */
export interface OddsRequest extends RulesRef {
  /** The ruleset to show as "before". */
  against?: string;
  what?: string;
  args?: string[];
  first?: string[];
  runs?: number;
  given?: string;
  outcome?: string;
  sensitivity?: boolean;
  to_save?: boolean;
}

export interface Weighed {
  charts: ChartData[];
  changes?: RuleChange[];
  problems?: Diagnostic[];
  csv?: string;
  page?: string;
}

interface Progress {
  share: number;
  doing: string;
  so_far?: Weighed;
}

interface Standing extends Weighed {
  state: "idle" | "busy" | "stopped" | "done";
  /** The last job's charts that this one has yet to replace. They stay, so that the page does not jump. */
  stale: ChartData[];
  progress?: Progress;
}

export interface OddsJob extends Standing {
  stop: () => void;
  again: () => void;
}

const idle: Standing = { state: "idle", charts: [], stale: [] };

/**
 * Weighs something, and again whenever the request or any file changes. Charts come as they are answered.
 * Stopping, or leaving the screen, stops the job in the program. With no request it does nothing.
 */
export function useOdds(request: OddsRequest | undefined): OddsJob {
  const [standing, setStanding] = useState(idle);
  const [round, setRound] = useState(0);
  const running = useRef<AbortController | undefined>(undefined);

  useEffect(() => {
    if (!request) return setStanding(idle);
    const job = new AbortController();
    const { signal } = job;
    running.current = job;
    const update = (change: (old: Standing) => Standing) => signal.aborted || setStanding(change);
    const onProgress = (progress: Progress) =>
      update((old) => {
        const { charts, changes } = progress.so_far ?? old;
        return { ...old, charts, changes, progress, stale: old.stale.slice(charts.length - old.charts.length) };
      });
    update((old) => ({ state: "busy", charts: [], changes: old.changes, stale: [...old.charts, ...old.stale] }));
    flushAll()
      .then(() => call<Weighed, Progress>("odds/weigh", request, { signal, onProgress }))
      .then(
        (result) => update(() => ({ ...result, state: "done", stale: [] })),
        (error: unknown) => update(() => ({ ...idle, state: "done", problems: problemsOf(error) })),
      );
    return () => job.abort();
  }, [JSON.stringify(request), revision.value, round]);

  const stop = () => {
    running.current?.abort();
    setStanding((old) => (old.state === "busy" ? { ...old, state: "stopped", stale: [] } : old));
  };
  return { ...standing, stop, again: () => setRound((n) => n + 1) };
}
