import { useEffect, useState } from "preact/hooks";
import { call, type Diagnostic, problemsOf } from "../core/api";
import { Problems } from "../ui/Problems";
import type { Line } from "../working/types";
import { Working } from "../working/Working";
import type { Logged, Screen, Seat } from "./types";

const pageOfLog = 30;

/** What has happened, newest first. */
export function Log({ seat, screen }: { seat: Seat; screen: Screen }) {
  const [count, setCount] = useState(0);
  const [earlier, setEarlier] = useState<Logged[]>([]);
  const [problems, setProblems] = useState<Diagnostic[]>([]);
  const before = screen.log[0]?.number ?? 0;
  useEffect(() => {
    if (count === 0) return;
    const job = new AbortController();
    setProblems([]);
    call<Logged[]>("game/log", { ...seat, before, count }, job).then(
      setEarlier,
      (error: unknown) => job.signal.aborted || setProblems(problemsOf(error)),
    );
    return () => job.abort();
  }, [before, count]);
  const entries = [...earlier.filter((entry) => entry.number < before), ...screen.log].reverse();
  return (
    <section class="card game-log" aria-label="Log">
      <h2>Log</h2>
      {entries.length === 0 && <p class="empty">Nothing has happened yet.</p>}
      {entries.map((entry) => (
        <Entry key={entry.number} entry={entry} />
      ))}
      <Problems problems={problems} />
      {entries.length < screen.commands && (
        <button type="button" onClick={() => setCount(count + pageOfLog)}>
          Show earlier
        </button>
      )}
    </section>
  );
}

/** One command of the log. Its tables are folded, since the latest of each is in where the game stands. */
export function Entry({ entry }: { entry: Logged }) {
  return (
    <article class="game-entry">
      <h3>
        <span class="badge">{entry.number}</span> {entry.command} {entry.as && <span class="badge">{entry.as}</span>}
      </h3>
      <Working lines={entry.working.map(foldTable)} />
    </article>
  );
}

function foldTable(line: Line): Line {
  if (line.kind !== "table" && line.kind !== "grid") return line;
  const folded = [{ ...line, text: "" }];
  return { kind: "plain", depth: 0, secret: line.secret, text: line.text || "Table", folded };
}
