import { useEffect, useRef, useState } from "preact/hooks";
import type { OddsRequest } from "../charts/useOdds";
import type { RulesRef } from "../core/api";
import { Fields } from "../form/Fields";
import { argumentsOf, type RuleForm, type Values } from "../form/values";
import { SolveForm } from "../solve/SolveForm";
import { Solving } from "../solve/Solving";
import type { SolveRequest } from "../solve/types";
import { Help } from "../ui/Help";
import { allQuestions, anythingElse, type Menu } from "./menu";
import { CompareWith, FirstDo, type Manner, ThrowOptions, Typed } from "./Options";
import { askedArguments, Finer, plainAsking, Sweeps } from "./Sweeps";
import { Throwing, type TrialRequest } from "./Throwing";
import { Weighing } from "./Weighing";

interface Props {
  source: RulesRef;
  menu: Menu;
  form: RuleForm;
  manner: Manner;
  onChange: (manner: Manner) => void;
}

/** What was last asked for. The count tells one press of a button from the next. */
interface Shown {
  count: number;
  odds?: OddsRequest;
  trial?: TrialRequest;
  solve?: SolveRequest;
  /** Names the parts of the form that were filled in, but that the question has no use for. */
  leftOut?: string;
}

/** One rule's form, and what came of it. */
export function Bench({ source, form, ...options }: Props) {
  const { menu, manner } = options;
  const [values, setValues] = useState<Values>(new Map());
  const [expression, setExpression] = useState("");
  const [dice, setDice] = useState("");
  const [asking, setAsking] = useState(plainAsking);
  const isQuestion = form.kind === "question";
  const what = form === anythingElse ? expression.trim() : form === allQuestions ? "" : form.name;
  const blank = form === anythingElse && what === "";
  const first = manner.first.map((call) => call.trim()).filter(Boolean);

  /** What matters most is asked of the form as it stands, with nothing varied or compared. */
  const oddsRequest = (sensitivity = false): OddsRequest => {
    const asked = askedArguments(sensitivity ? { ...asking, sweeps: [] } : asking);
    const fields = form.fields.filter((field) => !asked.some((arg) => arg.startsWith(`${field.name}=`)));
    const args = [...argumentsOf(fields, values), ...asked];
    const { given, outcome } = asking;
    return { ...source, what, args, first, given, outcome, sensitivity, against: sensitivity ? "" : manner.against };
  };
  const [shown, setShown] = useState<Shown>(() => ({
    count: 0,
    odds: isQuestion ? oddsRequest() : undefined,
  }));
  const weigh = () => setShown({ count: shown.count + 1, odds: oddsRequest() });
  const weighChanges = () => {
    const leftOut = [asking.sweeps.length > 0 && "Vary", manner.against && "Compare with"].filter(Boolean).join(" or ");
    setShown({ count: shown.count + 1, odds: oddsRequest(true), leftOut });
  };
  const throwIt = () => {
    const trial = {
      ...source,
      what,
      first,
      args: argumentsOf(form.fields, values),
      dice: manner.dice === "typed" ? dice : "",
      ask_dice: manner.dice === "ask",
      ask_choices: manner.choices === "ask",
      seed: Math.floor(Math.random() * 2 ** 32),
    };
    setShown({ count: shown.count + 1, trial });
  };
  const outcome = useRef<HTMLElement>(null);
  useEffect(() => {
    // On a short screen it would be out of sight, and the button would seem to have done nothing.
    if (shown.count > 0) outcome.current?.scrollIntoView({ block: "nearest" });
  }, [shown]);
  const submitting = (act: () => void) => (event: Event) => {
    event.preventDefault();
    if (!blank) act();
  };

  return (
    <div class="stack">
      <section class="card stack" aria-label="The rule">
        <div>
          <h2>{form.title}</h2>
          {form.help && <p class="try-help">{form.help}</p>}
        </div>
        <form class="stack" onSubmit={submitting(isQuestion || shown.odds ? weigh : throwIt)}>
          {form === anythingElse && (
            <Typed label="What to try" example="2d6 + 1" value={expression} onChange={setExpression} />
          )}
          <Fields fields={form.fields} members={menu.members} values={values} onChange={setValues} />
          <FirstDo {...options} />
          <button type="submit" hidden />
        </form>
        <div class="try-ways">
          {!isQuestion && (
            <form onSubmit={submitting(throwIt)}>
              <ThrowOptions {...options} />
              {manner.dice === "typed" && (
                <Typed label="Each die, in order" example="62, 5, 3" value={dice} onChange={setDice} />
              )}
              <button type="submit" class="primary" disabled={blank}>
                Throw
              </button>
            </form>
          )}
          {form.valued && (
            <form onSubmit={submitting(weigh)}>
              <Sweeps {...{ menu, form, asking }} onAsk={setAsking} />
              <CompareWith {...options} />
              <Finer {...{ form, asking }} onAsk={setAsking} />
              <div class="row">
                <button type="submit" class="primary" disabled={blank}>
                  Show the odds
                </button>
                <button type="button" disabled={blank} onClick={weighChanges}>
                  What matters most?
                </button>
              </div>
            </form>
          )}
          {form.valued && form !== allQuestions && (
            <SolveForm
              subject={{ ...source, what, first, args: argumentsOf(form.fields, values) }}
              rule={form === anythingElse ? "" : form.name}
              onSolve={(solve) => setShown({ count: shown.count + 1, solve })}
            />
          )}
        </div>
      </section>
      <section class="card try-outcome" ref={outcome} aria-label="What came of it">
        {shown.trial && <Throwing key={shown.count} request={shown.trial} />}
        {shown.leftOut && (
          <p class="try-left-out">
            This is for the values in the form alone: what matters most takes no notice of{" "}
            <strong>{shown.leftOut}</strong>.
          </p>
        )}
        {shown.odds && <Weighing key={shown.count} request={shown.odds} title={form.title} />}
        {shown.solve && <Solving key={shown.count} request={shown.solve} title={form.title} />}
        {!shown.trial && !shown.odds && !shown.solve && (
          <p class="empty">
            Throw to see the working{form.valued && ", or show the odds to see every outcome"}. Nothing here changes
            your files.
            <br />
            <Help page="workbench" heading="try-it">
              How this works
            </Help>
          </p>
        )}
      </section>
    </div>
  );
}
