import { useEffect, useState } from "preact/hooks";
import { Chart } from "../charts/Chart";
import type { ChartData } from "../charts/types";
import { call, type Diagnostic, problemsOf } from "../core/api";
import { isBuiltin } from "../core/route";
import { Help } from "../ui/Help";
import { Problems } from "../ui/Problems";
import type { Desk } from "./desk";

interface Answer {
  question: string;
  chart?: ChartData;
  problems?: Diagnostic[];
  /** That of the sheet which it is for. */
  digest?: string;
}

/** The rules' questions, before and after. An old answer stays until its new one comes, so that nothing jumps. */
export function SheetOdds({ desk, digest }: { desk: Desk; digest: string }) {
  const [answers, setAnswers] = useState<Answer[]>([]);
  const [job, setJob] = useState<{ state: "busy" | "stopped" | "done"; problems?: Diagnostic[] }>({ state: "busy" });
  const edited = desk.edited.value;
  const stopped = job.state === "stopped";
  useEffect(() => setJob({ state: "busy" }), [digest]);
  useEffect(() => {
    if (stopped) return;
    const running = new AbortController();
    const { signal } = running;
    const onProgress = (answer: Answer) =>
      setAnswers((old) => [...new Map([...old, { ...answer, digest }].map((a) => [a.question, a])).values()]);
    call<string[], Answer>("sheet/odds", { ...desk.draft, edited }, { signal, onProgress }).then(
      (asked) => {
        setAnswers((old) => asked.flatMap((question) => old.find((a) => a.question === question) ?? []));
        setJob({ state: "done" });
      },
      (error: unknown) => signal.aborted || setJob({ state: "done", problems: problemsOf(error) }),
    );
    return () => running.abort();
  }, [desk, digest, edited, stopped]);

  const changed = answers.filter((answer) => answer.chart?.changed);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it is scrolled by keyboard
    <aside class="card sheet-odds" aria-label="The odds" aria-busy={job.state === "busy"} tabIndex={0}>
      <div class="row sheet-odds-head">
        <h2>{isBuiltin(desk.ref.rules) ? "The odds" : "Before and after"}</h2>
        {job.state !== "done" && (
          <button type="button" class="quiet" onClick={() => setJob({ state: stopped ? "busy" : "stopped" })}>
            {stopped ? "Stopped. Start again" : "Working… Stop"}
          </button>
        )}
      </div>
      <Problems problems={job.problems ?? []} />
      {[...changed, ...answers.filter((answer) => !changed.includes(answer))].map((answer) => (
        <div key={answer.question} class={answer.digest === digest ? "sheet-answer" : "sheet-answer stale"}>
          {answer.chart && <Chart chart={answer.chart} />}
          <Problems problems={answer.problems ?? []} />
        </div>
      ))}
      {job.state === "done" && answers.length === 0 && !job.problems && (
        <p class="empty">
          These rules have nothing to weigh yet. <Help page="odds">Give them a question</Help>
        </p>
      )}
    </aside>
  );
}
