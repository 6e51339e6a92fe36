import "./editor.css";
import { keymap } from "@codemirror/view";
import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { RulesRef } from "../core/api";
import type { OpenFile } from "../core/files";
import { useFile } from "../core/hooks";
import { isBuiltin, link, route } from "../core/route";
import { missedIn } from "../playtest/marks";
import { Problems } from "../ui/Problems";
import { actions, count, type Finding, perform } from "./actions";
import { assist } from "./assist";
import { Code } from "./Code";
import { ElsewhereDialog, RenameDialog } from "./Dialogs";
import { Explained } from "./Explained";
import { showNotes } from "./notes";
import { Examples, Mistakes, Uses } from "./Side";
import { Session } from "./session";

/** A ruleset as text, with help in writing it. */
export function TextTab({ rules, scenario }: RulesRef) {
  const { file, problems } = useFile(isBuiltin(rules) ? undefined : rules);
  if (!file && !isBuiltin(rules)) return <Problems problems={problems} />;
  return <Editor key={scenario} rules={rules} scenario={scenario} file={file} />;
}

/** Writes a key as a menu would, such as Ctrl+Z. */
function keyName(key: string): string {
  const named = key.replace("Mod", /Mac|iPad/.test(navigator.userAgent) ? "Cmd" : "Ctrl");
  return named.replace(/-(.)/g, (_, letter: string) => `+${letter.toUpperCase()}`);
}

function Editor({ rules, scenario, file }: RulesRef & { file?: OpenFile }) {
  const finding = useSignal<Finding | undefined>(undefined);
  const offered = actions.filter((action) => file || !action.edits);
  const session = useMemo(() => {
    const keys = (s: Session) =>
      offered.map((action) => ({
        key: action.key,
        run: () => {
          perform(action, s, finding);
          return true;
        },
      }));
    const extensions = (s: Session) => [keymap.of(keys(s)), assist(s)];
    return new Session({ rules, scenario }, { file, runsExamples: true, extensions });
  }, []);
  const show = (next?: Finding) => {
    finding.value = next;
    setTimeout(() => session.view.focus()); // once a dialog has gone
  };
  // What was found is of one text, and its places would be wrong in the next.
  useEffect(
    () =>
      session.text.subscribe(() => {
        finding.value = undefined;
      }),
    [],
  );

  const here = route.value;
  const loaded = file !== undefined || session.marks.value !== undefined;
  useEffect(() => {
    const line = Number(here.query.get("line"));
    if (loaded && line > 0) session.goToLine(line);
  }, [here, loaded]);

  useEffect(() => {
    if (loaded) showNotes(session.view, "playtest", missedIn({ rules, scenario }, session.text.peek()));
  }, [loaded]);

  const found = finding.value;
  return (
    <div class="text-tab stack">
      {!file && (
        <div class="notice row">
          These rules are built in, so they can be read but not changed. Your club’s changes go in a variant.
          <a class="button primary" href={link([], { variant: rules })}>
            Make a variant
          </a>
        </div>
      )}
      <div class="row tools">
        {offered.map((action) => (
          <button
            key={action.label}
            type="button"
            title={`${action.about} (${keyName(action.key)})`}
            onClick={() => perform(action, session, finding)}
          >
            {action.label}
          </button>
        ))}
        <span class="faint" role="status">
          {found?.kind === "done" && found.words}
        </span>
      </div>
      <div class="with-side">
        <Code session={session} />
        <div class="stack beside">
          <Problems problems={session.problems.value} />
          {(found?.kind === "explanation" || found?.kind === "uses") && (
            <section class="card stack" aria-live="polite">
              <div class="row spread">
                <h2>{found.kind === "uses" ? `Named in ${count(found.places.length, "place")}` : "What this is"}</h2>
                <button type="button" class="quiet" onClick={() => show()}>
                  Close
                </button>
              </div>
              {found.kind === "uses" ? (
                <Uses session={session} places={found.places} />
              ) : (
                <Explained session={session} explanation={found.explanation} />
              )}
            </section>
          )}
          <Mistakes session={session} />
          <Examples session={session} />
        </div>
      </div>
      {found?.kind === "rename" && <RenameDialog session={session} show={show} at={found.at} name={found.name} />}
      {found?.kind === "elsewhere" && <ElsewhereDialog session={session} show={show} place={found.place} />}
    </div>
  );
}
