import { copyToVariant } from "./actions";
import type { Session } from "./session";
import type { Explanation } from "./types";

/** What a name stands for: its help and, for a table, how often each row comes up. */
export function Explained({ session, explanation }: { session: Session; explanation: Explanation }) {
  const { title, signature, help, source, headings = [], rows = [] } = explanation;
  const chances = rows.some((row) => row.chance !== "");
  const copy = () => session.attempt(() => copyToVariant(session, session.ref.rules, explanation.from));
  return (
    <div class="explained">
      {title && <h3>{title}</h3>}
      <p>
        <code>{signature}</code>
      </p>
      {help && <p class="paragraphs">{help}</p>}
      {rows.length > 0 && (
        <table class="printed">
          <thead>
            <tr>
              {headings.map((heading, i) => (
                <th key={i}>{heading}</th>
              ))}
              {chances && <th class="right">Chance</th>}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, i) => (
              <tr key={i}>
                {row.cells.map((cell, j) => (
                  <td key={j}>{cell}</td>
                ))}
                {chances && <td class="right">{row.chance}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {source && <p class="faint">From {source}</p>}
      {explanation.can_copy && session.options.file && (
        <button type="button" onClick={copy}>
          Copy to my variant
        </button>
      )}
    </div>
  );
}
