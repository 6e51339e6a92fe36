import { MergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { type Diagnostic, problemsOf } from "../core/api";
import type { Contents, OpenFile } from "../core/files";
import { look } from "../editor/look";
import { Problems } from "./Problems";

/** Shows the page's text beside what someone else has made of the file, and asks which to keep. */
export function Clash({ file, theirs, say }: { file: OpenFile; theirs: Contents; say: (outcome: string) => void }) {
  const [problems, setProblems] = useState<Diagnostic[]>([]);
  const section = useRef<HTMLElement>(null);
  const heading = useId();
  // It takes no focus, lest a key that was meant for the text should make the choice.
  useEffect(() => section.current?.scrollIntoView({ block: "nearest" }), []);
  const removed = theirs.version === "";
  const keepBoth = () =>
    file.keepBoth().then(
      (name) => say(`Your text is saved as ${name}, which is on the home page.`),
      (error: unknown) => setProblems(problemsOf(error)),
    );
  return (
    <section ref={section} class="clash card stack" aria-labelledby={heading}>
      <div role="alert">
        <h2 id={heading}>
          {file.name} was {removed ? "removed or renamed" : "changed"} by another program or tab
        </h2>
        Nothing has been overwritten, and this file will not be saved until you choose.
      </div>
      <div>
        <div class="clash-sides">
          <h3>Mine, in this page</h3>
          <h3>{removed ? "The file is gone" : "Theirs, in the file"}</h3>
        </div>
        <SideBySide mine={file.text.value} theirs={theirs.text} />
      </div>
      <Problems problems={problems} />
      <div class="row">
        {!removed && (
          <button type="button" class="primary" onClick={keepBoth}>
            Keep both
          </button>
        )}
        <button type="button" class={removed ? "primary" : ""} onClick={() => file.settle(file.text.value)}>
          {removed ? "Put it back" : "Keep mine"}
        </button>
        <button type="button" onClick={() => file.settle(theirs.text)}>
          {removed ? "Let it go" : "Keep theirs"}
        </button>
        {!removed && (
          <span class="faint">“Keep both” leaves theirs as it is, and saves yours beside it as a copy.</span>
        )}
      </div>
    </section>
  );
}

function SideBySide({ mine, theirs }: { mine: string; theirs: string }) {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const side = (doc: string, label: string) => ({
      doc,
      extensions: [look(label), EditorState.readOnly.of(true), EditorView.lineWrapping],
    });
    const view = new MergeView({
      a: side(mine, "My text"),
      b: side(theirs, "Their text"),
      parent: parent.current ?? undefined,
      collapseUnchanged: { margin: 2, minSize: 6 },
    });
    return () => view.destroy();
  }, [mine, theirs]);
  return <div ref={parent} />;
}
