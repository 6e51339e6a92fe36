import { useState } from "preact/hooks";
import { type Diagnostic, problemsOf } from "../core/api";

export interface Action {
  busy: boolean;
  problems: Diagnostic[];
  /** Does some work, unless some is under way. What it throws, or returns, becomes the problems. */
  run: (work: () => Promise<Diagnostic[]>) => void;
}

/** The state of what a button sets going. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false, problems: [] });
  const run: Action["run"] = (work) => {
    if (state.busy) return;
    setState({ busy: true, problems: [] });
    work()
      .catch(problemsOf)
      .then((problems) => setState({ busy: false, problems }));
  };
  return { ...state, run };
}
