import { useState } from "preact/hooks";
import type { Line } from "../working/types";
import { Working } from "../working/Working";
import type { Logged } from "./types";

/** A long command shows only its last few lines, which say what it came to, until the rest are asked for. */
const manyLines = 14;
const fewLines = 4;

/** One command of the log. Its tables are folded, since the latest are in where the game stands. */
export function Entry({ entry }: { entry: Logged }) {
  const [whole, setWhole] = useState(false);
  const { title, lines } = titled(entry);
  const long = lines.length > manyLines;
  return (
    <article class="game-entry">
      <h3>
        <span class="faint">{entry.number}.</span> {title} {entry.as && <span class="badge">{entry.as}</span>}
      </h3>
      {long && (
        <button type="button" class="quiet" aria-expanded={whole} onClick={() => setWhole(!whole)}>
          {whole ? "Show only the end" : `Show the first ${lines.length - fewLines} lines`}
        </button>
      )}
      <Working lines={(long && !whole ? lines.slice(-fewLines) : lines).map(foldTable)} />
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

export const isShown = (line: Line) => line.kind === "table" || line.kind === "grid";

function foldTable(line: Line): Line {
  if (!isShown(line)) return line;
  const folded = [{ ...line, text: "" }];
  return { kind: "plain", depth: 0, secret: line.secret, text: line.text || "Table", folded };
}
