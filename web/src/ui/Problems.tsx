import type { Diagnostic } from "../core/api";
import { link } from "../core/route";
import { Hint } from "./Hint";

/** Mistakes and warnings, each with what to do about it and a way to its place. */
export function Problems({ problems }: { problems: Diagnostic[] }) {
  if (problems.length === 0) return null;
  return (
    <div class="problems" role="alert">
      {problems.map((d) => (
        <p key={`${d.file}:${d.line}:${d.column}:${d.message}`} class={`notice ${d.severity}`}>
          <strong>{d.message}</strong> <Hint text={d.hint} /> <Place at={d} />
          {d.paste && <code class="hint">{d.paste}</code>}
        </p>
      ))}
    </div>
  );
}

function Place({ at }: { at: Diagnostic }) {
  if (at.line === 0 || !at.file.includes(".")) return null;
  const words = `${at.file}, line ${at.line}`;
  if (!at.file.endsWith(".rules")) return <span class="faint">{words}</span>;
  const rules = at.builtin ? at.file.replace(/^.*\/|\.rules$/g, "") : at.file;
  return <a href={link(["rules", rules, "text"], { line: String(at.line) })}>{words}</a>;
}
