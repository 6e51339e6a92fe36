import "./charts.css";
import { useState } from "preact/hooks";
import { HeatMap } from "./HeatMap";
import type { ChartCell, ChartData, ChartRow, ChartView } from "./types";

/** One question's odds, a sweep or a comparison: a table of figures, with bars. */
export function Chart({ chart }: { chart: ChartData }) {
  const [wanted, setWanted] = useState("");
  const view = chart.views.find((v) => v.name === wanted) ?? chart.views[0];
  return (
    <figure class="chart">
      <figcaption>
        <h3>{chart.title}</h3>
        <span class="faint">{chart.method}</span>
      </figcaption>
      <div class="chart-tools">
        {chart.headline && <p class={chart.changed ? "chart-headline changed" : "chart-headline"}>{chart.headline}</p>}
        {chart.views.length > 1 && (
          <fieldset class="chart-views" aria-label={`How to read ${chart.title}`}>
            {chart.views.map((v) => (
              <button key={v.name} type="button" aria-pressed={v === view} onClick={() => setWanted(v.name)}>
                {v.name}
              </button>
            ))}
          </fieldset>
        )}
      </div>
      {view?.corner && <HeatMap title={chart.title} view={view} />}
      {view && !view.corner && <Figures title={chart.title} view={view} compared={chart.series !== undefined} />}
      {chart.notes?.map((note) => (
        <p key={note} class="chart-note">
          {note}
        </p>
      ))}
    </figure>
  );
}

function Figures({ title, view, compared }: { title: string; view: ChartView; compared: boolean }) {
  const hasBars = view.rows.some((row) => row.bars);
  const kind = compared ? "compared" : view.headings.length > 1 ? "swept" : "single";
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table is scrolled by keyboard
    <section class="chart-scroll" aria-label={`Figures for ${title}`} tabIndex={0}>
      <table class={`chart-figures ${kind}`}>
        <thead class={kind === "single" ? "unseen" : undefined}>
          <tr>
            <td colSpan={hasBars ? 2 : 1} />
            {view.headings.map((heading, i) => (
              <th key={i} scope="col">
                {compared && i < 2 && <i class={i === 0 ? "chart-key before" : "chart-key"} />}
                {heading} {compared && <small /> /* so that it stands over the figures, and not their fractions */}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {view.rows.map((row, i) => (
            <Row key={i} row={row} hasBars={hasBars} />
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Row({ row, hasBars }: { row: ChartRow; hasBars: boolean }) {
  return (
    <tr class={row.changed ? "moved" : undefined}>
      <th scope="row">{row.label}</th>
      {hasBars && (
        <td class={row.fall ? "chart-bars fall" : "chart-bars"}>
          {row.bars?.map((share, i, all) => (
            <Bar key={i} share={share} before={i < all.length - 1} />
          ))}
        </td>
      )}
      {row.cells.map((cell, i) => (
        <Cell key={i} cell={cell} />
      ))}
    </tr>
  );
}

function Bar({ share, before = false }: { share: number; before?: boolean }) {
  // Whatever can happen at all is given a sliver.
  const style = { width: `${100 * share}%`, minWidth: share > 0 ? "1px" : "0" };
  return <div class={before ? "chart-bar before" : "chart-bar"} style={style} />;
}

function Cell({ cell }: { cell: ChartCell }) {
  return (
    <td>
      {cell.text} <small>{cell.detail}</small>
      {cell.share !== undefined && (
        <div class="chart-share">
          <Bar share={cell.share} />
        </div>
      )}
    </td>
  );
}
