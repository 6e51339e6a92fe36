import type { Line } from "./types";

/** A table or a ruled grid that the rules have shown. A grid's first column holds the values down its side. */
export function Shown({ line }: { line: Line }) {
  const { text, headings = [], rows = [], numeric = [] } = line;
  const grid = line.kind === "grid";
  const align = (column: number) => (numeric[column] && !grid ? "right" : undefined);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table is scrolled by keyboard
    <section class="shown" aria-label={text || "Table"} tabIndex={0}>
      {text && <p class="shown-title">{text}</p>}
      {rows.length === 0 ? (
        <p class="faint">None.</p>
      ) : (
        <table class={grid ? "printed ruled" : "printed"}>
          <thead>
            <tr>
              {headings.map((heading, i) => (
                <th key={i} scope="col" class={align(i)}>
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, y) => (
              <tr key={y}>
                {row.map((cell, x) =>
                  grid && x === 0 ? (
                    <th key={x} scope="row">
                      {cell}
                    </th>
                  ) : (
                    <td key={x} class={align(x)}>
                      {cell}
                    </td>
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
