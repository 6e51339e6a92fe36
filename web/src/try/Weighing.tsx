import { Odds } from "../charts/Odds";
import { type OddsRequest, useOdds } from "../charts/useOdds";

/** The odds of a request, as they come, with ways to keep them. */
export function Weighing({ request, title }: { request: OddsRequest; title: string }) {
  const job = useOdds({ ...request, to_save: true });
  const { csv, page, changes = [] } = job;
  const name = `${request.rules.replace(/^.*\/|\.rules$/gi, "")} - ${title}`;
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
          <table class="printed">
            <tbody>
              {changes.map(({ rule, change }, i) => (
                <tr key={i}>
                  <td>{rule}</td>
                  <td>{change}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </details>
      )}
      <Odds job={job} />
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

function download(name: string, type: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
