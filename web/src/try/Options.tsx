import { type ComponentChildren, Fragment } from "preact";
import { useId } from "preact/hooks";
import type { RuleForm } from "../form/values";
import type { Menu } from "./menu";

/** How rules are tried. These stay as they are from one rule to the next. */
export interface Manner {
  first: string[];
  dice: string;
  choices: string;
  against: string;
}

export const usualManner: Manner = { first: [], dice: "", choices: "", against: "" };

interface Props {
  menu: Menu;
  manner: Manner;
  onChange: (manner: Manner) => void;
}

export function List(props: {
  label: string;
  value: string;
  onChange: (value: string) => void;
  children: ComponentChildren;
}) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select id={id} value={props.value} onChange={(event) => props.onChange(event.currentTarget.value)}>
        {props.children}
      </select>
    </div>
  );
}

export function Typed(props: { label: string; value: string; example: string; onChange: (value: string) => void }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <input
        id={id}
        type="text"
        autocomplete="off"
        spellcheck={false}
        placeholder={`such as ${props.example}`}
        value={props.value}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </div>
  );
}

/** Starts a call that is typed, and not chosen from the list. */
const toBeTyped = " ";

/** The calls to make before a rule is tried. There is always room for one more. */
export function FirstDo({ menu, manner, onChange }: Props) {
  const ready = (form: RuleForm) => form.kind === "procedure" && form.titled && form.fields.every((f) => f.optional);
  const commands = menu.forms.filter(ready);
  const calls = [...manner.first, ""];
  const change = (at: number, call: string) =>
    onChange({ ...manner, first: calls.map((old, i) => (i === at ? call : old)).filter(Boolean) });
  return (
    <div class="try-calls">
      {calls.map((call, i) => (
        <Fragment key={i}>
          <List
            label={i === 0 ? "First do" : "Then"}
            value={call.startsWith(toBeTyped) ? toBeTyped : call}
            onChange={(chosen) => change(i, chosen)}
          >
            <option value="">Nothing</option>
            {menu.opening && <option value={menu.opening}>Start the game</option>}
            {commands.map((form) => (
              <option key={form.name} value={form.name}>
                {form.part ? `${form.part}: ${form.title}` : form.title}
              </option>
            ))}
            <option value={toBeTyped}>Something else…</option>
          </List>
          {call.startsWith(toBeTyped) && (
            <Typed
              label="What to do"
              example={'deploy("French")'}
              value={call.slice(toBeTyped.length)}
              onChange={(typed) => change(i, toBeTyped + typed)}
            />
          )}
        </Fragment>
      ))}
    </div>
  );
}

export function ThrowOptions({ manner, onChange }: Props) {
  return (
    <div class="try-pair">
      <List label="Dice" value={manner.dice} onChange={(dice) => onChange({ ...manner, dice })}>
        <option value="">Thrown for me</option>
        <option value="ask">Mine, one by one</option>
        <option value="typed">Mine, in a list</option>
      </List>
      <List label="Choices" value={manner.choices} onChange={(choices) => onChange({ ...manner, choices })}>
        <option value="">Take the defaults</option>
        <option value="ask">Ask me</option>
      </List>
    </div>
  );
}

export function CompareWith({ menu, manner, onChange }: Props) {
  return (
    <div class="try-pair">
      <List label="Compare with" value={manner.against} onChange={(against) => onChange({ ...manner, against })}>
        <option value="">Nothing</option>
        {menu.base && <option value={menu.base}>{`${menu.base} (its base)`}</option>}
        {menu.others.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </List>
    </div>
  );
}
