import "./sheet.css";
import { useEffect } from "preact/hooks";
import type { RulesRef } from "../core/api";
import { revision } from "../core/files";
import { isBuiltin, link } from "../core/route";
import { Help } from "../ui/Help";
import { Problems } from "../ui/Problems";
import { ChartPanel } from "./ChartPanel";
import { type Desk, deskOf } from "./desk";
import { NameDialog } from "./NameDialog";
import { Settings } from "./Settings";
import { SheetOdds } from "./SheetOdds";
import type { Part } from "./types";

/** A ruleset as its printed sheet, to be changed in place, with its odds beside it. */
export function SheetTab({ rules, scenario }: RulesRef) {
  const desk = deskOf({ rules, scenario });
  useEffect(() => {
    desk.refresh();
  }, [desk, revision.value]);
  useUndoKey(desk);

  const sheet = desk.sheet.value;
  const text = link(["rules", rules, "text"], { scenario });
  if (!sheet && desk.problems.value.length === 0) return <p class="empty">Laying out the sheet…</p>;
  if (!sheet) {
    return (
      <div class="card">
        <h2>The sheet cannot be shown</h2>
        <Problems problems={desk.problems.value} />
        <a href={text}>Put it right in the rules' text</a>
      </div>
    );
  }
  return (
    <div class="with-side sheet">
      <div class="card sheet-paper">
        <div class="sheet-tools">
          <span class="faint">
            Click anything on the sheet to change it. {isBuiltin(rules) && "Your changes go in a variant of your own. "}
            <Help page="workbench" heading="sheet">
              How it works
            </Help>
          </span>
          {!isBuiltin(rules) && (
            <button type="button" disabled={desk.steps.value.length === 0} onClick={() => desk.undo()}>
              Undo
            </button>
          )}
        </div>
        <Problems problems={sheet.warnings} />
        {sheet.parts.map((part, i) => (
          <SheetPart key={i} desk={desk} part={part} />
        ))}
        {sheet.parts.every((part) => !part.charts && !part.settings) && (
          <p class="empty">
            These rules have no tables or settings yet. <a href={text}>Write one in their text</a>
          </p>
        )}
      </div>
      <SheetOdds desk={desk} digest={sheet.digest} />
      {desk.waiting.value && <NameDialog desk={desk} />}
    </div>
  );
}

/** Ctrl+Z undoes an edit, except in a box, where it undoes typing. */
function useUndoKey(desk: Desk): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const typing = event.target instanceof HTMLInputElement && event.target.type === "text";
      if ((event.ctrlKey || event.metaKey) && event.key === "z" && !typing) desk.undo();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [desk]);
}

function SheetPart({ desk, part }: { desk: Desk; part: Part }) {
  return (
    <section class="sheet-part">
      <h2>{part.title}</h2>
      {part.about?.map((paragraph) => (
        <p key={paragraph} class="sheet-help">
          {paragraph}
        </p>
      ))}
      <div class="sheet-panels">
        {part.charts?.map((panel) => (
          <ChartPanel key={panel.name} desk={desk} panel={panel} />
        ))}
        {part.settings && <Settings desk={desk} settings={part.settings} />}
      </div>
      {part.notes && (
        <details class="sheet-notes">
          <summary>The rest of the sheet, which is changed in the rules' text</summary>
          {part.notes.map((note, i) => (
            <p key={i}>
              <strong>{note.title}.</strong> {note.text.join(" ")}
            </p>
          ))}
        </details>
      )}
    </section>
  );
}
