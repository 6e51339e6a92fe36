import { link } from "../core/route";
import type { Covered } from "./job";
import { homeOf, nameOf } from "./marks";

const misses = [
  ["not_seen", "Not seen", "More games or other armies may bring these up. In the text they are marked ○."],
  ["cannot_happen", "Cannot happen", "This is proved, for the settings as they stand. In the text they are marked ∅."],
  ["not_played", "Not played", "Neither the start nor any command uses these."],
] as const;

/** What never came up, and how often the rest did. */
export function Coverage({ items }: { items: Covered[] }) {
  const having = (status: Covered["status"]) => items.filter((item) => item.status === status);
  const seen = having("seen");
  return (
    <section class="card stack">
      {seen.length === items.length && <h2>Every row, modifier, option and rule came up</h2>}
      {misses.map(
        ([status, heading, meaning]) =>
          having(status).length > 0 && (
            <div key={status}>
              <h2>{heading}</h2>
              <p class="faint">{meaning}</p>
              <Items items={having(status)} />
            </div>
          ),
      )}
      <details>
        <summary>How often things came up</summary>
        <p class="faint">The dice favoured the edges, so these are not odds.</p>
        <Items items={seen} counted />
      </details>
    </section>
  );
}

function Items({ items, counted }: { items: Covered[]; counted?: boolean }) {
  return (
    <table class="printed">
      <thead>
        <tr>
          <th>Rule</th>
          <th>What</th>
          <th class="right">{counted ? "Times" : "Where"}</th>
        </tr>
      </thead>
      <tbody>
        {items.map((item, i) => (
          <tr key={i}>
            <td>{item.rule !== items[i - 1]?.rule && item.rule}</td>
            <td>{nameOf(item)}</td>
            <td class="right">
              {counted ? (
                item.times.toLocaleString("en")
              ) : (
                <a href={link(["rules", homeOf(item), "text"], { line: String(item.line) })}>
                  {item.file}, line {item.line}
                </a>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
