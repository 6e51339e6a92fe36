import { useEffect } from "preact/hooks";
import { useAnswer } from "../core/hooks";
import { isBuiltin, link } from "../core/route";
import { Problems } from "../ui/Problems";
import type { Holdings, Summary } from "./types";

/** Where a file is worked on. That of a scenario or a spreadsheet depends on the rules that read it. */
function placeOf(file: string, own: Holdings | undefined): string | undefined {
  if (isBuiltin(file) || /\.rules$/i.test(file)) return link(["rules", file]);
  if (/\.game$/i.test(file)) return link(["game", file]);
  const reader = own?.rules.find((rules) => rules.reads.includes(file));
  if (reader) return link(["rules", reader.name, "armies"]);
  return own && /\.(csv|tsv|xlsx)$/i.test(file) ? link([], { army: file }) : undefined;
}

/** Leads on to the screen for a file that the program was started with. */
export function Open({ file }: { file: string }) {
  const needed = placeOf(file, undefined) ? undefined : {};
  const own = useAnswer<Holdings>("home/own", needed);
  const builtin = useAnswer<Summary[]>("home/builtin", needed);
  const place = placeOf(file, own.result);
  useEffect(() => {
    if (place) location.replace(place);
  }, [place]);
  if (place || !own.result) return <Problems problems={own.problems} />;
  return (
    <div class="card">
      <h1>Which rules is {file} for?</h1>
      <ul>
        {[...own.result.rules, ...(builtin.result ?? [])].map(({ name, title }) => (
          <li key={name}>
            <a href={link(["rules", name, "armies"], { scenario: file })}>{title}</a>
          </li>
        ))}
      </ul>
    </div>
  );
}
