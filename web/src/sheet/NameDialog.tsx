import { useState } from "preact/hooks";
import { type Diagnostic, problemsOf } from "../core/api";
import { Dialog } from "../ui/Dialog";
import { Problems } from "../ui/Problems";
import type { Desk } from "./desk";

/** Asks what to call the variant that will hold a change to built-in rules. */
export function NameDialog({ desk }: { desk: Desk }) {
  const [name, setName] = useState(`Our ${desk.ref.rules.replaceAll("_", " ")}`);
  const [problems, setProblems] = useState<Diagnostic[]>([]);
  const [busy, setBusy] = useState(false);
  const giveUp = () => {
    desk.waiting.value?.done(false);
    desk.waiting.value = undefined;
  };
  return (
    <Dialog title="Name your house rules" onClose={giveUp}>
      <form
        class="stack"
        onSubmit={async (event) => {
          event.preventDefault();
          setBusy(true);
          await desk.branch(name).catch((error: unknown) => setProblems(problemsOf(error)));
          setBusy(false);
        }}
      >
        <p>The built-in rules never change. Your changes go in a small file of your own, which is laid over them.</p>
        <label class="field">
          Name
          <input
            value={name}
            required
            autocomplete="off"
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <Problems problems={problems} />
        <div class="row">
          <button type="submit" class="primary" disabled={busy}>
            Make my variant
          </button>
          <button type="button" onClick={giveUp}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  );
}
