import "./working.css";
import { useState } from "preact/hooks";
import { Shown } from "./Shown";
import type { Line } from "./types";

const deepest = 8;

/** What the rules threw, said and showed. Secrets are boxed and labelled, except those that `known` names. */
export function Working({ lines, known }: { lines: Line[]; known?: string }) {
  const runs: Line[][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run && run[0]?.secret === line.secret) run.push(line);
    else runs.push([line]);
  }
  return (
    <div class="working">
      {runs.map((run, i) => {
        const secret = run[0]?.secret === known ? undefined : run[0]?.secret;
        return (
          <div key={i} class={secret && "working-secret"}>
            {secret && <p class="working-audience">{secret}</p>}
            {run.map((line, j) => (
              <Step key={j} line={line} />
            ))}
          </div>
        );
      })}
    </div>
  );
}

function Step({ line }: { line: Line }) {
  const [open, setOpen] = useState(false);
  if (line.kind === "table" || line.kind === "grid") return <Shown line={line} />;
  const style = { marginLeft: `calc(${Math.min(line.depth, deepest)} * var(--working-step))` };
  const words = (
    <span>
      {line.kind === "result" && !line.amount && "= "}
      {line.text}
      <span class="working-dice">{line.reckoning}</span>
      <strong class="working-outcome">{line.outcome}</strong>
    </span>
  );
  if (!line.folded) {
    return (
      <p class={`working-line ${line.kind}${line.amount ? " summed" : ""}`} style={style}>
        {words}
        {line.amount && <span class="working-dice">{line.amount}</span>}
      </p>
    );
  }
  return (
    <details class="working-fold" style={style} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{words}</summary>
      {open && <Working lines={line.folded} known={line.secret} />}
    </details>
  );
}
