import { highlightActiveLine } from "@codemirror/view";
import { useEffect, useMemo, useState } from "preact/hooks";
import { type Diagnostic, problemsOf } from "../core/api";
import { useFile } from "../core/hooks";
import { isBuiltin, link } from "../core/route";
import { Dialog } from "../ui/Dialog";
import { Problems } from "../ui/Problems";
import { copyToVariant, type Finding, rename } from "./actions";
import { Code } from "./Code";
import { Session } from "./session";
import type { Place } from "./types";

interface Props {
  session: Session;
  show: (finding?: Finding) => void;
}

export function RenameDialog({ session, show, at, name }: Props & { at: number; name: string }) {
  const [wanted, setWanted] = useState(name);
  const [problems, setProblems] = useState<Diagnostic[]>([]);
  const submit = (event: Event) => {
    event.preventDefault();
    rename(session, at, wanted.trim()).then(show, (error: unknown) => setProblems(problemsOf(error)));
  };
  return (
    <Dialog title={`Rename ${name}`} onClose={() => show()}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          New name
          <input
            value={wanted}
            required
            spellcheck={false}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => setWanted(event.currentTarget.value)}
          />
        </label>
        <Problems problems={problems} />
        <div class="row">
          <button type="submit" class="primary">
            Rename everywhere
          </button>
          <button type="button" onClick={() => show()}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  );
}

/** Shows a place in another file, which can only be read here. */
export function ElsewhereDialog({ session, show, place }: Props & { place: Place }) {
  const builtin = isBuiltin(place.file);
  const { file, problems: unread } = useFile(builtin ? undefined : place.file);
  const [problems, setProblems] = useState<Diagnostic[]>([]);
  const other = useMemo(() => {
    if (!builtin && !file) return undefined;
    return new Session(
      { rules: place.file, scenario: "" },
      { text: file?.text.peek(), extensions: highlightActiveLine },
    );
  }, [place, file]);
  const loaded = other?.marks.value !== undefined;
  useEffect(() => {
    if (loaded) other?.select(place);
  }, [other, loaded]);
  const copy = () =>
    copyToVariant(session, place.file, other?.cursor ?? place.from).then(
      () =>
        show({
          kind: "done",
          words: `Copied from ${place.file}. Your copy takes its place, so change it as you like.`,
        }),
      (error: unknown) => setProblems(problemsOf(error)),
    );
  return (
    <Dialog title={builtin ? `In ${place.file}, which is built in` : `In ${place.file}`} onClose={() => show()}>
      <div class="elsewhere stack">
        {other && <Code session={other} />}
        <Problems problems={[...unread, ...problems]} />
        <div class="row">
          {session.options.file && (
            <button type="button" class="primary" disabled={!loaded} onClick={copy}>
              Copy to my variant
            </button>
          )}
          <a class="button" href={link(["rules", place.file, "text"], { line: String(place.line) })}>
            Open {place.file}
          </a>
          <button type="button" onClick={() => show()}>
            Close
          </button>
        </div>
      </div>
    </Dialog>
  );
}
