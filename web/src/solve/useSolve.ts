import { useEffect, useRef, useState } from "preact/hooks";
import { call, type Diagnostic, problemsOf } from "../core/api";
import { flushAll, revision } from "../core/files";
import type { Solved, SolveRequest } from "./types";

interface Standing {
  state: "busy" | "stopped" | "done";
  solved?: Solved;
  problems: Diagnostic[];
}

/** Finds best play, and again whenever the request or any file changes. Stopping, or leaving, stops the program's job. */
export function useSolve(request: SolveRequest): Standing & { stop: () => void; again: () => void } {
  const [standing, setStanding] = useState<Standing>({ state: "busy", problems: [] });
  const [round, setRound] = useState(0);
  const running = useRef<AbortController | undefined>(undefined);
  useEffect(() => {
    const job = new AbortController();
    const { signal } = job;
    running.current = job;
    setStanding({ state: "busy", problems: [] });
    flushAll()
      .then(() => call<Solved>("solve/solve", request, { signal }))
      .then(
        (solved) => signal.aborted || setStanding({ state: "done", solved, problems: solved.warnings ?? [] }),
        (error: unknown) => signal.aborted || setStanding({ state: "done", problems: problemsOf(error) }),
      );
    return () => job.abort();
  }, [JSON.stringify(request), revision.value, round]);
  const stop = () => {
    running.current?.abort();
    setStanding({ state: "stopped", problems: [] });
  };
  return { ...standing, stop, again: () => setRound((n) => n + 1) };
}
