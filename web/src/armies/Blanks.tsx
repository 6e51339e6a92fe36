import { useId, useState } from "preact/hooks";
import { Picker } from "../form/Picker";
import type { Desk } from "./desk";
import type { Blank } from "./types";

/** The scenario's settings, and its inputs that are not lists of records. */
export function Blanks({ desk, blanks }: { desk: Desk; blanks: Blank[] }) {
  const headingOf = ({ setting, part }: Blank) => (setting ? `Settings${part && ` of ${part}`}` : "This game");
  const headings = new Set(["This game", ...blanks.map(headingOf)]);
  return (
    <div class="stack">
      <p class="faint">A value given here is for this scenario alone. Leave one empty to have the rules' own.</p>
      {[...headings].map((heading) => (
        <section key={heading} class="card">
          <h2>{heading}</h2>
          <div class="blanks">
            {blanks
              .filter((blank) => headingOf(blank) === heading)
              .map((blank) => (
                <BlankField key={blank.key} desk={desk} blank={blank} />
              ))}
          </div>
        </section>
      ))}
    </div>
  );
}

function BlankField({ desk, blank }: { desk: Desk; blank: Blank }) {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const fill = (text: string) => {
    if (text.trim() !== blank.text) desk.add({ blank: { key: blank.key, text: text.trim() } });
    setTyped(undefined);
  };
  const placeholder = blank.required ? "needed" : blank.default;
  return (
    <div class="field">
      <label for={id}>
        {blank.heading} {!blank.setting && blank.part && <span class="badge">{blank.part}</span>}
      </label>
      {blank.options && !blank.several ? (
        <Picker
          id={id}
          members={blank.options.map((name) => ({ name }))}
          shown={blank.text}
          placeholder={placeholder}
          onPick={([name = ""]) => fill(name)}
        />
      ) : (
        <input
          id={id}
          autocomplete="off"
          aria-invalid={blank.marks.some(({ severity }) => severity === "error")}
          placeholder={placeholder}
          value={typed ?? blank.text}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onChange={(event) => fill(event.currentTarget.value)}
        />
      )}
      <small class="faint">{blank.help}</small>
      {blank.marks.map(({ severity, message, hint }) => (
        <p key={message} class={`notice ${severity}`} role="alert">
          <strong>{message}</strong> <span class="hint">{hint}</span>
        </p>
      ))}
    </div>
  );
}
