import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { call, type Diagnostic, problemsOf } from "../core/api";
import { link } from "../core/route";
import { Dialog } from "../ui/Dialog";
import { Problems } from "../ui/Problems";
import type { Makings } from "./types";

interface Props {
  heading: string;
  /** An example of a name. */
  like: string;
  /** It is missing while there is too little to go on. */
  makings: Makings | undefined;
  /** The tab to land on. */
  tab: string;
  verb: string;
  children?: ComponentChildren;
}

/** Asks for a name, makes the rule file, and goes to it. */
export function NewRules({ heading, like, makings, tab, verb, children }: Props) {
  const [title, setTitle] = useState("");
  const [problems, setProblems] = useState<Diagnostic[]>([]);
  const [busy, setBusy] = useState(false);
  const close = () => location.replace(link([]));
  async function make(event: Event) {
    event.preventDefault();
    setBusy(true);
    try {
      const { name } = await call<{ name: string }>("home/start", { title, ...makings });
      location.replace(link(["rules", name, tab]));
    } catch (error) {
      setProblems(problemsOf(error));
      setBusy(false);
    }
  }
  return (
    <Dialog title={heading} onClose={close}>
      <form class="stack" onSubmit={make}>
        <label class="field">
          Name
          <input
            required
            placeholder={`Such as ${like}`}
            value={title}
            onInput={(e) => setTitle(e.currentTarget.value)}
          />
        </label>
        {children}
        <Problems problems={problems} />
        <div class="row home-buttons">
          <button type="submit" class="primary" disabled={busy || !makings}>
            {verb}
          </button>
          <button type="button" onClick={close}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  );
}
