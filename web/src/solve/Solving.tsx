import "./solve.css";
import { useState } from "preact/hooks";
import { download } from "../ui/download";
import { Help } from "../ui/Help";
import { Problems } from "../ui/Problems";
import type { Panel, SolveRequest } from "./types";
import { useSolve } from "./useSolve";

/** Best play, as it is found: what it earns, and a table for each choice. */
export function Solving({ request, title }: { request: SolveRequest; title: string }) {
  const [open, setOpen] = useState(false);
  const { state, solved, problems, stop, again } = useSolve({ ...request, open });
  const name = `${request.rules.replace(/^.*\/|\.(rules|game)$/gi, "")} - ${title} - best play`;
  if (state !== "done") {
    const busy = state === "busy";
    return (
      <p class="odds-status" role="status">
        <span>{busy ? "Working out best play…" : "Stopped."}</span>
        {busy && <progress aria-label="Progress" />}
        <button type="button" onClick={busy ? stop : again}>
          {busy ? "Stop" : "Start again"}
        </button>
      </p>
    );
  }
  return (
    <div class="stack solve">
      <Problems problems={problems} />
      {problems.some((problem) => problem.code === "hidden-from-chooser") && (
        <div class="row">
          <button type="button" onClick={() => setOpen(true)}>
            Assume that all is seen
          </button>
        </div>
      )}
      {solved && (
        <>
          <Table panel={solved.summary} kind="solve-summary" />
          {solved.tactics.map((panel, i) => (
            <Table key={i} panel={panel} kind="solve-tactic" />
          ))}
          <div class="row">
            <button type="button" onClick={() => download(`${name}.csv`, "text/csv", solved.csv)}>
              Save for a spreadsheet (CSV)
            </button>
            <button type="button" onClick={() => download(`${name}.html`, "text/html", solved.page)}>
              Save as a page
            </button>
            <Help page="odds" heading="what-is-the-best-tactic">
              How to read this
            </Help>
          </div>
        </>
      )}
    </div>
  );
}

function Table({ panel, kind }: { panel: Panel; kind: string }) {
  const { title, aside, headings, rows, notes } = panel;
  return (
    <figure class={kind}>
      <figcaption>
        <h3>{title}</h3>
        <span class="faint">{aside}</span>
      </figcaption>
      {rows && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table is scrolled by keyboard
        <section aria-label={`Table for ${title}`} tabIndex={0}>
          <table class="printed">
            {headings && (
              <thead>
                <tr>
                  {headings.map((heading, i) => (
                    <th key={i} scope="col">
                      {heading}
                    </th>
                  ))}
                </tr>
              </thead>
            )}
            <tbody>
              {rows.map((cells, i) => (
                <tr key={i}>
                  {cells.map((cell, n) => (
                    <td key={n}>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
      {notes?.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </figure>
  );
}
