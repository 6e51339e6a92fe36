import { useState } from "preact/hooks";
import { RuleChanges } from "../charts/RuleChanges";
import { call } from "../core/api";
import { useAnswer } from "../core/hooks";
import { Problems } from "../ui/Problems";
import { Panel } from "./Panel";
import type { ToolProps } from "./Tools";
import type { Reloaded } from "./types";
import { useAction } from "./useAction";

/** Shows how the rule files differ from the game's copies, and takes them up if the umpire says so. */
export function Reload({ game, screen, onClose }: ToolProps) {
  const [done, setDone] = useState<Reloaded>();
  const preview = useAnswer<Reloaded>("umpire/differences", done ? undefined : { game });
  const action = useAction();
  const shown = done ?? preview.result;
  const reload = () =>
    action.run(async () => {
      setDone(await call<Reloaded>("umpire/reload", { game }));
      return [];
    });
  return (
    <Panel title="Reload the rules" onClose={onClose}>
      {preview.problems.length > 0 && <p>The game goes on with its own copy of the rules until this is put right.</p>}
      <Problems problems={[...preview.problems, ...(shown?.problems ?? []), ...action.problems]} />
      {!shown && preview.busy && <p class="empty">Reading the rules…</p>}
      {shown?.number === 0 && <p>The rules are just as the game has them, so there is nothing to reload.</p>}
      {shown && shown.number > 0 && (
        <>
          {shown.changes.length > 0 ? (
            <RuleChanges changes={shown.changes} />
          ) : (
            <p>The wording or the layout has changed, but no rule differs.</p>
          )}
          {shown.added.length > 0 && <p>The position gains: {shown.added.join(", ")}.</p>}
          {shown.dropped.length > 0 && <p>The position loses: {shown.dropped.join(", ")}.</p>}
          {done ? (
            <p class="notice" role="status">
              These rules hold from here on. It is command {done.number}, and can be undone.
            </p>
          ) : (
            <div class="row">
              <button type="button" class="primary" disabled={action.busy} onClick={reload}>
                Use these rules from here on
              </button>
              <span class="faint">
                What has happened stands.{screen.waiting && " The command that is waiting will be given up."}
              </span>
            </div>
          )}
        </>
      )}
    </Panel>
  );
}
