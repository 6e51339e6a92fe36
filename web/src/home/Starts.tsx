// The ways to start that need no more than a choice of rules.
import { useState } from "preact/hooks";
import { Help } from "../ui/Help";
import { NewRules } from "./NewRules";
import type { Summary } from "./types";

/** With an army, the variant reads that spreadsheet. */
export function NewVariant({ all, first, army }: { all: Summary[]; first: string; army: string }) {
  const [base, setBase] = useState(first);
  const chosen = all.find((rules) => rules.name === base);
  return (
    <NewRules
      heading={army ? `Use ${army} as your armies` : "Make a variant"}
      like="Crimea 1854"
      makings={base ? { from: [base], army } : undefined}
      tab={army ? "armies" : "sheet"}
      verb="Make it"
    >
      <label class="field">
        Based on
        <select aria-label="Based on" value={base} onChange={(e) => setBase(e.currentTarget.value)}>
          {!chosen && <option value={base}>{base || "Choose some rules"}</option>}
          {all.map((rules) => (
            <option key={rules.name} value={rules.name}>
              {rules.title}
            </option>
          ))}
        </select>
      </label>
      <p class="faint">
        Your variant starts just like these rules, and keeps only what you change. The original stays as it is.
      </p>
    </NewRules>
  );
}

export function NewCombination({ all }: { all: Summary[] }) {
  const [from, setFrom] = useState<string[]>([]);
  const toggle = (name: string) =>
    setFrom((old) => (old.includes(name) ? old.filter((n) => n !== name) : [...old, name]));
  return (
    <NewRules
      heading="Combine rulesets"
      like="Tuesday night"
      makings={from.length > 1 ? { from } : undefined}
      tab="sheet"
      verb="Combine them"
    >
      <fieldset class="home-parts">
        <legend>Tick two or more, in the order that you play them</legend>
        {all.map(({ name, title }) => (
          <label key={name}>
            <input type="checkbox" checked={from.includes(name)} onChange={() => toggle(name)} /> {title}{" "}
            {from.includes(name) && <span class="badge">{from.indexOf(name) + 1}</span>}
          </label>
        ))}
      </fieldset>
      <p class="faint">
        Each starts with its own sample armies.{" "}
        <Help page="language" heading="one-army-for-every-part">
          One army for them all
        </Help>
      </p>
    </NewRules>
  );
}

export function NewBlank() {
  return (
    <NewRules heading="Start from a blank file" like="Skirmish" makings={{}} tab="text" verb="Make it">
      <p class="faint">
        You write the rules as text, with help as you type. <Help page="tutorial">The tutorial shows how</Help>
      </p>
    </NewRules>
  );
}
