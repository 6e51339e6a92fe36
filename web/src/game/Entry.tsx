import { useState } from "preact/hooks";
import type { Line } from "../working/types";
import { Working } from "../working/Working";
import type { Logged } from "./types";

/** How much of a long command is shown until more is asked for. */
const fewLines = 8;

/** One command of the log. Its tables are folded, since the latest are in where the game stands. */
export function Entry({ entry }: { entry: Logged }) {
  const [whole, setWhole] = useState(false);
  const { title, lines } = titled(entry);
  const long = lines.length > 2 * fewLines;
  return (
    <article class="game-entry">
      <h3>
        <span class="faint">{entry.number}.</span> {title} {entry.as && <span class="badge">{entry.as}</span>}
      </h3>
      <Working lines={(long && !whole ? lines.slice(0, fewLines) : lines).map(foldTable)} />
      {long && (
        <button type="button" class="quiet" aria-expanded={whole} onClick={() => setWhole(!whole)}>
          {whole ? "Show less" : `Show the other ${lines.length - fewLines} lines`}
        </button>
      )}
    </article>
  );
}

/** A command goes by the heading of its working, which is in the players' words, and failing that by its name. */
export function titled({ command, working }: Pick<Logged, "command" | "working">): { title: string; lines: Line[] } {
  const [first, ...rest] = working;
  if (first?.kind !== "heading" || first.depth > 0 || first.secret) {
    return { title: command || "A secret command", lines: working };
  }
  return { title: first.text, lines: rest.map((line) => ({ ...line, depth: Math.max(0, line.depth - 1) })) };
}

function foldTable(line: Line): Line {
  if (line.kind !== "table" && line.kind !== "grid") return line;
  const folded = [{ ...line, text: "" }];
  return { kind: "plain", depth: 0, secret: line.secret, text: line.text || "Table", folded };
}
