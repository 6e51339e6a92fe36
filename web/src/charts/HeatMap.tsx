import type { ChartView } from "./types";

/** The deepest shade, in percent. Any deeper, and the figure on it could not be read. */
const deepest = 42;

function shade(heat = 0): string {
  return `color-mix(in srgb, var(${heat < 0 ? "--bad" : "--accent"}) ${deepest * Math.abs(heat)}%, var(--paper))`;
}

/** A grid of two sweeps, with each figure shaded by its size. */
export function HeatMap({ title, view }: { title: string; view: ChartView }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table is scrolled by keyboard
    <section class="chart-scroll" aria-label={`Figures for ${title}`} tabIndex={0}>
      <table class="chart-heat">
        <thead>
          <tr>
            <td>{view.corner}</td>
            {view.headings.map((heading, i) => (
              <th key={i} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {view.rows.map((row, i) => (
            <tr key={i}>
              <th scope="row">{row.label}</th>
              {row.cells.map((cell, j) => (
                <td key={j} style={{ background: shade(cell.heat) }}>
                  {cell.text}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
