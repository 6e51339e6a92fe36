import { useState } from "preact/hooks";
import type { OddsRequest } from "../charts/useOdds";
import { useAnswer } from "../core/hooks";
import { Fields } from "../form/Fields";
import { argumentsOf, type Members, type RuleForm, type Values } from "../form/values";
import { allQuestions, anythingElse, formsOf, keyOf, type Menu } from "../try/menu";
import { Typed } from "../try/Options";
import { Weighing } from "../try/Weighing";
import { Problems } from "../ui/Problems";
import { Panel } from "./Panel";
import type { ToolProps } from "./Tools";

/** Weighs any rule or question from the position reached, which it leaves as it is. */
export function OddsFromHere({ game, screen, onClose }: ToolProps) {
  const { result: menu, problems } = useAnswer<Menu>("try/menu", { rules: game });
  const [key, setKey] = useState("");
  const forms = menu ? formsOf(menu).filter((form) => form.valued && form.titled) : [];
  const form = forms.find((form) => keyOf(form) === key) ?? forms[0];
  const options = (part: string) =>
    forms
      .filter((form) => form.part === part)
      .map((form) => (
        <option key={keyOf(form)} value={keyOf(form)}>
          {form.title}
        </option>
      ));
  return (
    <Panel title="Odds from here" wide onClose={onClose}>
      <Problems problems={problems} />
      {menu && form && (
        <>
          <div class="field">
            <label for="umpire-question">The odds of</label>
            <select id="umpire-question" value={keyOf(form)} onChange={(event) => setKey(event.currentTarget.value)}>
              {options("")}
              {[...new Set(forms.map((form) => form.part))].filter(Boolean).map((part) => (
                <optgroup key={part} label={part.replaceAll("_", " ")}>
                  {options(part)}
                </optgroup>
              ))}
            </select>
          </div>
          <Question key={keyOf(form)} game={game} position={screen.position} form={form} members={menu.members} />
        </>
      )}
    </Panel>
  );
}

function Question(props: { game: string; position: string; form: RuleForm; members: Members }) {
  const { game, position, form, members } = props;
  const [values, setValues] = useState<Values>(new Map());
  const [expression, setExpression] = useState("");
  const [request, setRequest] = useState<OddsRequest>();
  const what = form === anythingElse ? expression.trim() : form === allQuestions ? "" : form.name;
  const weigh = (event: Event) => {
    event.preventDefault();
    setRequest({ rules: game, scenario: "", what, args: argumentsOf(form.fields, values) });
  };
  return (
    <>
      <form class="stack" onSubmit={weigh}>
        {form === anythingElse && (
          <Typed label="What to weigh" example="2d6 + 1" value={expression} onChange={setExpression} />
        )}
        <Fields fields={form.fields} members={members} values={values} onChange={setValues} />
        <div class="row">
          <button type="submit" class="primary" disabled={form === anythingElse && what === ""}>
            Show the odds
          </button>
          <span class="faint">This changes nothing, and play can go on meanwhile.</span>
        </div>
      </form>
      {request && <Weighing key={position} request={request} title={form.title} />}
    </>
  );
}
