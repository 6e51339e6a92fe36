import "./armies.css";
import { useEffect, useState } from "preact/hooks";
import { call, type RulesRef } from "../core/api";
import { revision } from "../core/files";
import { link, route } from "../core/route";
import { Help } from "../ui/Help";
import { Problems } from "../ui/Problems";
import { Blanks } from "./Blanks";
import { changedElsewhere, type Desk, deskFor } from "./desk";
import { headingOf, rowName } from "./rows";
import { TablePanel } from "./TablePanel";
import type { Mark, Outline } from "./types";

/** Stands for the form where a list's key would, which it cannot be. */
const form = "-";

export function ArmiesTab({ rules, scenario }: RulesRef) {
  const desk = deskFor({ rules, scenario });
  useEffect(() => desk.refresh(), [desk, revision.value]);
  const outline = desk.outline.value;
  if (!outline) {
    if (desk.problems.value.length === 0) return <p class="empty">Reading the armies…</p>;
    return (
      <>
        <p>
          The armies can be shown once the rules' own mistakes are mended, under{" "}
          <a href={link(["rules", rules, "text"], { scenario })}>Text</a>.
        </p>
        <Problems problems={desk.problems.value} />
      </>
    );
  }
  const { tables } = outline;
  const written = tables.filter(({ source }) => source !== "sheet" && source !== "rules");
  const longest = [...written].sort((a, b) => b.rows.length - a.rows.length)[0] ?? tables[0];
  return <Armies key={rules} {...{ desk, outline }} first={longest?.key ?? form} />;
}

function Armies({ desk, outline, ...props }: { desk: Desk; outline: Outline; first: string }) {
  const { rules, scenario } = desk.ref;
  const { tables, blanks } = outline;
  const [first] = useState(props.first);
  const shown = route.value.query.get("list") ?? first;
  const table = tables.find(({ key }) => key === shown);
  const tab = (key: string, title: string, marks: Mark[]) => (
    <a
      key={key}
      href={link(["rules", rules, "armies"], { scenario, list: key })}
      aria-current={key === (table?.key ?? form) && "page"}
    >
      {title} {marks.length > 0 && <span class="badge marked">{marks.length} to check</span>}
    </a>
  );
  return (
    <div class="stack armies">
      <div class="row">
        <Scenarios desk={desk} outline={outline} />
        <button type="button" disabled={desk.done.value.length === 0} onClick={() => desk.add("undo")}>
          Undo
        </button>
        <button type="button" disabled={desk.undone.value.length === 0} onClick={() => desk.add("redo")}>
          Redo
        </button>
        <span class="faint" role="status">
          {outline.file
            ? `${outline.file === desk.copied.value ? "Your own copy is" : "Kept in"} ${outline.file}.`
            : !table?.from && "Your first change makes a scenario of your own."}
        </span>
        <Help page="armies">About armies and spreadsheets</Help>
      </div>
      <Trouble desk={desk} />
      <Problems problems={[...desk.problems.value, ...outline.problems]} />
      {tables.length === 0 ? (
        <p class="notice">
          These rules have no armies: they declare no list of records. To give them one, write a <code>record</code> and
          a line such as <code>input units: list of unit</code> under{" "}
          <a href={link(["rules", rules, "text"], { scenario })}>Text</a>.{" "}
          <Help page="armies" heading="how-cells-are-read">
            See an example
          </Help>
        </p>
      ) : (
        <nav class="tabs" aria-label="Lists">
          {tables.map(({ key, title, part, marks }) => tab(key, part ? `${title} (${part})` : title, marks))}
          {tab(
            form,
            "Settings",
            blanks.flatMap(({ marks }) => marks),
          )}
        </nav>
      )}
      {table ? <TablePanel key={table.key} desk={desk} table={table} /> : <Blanks desk={desk} blanks={blanks} />}
    </div>
  );
}

interface Scenario {
  name: string;
  title: string;
  builtin: boolean;
}

function Scenarios({ desk, outline }: { desk: Desk; outline: Outline }) {
  const { rules, scenario } = desk.ref;
  const [found, setFound] = useState<Scenario[]>([]);
  useEffect(() => {
    call<Scenario[]>("armies/scenarios", { rules }).then(setFound, () => setFound([]));
  }, [rules, outline.files.join("\n")]);
  const group = (label: string, builtin: boolean) => {
    const some = found.filter((one) => one.builtin === builtin);
    return (
      some.length > 0 && (
        <optgroup label={label}>
          {some.map(({ name, title }) => (
            <option key={name} value={name} selected={name === scenario}>
              {builtin ? title : name}
            </option>
          ))}
        </optgroup>
      )
    );
  };
  return (
    <label class="row">
      Scenario
      <select
        value={scenario}
        onChange={(event) => location.assign(link(["rules", rules, "armies"], { scenario: event.currentTarget.value }))}
      >
        <option value="">The rules' own sample</option>
        {scenario && !found.some(({ name }) => name === scenario) && <option>{scenario}</option>}
        {group("In your folder", false)}
        {group("Built in", true)}
      </select>
    </label>
  );
}

/** Says why an edit was not made, and keeps it until it is tried again or given up. */
function Trouble({ desk }: { desk: Desk }) {
  const [first] = desk.trouble.value;
  if (!first) return null;
  const typed = desk.troubled.value.flatMap((job) => {
    if (typeof job === "string" || !job.table) return [];
    const { seen, cells = [] } = job.table;
    return cells.map(
      (c) => `${c.text ? `“${c.text}”` : "nothing"} under ${headingOf(seen, c)} for ${rowName(seen, c.row)}`,
    );
  });
  const clash = first.code === changedElsewhere;
  return (
    <div class="notice error" role="alert">
      <p>
        <strong>Your change is not saved: {first.message}.</strong>{" "}
        {clash ? "Nothing was overwritten, and the grid now has those changes too." : first.hint}{" "}
        {typed.length > 0 && `You typed ${typed.slice(0, 8).join("; ")}${typed.length > 8 ? "; …" : "."}`}
      </p>
      <div class="row">
        <button type="button" onClick={() => desk.settle(true)}>
          {clash && typed.length > 0 ? "Save my change" : "Try again"}
        </button>
        <button type="button" onClick={() => desk.settle(false)}>
          Drop my change
        </button>
      </div>
    </div>
  );
}
