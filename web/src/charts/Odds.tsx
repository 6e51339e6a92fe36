import { Problems } from "../ui/Problems";
import { Chart } from "./Chart";
import type { OddsJob } from "./useOdds";

/** All that a job of odds has to show: its progress, with Stop, any problems, and its charts. */
export function Odds({ job }: { job: OddsJob }) {
  return (
    <div class="odds" aria-busy={job.state === "busy"}>
      <JobStatus job={job} />
      <Problems problems={job.problems ?? []} />
      {[...job.charts, ...job.stale].map((chart, i) => (
        <div key={i} class={i >= job.charts.length && job.progress ? "odds-stale" : undefined}>
          <Chart chart={chart} />
        </div>
      ))}
    </div>
  );
}

/** Shows nothing of a job that ends at once. */
export function JobStatus({ job }: { job: OddsJob }) {
  if (job.state === "stopped") {
    return (
      <p class="odds-status" role="status">
        <span>{job.charts.length > 0 ? "Stopped: these are the figures so far." : "Stopped."}</span>
        <button type="button" onClick={job.again}>
          Start again
        </button>
      </p>
    );
  }
  if (job.state !== "busy" || (!job.progress && job.stale.length > 0)) return null;
  return (
    <p class="odds-status">
      <span>Working out {job.progress?.doing || "the odds"}…</span>
      <progress aria-label="Progress" value={job.progress?.share ?? 0} />
      <button type="button" onClick={job.stop}>
        Stop
      </button>
    </p>
  );
}
