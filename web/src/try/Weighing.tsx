import { Odds } from "../charts/Odds";
import { RuleChanges } from "../charts/RuleChanges";
import { type OddsRequest, useOdds } from "../charts/useOdds";
import { download } from "../ui/download";

/** The odds of a request, as they come, with ways to keep them. */
export function Weighing({ request, title }: { request: OddsRequest; title: string }) {
  const job = useOdds({ ...request, to_save: true });
  const { csv, page, changes = [] } = job;
  const other = request.outcome ? undefined : job.charts.find((chart) => chart.other)?.other;
  const name = `${request.rules.replace(/^.*\/|\.(rules|game)$/gi, "")} - ${title}`;
  return (
    <div class="stack">
      {request.against && (
        <p>
          Before is <strong>{request.against}</strong>, and after is <strong>{request.rules}</strong>.
        </p>
      )}
      {changes.length > 0 && (
        <details open={changes.length <= 6}>
          <summary>Rules that differ ({changes.length})</summary>
          <RuleChanges changes={changes} />
        </details>
      )}
      <Odds job={job} />
      {other && (
        <p class="chart-note">
          To follow another outcome, such as {other}, open <strong>Ask more closely</strong> and put it in{" "}
          <strong>Outcome to follow</strong>.
        </p>
      )}
      {csv && page && (
        <div class="row">
          <button type="button" onClick={() => download(`${name}.csv`, "text/csv", csv)}>
            Save for a spreadsheet (CSV)
          </button>
          <button type="button" onClick={() => download(`${name}.html`, "text/html", page)}>
            Save as a page
          </button>
        </div>
      )}
    </div>
  );
}
