import { useEffect, useRef, useState } from "preact/hooks";
import { call, type Diagnostic, problemsOf } from "../core/api";
import { Problems } from "../ui/Problems";
import { Entry } from "./Entry";
import { type Logged, type Screen, type Seat, umpire } from "./types";

const pageOfLog = 30;

/** What has happened, newest first. */
export function Log({ seat, screen }: { seat: Seat; screen: Screen }) {
  const [kept, setKept] = useState<Logged[]>([]);
  const [problems, setProblems] = useState<Diagnostic[]>([]);
  const entries = joined(kept, screen.log);
  // Once earlier entries have been asked for, those that drop off the screen's own log are kept with them.
  useEffect(() => setKept(entries.length > screen.log.length ? entries : []), [screen.position]);
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    box.current?.scrollTo(0, 0);
    // A command far down a long list would otherwise seem to have done nothing.
    if (box.current && box.current.getBoundingClientRect().top < 0 && isMine(screen)) box.current.scrollIntoView();
  }, [screen.commands]);
  const before = entries[0]?.number ?? 1;
  const fetchEarlier = () => {
    setProblems([]);
    call<Logged[]>("game/log", { ...seat, before, count: pageOfLog }).then(
      (earlier) => setKept([...earlier, ...entries]),
      (error: unknown) => setProblems(problemsOf(error)),
    );
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it is scrolled by keyboard
    <section class="card game-log" aria-label="Log" tabIndex={0} ref={box}>
      <h2>Log</h2>
      {entries.length === 0 && <p class="empty">Nothing has happened yet.</p>}
      {entries.map((entry) => <Entry key={entry.number} entry={entry} />).reverse()}
      <Problems problems={problems} />
      {before > 1 && (
        <button type="button" onClick={fetchEarlier}>
          Show earlier
        </button>
      )}
    </section>
  );
}

const isMine = ({ log, seat }: Screen) => log.at(-1)?.as === seat || (seat === umpire && log.at(-1)?.as === "");

/** Puts earlier entries before the latest, unless there would be a gap between them. */
function joined(earlier: Logged[], latest: Logged[]): Logged[] {
  const next = latest[0]?.number ?? 0;
  return [...earlier.slice(0, earlier.findIndex((entry) => entry.number === next - 1) + 1), ...latest];
}
