import { useRef, useState } from "preact/hooks";
import { ChartRow } from "./ChartRow";
import type { Desk } from "./desk";
import { AddForm } from "./Editors";
import { Trouble } from "./Marks";
import type { Panel } from "./types";

const adding = { table: "Add a row", ladder: "Add a rung", modifiers: "Add a modifier", arrival: "" };

/** A table, a ladder, a list of modifiers or an arrival, as it is printed. */
export function ChartPanel({ desk, panel }: { desk: Desk; panel: Panel }) {
  const [isAdding, setAdding] = useState(false);
  const addButton = useRef<HTMLButtonElement>(null);
  const rows = panel.rows ?? [];
  const hasChances = rows.some((row) => row.chance);
  // Few modifiers count "for each", so that column is left off until one does.
  const spare = panel.kind === "modifiers" && rows.every((row) => !row.cells.at(-1)?.shown);
  const columns = spare ? panel.columns.slice(0, -1) : panel.columns;
  const wordy = rows.some((row) => row.cells.map((cell) => cell.shown).join("").length > 48);
  return (
    <section class={panel.columns.length > 3 || wordy ? "sheet-panel wide" : "sheet-panel"}>
      <h3>{panel.title}</h3>
      {panel.lead && <p class="sheet-lead">{panel.lead}</p>}
      <div class="sheet-scroll">
        <table class="printed sheet-table">
          <thead class={panel.kind === "arrival" ? "unseen" : undefined}>
            <tr>
              {columns.map((column, i) => (
                <th key={i} scope="col">
                  {column.heading}
                </th>
              ))}
              {hasChances && <th class="right">Chance</th>}
              <td />
            </tr>
          </thead>
          <tbody>
            {rows.map((row, i) => (
              <ChartRow
                key={i}
                desk={desk}
                panel={panel}
                columns={columns}
                row={row}
                index={i}
                hasChances={hasChances}
              />
            ))}
          </tbody>
        </table>
      </div>
      {panel.turns && <Turns turns={panel.turns} />}
      {adding[panel.kind] && (
        <button
          ref={addButton}
          type="button"
          class="quiet sheet-add"
          aria-label={`${adding[panel.kind]} to ${panel.title}`}
          aria-expanded={isAdding}
          onClick={() => setAdding(!isAdding)}
        >
          + {adding[panel.kind]}
        </button>
      )}
      {isAdding ? (
        <AddForm
          desk={desk}
          panel={panel}
          onClose={() => {
            setAdding(false);
            desk.trouble.value = undefined;
            addButton.current?.focus();
          }}
        />
      ) : (
        <Trouble desk={desk} place={`${panel.name} new`} />
      )}
      {panel.help?.map((paragraph) => (
        <p key={paragraph} class="sheet-help">
          {paragraph}
        </p>
      ))}
    </section>
  );
}

/** What an arrival's lines come to, turn by turn. */
function Turns({ turns: [headings = [], ...turns] }: { turns: string[][] }) {
  return (
    <table class="printed sheet-turns">
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {turns.map((turn) => (
          <tr key={turn[0]}>
            {turn.map((text, i) => (
              <td key={i}>{text}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
