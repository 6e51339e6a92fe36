// Keeping in touch with a game over a hall's Wi-Fi, from a phone that goes to sleep.
import { useEffect, useRef, useState } from "preact/hooks";
import { call, type Diagnostic, problem, problemsOf } from "../core/api";
import type { Screen, Seat } from "./types";

/** The program sends a heartbeat every 10 seconds. */
const longestSilence = 25_000;
const longestLag = 1_000;
const longestPause = 5_000;
const longestReply = 15_000;

const lost = problem("Connecting again…", "", "unreachable");

export const hasCode = (problems: Diagnostic[], code: string) => problems.some((problem) => problem.code === code);

export interface Watched {
  screen?: Screen;
  /** Why the screen is not being kept up to date, if it is not. */
  trouble: Diagnostic[];
  /** Says that a request has been answered. If no later screen follows, the stream may be dead, and is replaced. */
  expectNews: (after: Screen) => void;
}

/** Follows a seat's screen, and connects again whenever that may be needed, until its link is withdrawn. */
export function useScreen({ game, seat }: Seat): Watched {
  const [watched, setWatched] = useState<Omit<Watched, "expectNews">>({ trouble: [] });
  const expecting = useRef<Watched["expectNews"]>(null);
  useEffect(() => {
    let stream = new AbortController();
    let timer = 0;
    let failures = 0;
    let latest: Screen | undefined;
    const after = (delay: number, act: () => void) => {
      clearTimeout(timer);
      timer = setTimeout(act, delay);
    };
    const expectMore = () => after(longestSilence, startAfresh);
    const onProgress = (screen: Screen) => {
      failures = 0;
      latest = screen;
      setWatched({ screen, trouble: [] });
    };
    const connect = async () => {
      stream.abort();
      stream = new AbortController();
      const { signal } = stream;
      expectMore();
      const options = { signal, onProgress, onLine: expectMore };
      const trouble = await call("game/watch", { game, seat }, options).then(() => [lost], problemsOf);
      if (signal.aborted) return;
      if (hasCode(trouble, "link-withdrawn")) {
        stop();
        setWatched({ trouble });
        return;
      }
      setWatched((old) => ({ ...old, trouble: hasCode(trouble, "unreachable") ? [lost] : trouble }));
      after(Math.min(250 * 2 ** failures++, longestPause), connect);
    };
    const startAfresh = () => {
      setWatched((old) => ({ ...old, trouble: [lost] }));
      connect();
    };
    const listening = new AbortController();
    const stop = () => {
      listening.abort();
      stream.abort();
      clearTimeout(timer);
    };
    // A stream that died while the phone slept still looks open, so it is never trusted after that.
    document.addEventListener("visibilitychange", () => document.hidden || startAfresh(), listening);
    addEventListener("online", startAfresh, listening);
    addEventListener("offline", startAfresh, listening);
    expecting.current = (old) => {
      if (old === latest && !listening.signal.aborted) after(longestLag, connect);
    };
    connect();
    return stop;
  }, [game, seat]);
  return { ...watched, expectNews: (old) => expecting.current?.(old) };
}

/** Sends a request until it is answered. It must be one that does no harm by arriving twice. */
export async function deliver<Result>(name: string, request: object, left: AbortSignal): Promise<Result> {
  for (let pause = 250; ; pause = Math.min(pause * 2, longestPause)) {
    left.throwIfAborted();
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), longestReply);
    try {
      return await call<Result>(name, request, attempt);
    } catch (error) {
      if (!attempt.signal.aborted && !hasCode(problemsOf(error), "unreachable")) throw error;
    } finally {
      clearTimeout(timer);
    }
    await new Promise((resume) => setTimeout(resume, pause));
  }
}
