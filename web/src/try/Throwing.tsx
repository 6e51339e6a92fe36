import { useEffect, useState } from "preact/hooks";
import { call, type Diagnostic, problemsOf, type RulesRef } from "../core/api";
import { flushAll } from "../core/files";
import { Problems } from "../ui/Problems";
import { Prompt } from "../working/Prompt";
import type { Line, Question } from "../working/types";
import { Working } from "../working/Working";

/** See TrialRequest in internal/service/trial.go. */
export interface TrialRequest extends RulesRef {
  first: string[];
  what: string;
  args: string[];
  dice: string;
  ask_dice: boolean;
  ask_choices: boolean;
  seed: number;
}

interface Reply {
  text: string;
  rest: boolean;
}

interface Trial {
  first: Line[];
  lines: Line[];
  result: string;
  question?: Question;
  taken: number;
  problems: Diagnostic[];
}

const nothing: Trial = { first: [], lines: [], result: "", taken: 0, problems: [] };

/** One throw of a rule, with its prompts. Each new request needs a key of its own. */
export function Throwing({ request }: { request: TrialRequest }) {
  const [replies, setReplies] = useState<Reply[]>([]);
  const [trial, setTrial] = useState<Trial>();
  useEffect(() => {
    const job = new AbortController();
    const { signal } = job;
    flushAll()
      .then(() => call<Trial>("try/run", { ...request, replies }, { signal }))
      .then(setTrial, (error: unknown) => signal.aborted || setTrial({ ...nothing, problems: problemsOf(error) }));
    return () => job.abort();
  }, [replies]);
  if (!trial) return <p class="faint">Throwing…</p>;

  const { question, taken, lines, problems } = trial;
  const reply = (text: string, rest = false) => setReplies([...replies.slice(0, taken), { text, rest }]);
  const refused = problems.some((problem) => problem.severity === "refused");
  return (
    <>
      <div role="status">{trial.result && <p class="try-result">{trial.result}</p>}</div>
      {trial.first.length > 0 && (
        <details class="try-first">
          <summary>What was done first</summary>
          <Working lines={trial.first} />
        </details>
      )}
      <Working lines={lines} />
      {!question && !trial.result && lines.length + problems.length === 0 && (
        <p class="faint">It is done, and had nothing to say.</p>
      )}
      {question && (
        <Prompt key={taken} question={question} onReply={reply}>
          <Problems problems={problems} />
          <button type="button" class="quiet" onClick={() => reply("", true)}>
            {question.dice ? "Throw all the rest for me" : "Take the default from here on"}
          </button>
          {taken > 0 && (
            <button type="button" class="quiet" onClick={() => setReplies(replies.slice(0, taken - 1))}>
              Go back one
            </button>
          )}
        </Prompt>
      )}
      {!question && <Problems problems={problems} />}
      {refused && (
        <p class="faint">Each throw starts a fresh game. To get it as far as this rule needs, use First do.</p>
      )}
    </>
  );
}
