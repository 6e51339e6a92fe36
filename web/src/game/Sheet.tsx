import { Fragment } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Diagnostic, problemsOf } from "../core/api";
import { Problems } from "../ui/Problems";
import { deliver } from "./stream";
import type { Seat } from "./types";

interface Row {
  cells: string[];
}

/** See render.Panel. Go sends an empty list as null. */
interface Panel {
  Part: { Title: string; About: string[] | null } | null;
  Title: string;
  Lead: string;
  Headings: string[] | null;
  Rows: Row[] | null;
  Right: boolean[] | null;
  Entries: Row[] | null;
  Help: string[] | null;
}

interface Page {
  About: string[] | null;
  Panels: Panel[] | null;
}

/** The quick-reference sheet, which is asked for again as the position changes, since the rules may have too. */
export function Sheet({ seat, position }: { seat: Seat; position: string }) {
  const [{ page, problems }, setAnswer] = useState<{ page?: Page; problems: Diagnostic[] }>({ problems: [] });
  useEffect(() => {
    const job = new AbortController();
    deliver<Page>("game/sheet", seat, job.signal).then(
      (page) => job.signal.aborted || setAnswer({ page, problems: [] }),
      (error: unknown) => job.signal.aborted || setAnswer({ problems: problemsOf(error) }),
    );
    return () => job.abort();
  }, [position]);
  if (problems.length > 0) return <Problems problems={problems} />;
  if (!page) return <p class="empty">Fetching the sheet…</p>;
  return (
    <section class="game-sheet" aria-label="Sheet">
      {page.Panels?.map((panel, i) => (
        <Fragment key={i}>
          {panel.Part && <h2>{panel.Part.Title}</h2>}
          <Chart panel={panel} />
        </Fragment>
      ))}
      <Paragraphs texts={page.About} />
    </section>
  );
}

function Paragraphs({ texts }: { texts: string[] | null }) {
  return (
    <>
      {texts?.map((text, i) => (
        <p key={i} class="faint">
          {text}
        </p>
      ))}
    </>
  );
}

/** A phone has room for few charts, so there each is folded under its title. */
function Chart({ panel }: { panel: Panel }) {
  const [roomy] = useState(() => matchMedia("(min-width: 40rem)").matches);
  const align = (column: number) => (panel.Right?.[column] ? "right" : undefined);
  return (
    <details class="card" open={roomy}>
      <summary>{panel.Title}</summary>
      {panel.Lead && <p>{panel.Lead}</p>}
      {panel.Rows && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table is scrolled by keyboard
        <div class="shown" tabIndex={0}>
          <table class="printed">
            {panel.Headings && (
              <thead>
                <tr>
                  {panel.Headings.map((heading, x) => (
                    <th key={x} scope="col" class={align(x)}>
                      {heading}
                    </th>
                  ))}
                </tr>
              </thead>
            )}
            <tbody>
              {panel.Rows.map((row, y) => (
                <tr key={y}>
                  {row.cells.map((cell, x) => (
                    <td key={x} class={align(x)}>
                      {cell}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {panel.Entries?.map(({ cells: [title, ...text] }, i) => (
        <p key={i}>
          <strong>{title}</strong> {text.join(" ")}
        </p>
      ))}
      <Paragraphs texts={panel.Help} />
    </details>
  );
}
