import "./solve.css";
import { useId, useState } from "preact/hooks";
import { useAnswer } from "../core/hooks";
import type { Choosers, SolveRequest, Subject } from "./types";

interface Props {
  subject: Subject;
  /** The rule or question, or "" if the choices might be anywhere. */
  rule: string;
  onSolve: (request: SolveRequest) => void;
}

/** Asks whose best play is wanted, and to what end. It shows nothing where there is no choice to make. */
export function SolveForm({ subject, rule, onSolve }: Props) {
  const { rules, scenario, first } = subject;
  const asked = { rules, scenario, rule: first.length > 0 ? "" : rule };
  const { result: choosers } = useAnswer<Choosers>("solve/choosers", asked);
  const [picked, setPicked] = useState("");
  const [aim, setAim] = useState("high");
  const [against, setAgainst] = useState("best");
  const id = useId();
  if (!choosers?.any) return null;
  const { sides, unlisted } = choosers;
  const contested = unlisted || sides.length > 1;
  const side = unlisted || sides.includes(picked) ? picked : (sides[0] ?? "");
  const submit = (event: Event) => {
    event.preventDefault();
    onSolve({
      ...subject,
      side: contested ? side.trim() : "",
      min: aim === "low",
      against_defaults: contested && against === "defaults",
      open: false,
    });
  };
  return (
    <form class="solve-form" onSubmit={submit}>
      <div class="try-calls">
        {contested && (
          <div class="field">
            <label for={`${id}side`}>Play for</label>
            {unlisted ? (
              <input
                id={`${id}side`}
                type="text"
                placeholder="a side's name"
                value={side}
                onInput={(event) => setPicked(event.currentTarget.value)}
              />
            ) : (
              <select id={`${id}side`} value={side} onChange={(event) => setPicked(event.currentTarget.value)}>
                {sides.map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            )}
          </div>
        )}
        <div class="field">
          <label for={`${id}aim`}>Aim for</label>
          <select id={`${id}aim`} value={aim} onChange={(event) => setAim(event.currentTarget.value)}>
            <option value="high">High, or yes</option>
            <option value="low">Low, or no</option>
          </select>
        </div>
        {contested && (
          <div class="field">
            <label for={`${id}against`}>Against</label>
            <select id={`${id}against`} value={against} onChange={(event) => setAgainst(event.currentTarget.value)}>
              <option value="best">Their best play</option>
              <option value="defaults">Their defaults</option>
            </select>
          </div>
        )}
      </div>
      <button type="submit" class="primary" disabled={subject.what === ""}>
        Best play
      </button>
    </form>
  );
}
