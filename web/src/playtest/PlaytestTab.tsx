import "./playtest.css";
import { useState } from "preact/hooks";
import type { RulesRef } from "../core/api";
import { useFile } from "../core/hooks";
import { isBuiltin } from "../core/route";
import { Help } from "../ui/Help";
import { Problems } from "../ui/Problems";
import { Coverage } from "./Coverage";
import { FailureCard } from "./FailureCard";
import { jobOf, type Progress, start } from "./job";

const lengths = { 0: "A few seconds' worth", 1000: "1,000", 10000: "10,000", 100000: "100,000" };

/** Plays many games, and shows what broke and what never came up. */
export function PlaytestTab({ rules, scenario }: RulesRef) {
  const source = { rules, scenario };
  const job = jobOf(source);
  const { file } = useFile(isBuiltin(rules) ? undefined : rules);
  const [games, setGames] = useState(0);
  const busy = job?.state === "busy";
  const stale = job?.state === "done" && file && !file.text.value.startsWith(job.text?.trimEnd() ?? "");
  return (
    <div class="playtest stack">
      <div class="card stack">
        <p>
          Rulesrun plays these rules by itself, with commands in any order and dice that favour the edges, to find the
          throw that would stop a game.{" "}
          <Help page="odds" heading="what-breaks-my-rules">
            About playtests
          </Help>
        </p>
        <div class="playtest-controls row">
          <label class="field">
            <span>Games</span>
            <select value={games} onChange={(event) => setGames(Number(event.currentTarget.value))}>
              {Object.entries(lengths).map(([value, words]) => (
                <option key={value} value={value}>
                  {words}
                </option>
              ))}
            </select>
          </label>
          <button type="button" class={busy ? "" : "primary"} onClick={busy ? job.stop : () => start(source, games)}>
            {busy ? "Stop" : "Play the games"}
          </button>
          {busy && <progress aria-label="Progress" value={job.progress?.share ?? 0} />}
          {busy && <span class="faint">{doing(job.progress)}</span>}
        </div>
      </div>
      <div role="status">
        {job?.state === "stopped" && <p class="notice">Stopped before the end.</p>}
        {job?.state === "done" && (
          <p class={job.found.passed ? "notice" : "notice error"}>
            <strong>{job.found.summary}.</strong> {stale && "The rules have changed since, so play the games again."}
          </p>
        )}
      </div>
      {job?.state === "refused" && <Problems problems={job.problems} />}
      {job?.state === "done" && (
        <>
          {job.found.failures.map((failure, i) => (
            <FailureCard key={i} {...{ source, failure, file }} replay={job.found.replays[i] ?? []} />
          ))}
          <Coverage items={job.found.coverage} />
        </>
      )}
    </div>
  );
}

function doing(progress: Progress | undefined): string {
  if (progress?.share === 1) return "Cutting the faults down…";
  return `${(progress?.games ?? 0).toLocaleString("en")} games so far`;
}
