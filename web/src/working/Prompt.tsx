import "./working.css";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Question } from "./types";

interface Props {
  question: Question;
  /** An empty reply takes the default, or has the dice thrown. */
  onReply: (text: string) => void;
  /** Anything to go at its foot, such as more buttons. */
  children?: ComponentChildren;
}

/** A choice or a throw that the rules wait for. Give each a key of its own, so that it starts afresh. */
export function Prompt({ question, onReply, children }: Props) {
  const box = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    // On a touch screen, the cursor would bring up a keyboard over the pad.
    const first = matchMedia("(pointer: coarse)").matches ? ".primary" : "input, select, .primary";
    box.current?.querySelector<HTMLElement>(first)?.focus({ preventScroll: true });
    box.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const whose = question.by ? `${question.by} decides${question.secret ? ", in secret" : ""}` : question.secret;
  return (
    <fieldset class="prompt" ref={box}>
      <legend>{question.dice ? `Throw ${question.text}` : question.text}</legend>
      {whose && <p class="working-audience">{whose}</p>}
      {question.dice ? <Throw {...{ question, onReply }} /> : <Choice {...{ question, onReply }} />}
      {children}
    </fieldset>
  );
}

const mostButtons = 30;

function Choice({ question, onReply }: Props) {
  const { options = [], default: usual } = question;
  const [chosen, setChosen] = useState(usual ?? options[0] ?? "");
  const asUsual = !usual && (
    <button type="button" class="primary" onClick={() => onReply("")}>
      Take the default
    </button>
  );
  if (options.length > mostButtons) {
    return (
      <div class="prompt-keys">
        <select aria-label="Your choice" value={chosen} onChange={(event) => setChosen(event.currentTarget.value)}>
          {options.map((option) => (
            <option key={option} value={option}>
              {option === usual ? `${option} (default)` : option}
            </option>
          ))}
        </select>
        <button type="button" class={usual && "primary"} onClick={() => onReply(chosen)}>
          Choose
        </button>
        {asUsual}
      </div>
    );
  }
  return (
    <div class="prompt-keys">
      {options.map((option) => (
        <button key={option} type="button" class={option === usual ? "primary" : ""} onClick={() => onReply(option)}>
          {option}
          {option === usual && <small> default</small>}
        </button>
      ))}
      {asUsual}
    </div>
  );
}

const counting = (length: number, name: (i: number) => string) => Array.from({ length }, (_, i) => name(i));

/** How long the pad ignores taps once its keys have changed, lest a double tap give both digits. */
const doubleTap = 400;

function Throw({ question, onReply }: Props) {
  const { dice = 1, sides = 0 } = question;
  const [typed, setTyped] = useState("");
  const [tens, setTens] = useState<string>();
  const [held, setHeld] = useState(false);
  const id = useId();
  const add = (face: string) => {
    const faces = [...typed.split(question.faces ? "," : /[\s,]+/), face].map((f) => f.trim()).filter(Boolean);
    const done = faces.length >= dice;
    setTyped(done ? "" : faces.join(", "));
    if (done) onReply(faces.join(", "));
  };
  // A d100 is thrown as two dice, and is given likewise.
  const addDigit = (key: string) => {
    setTens(tens === undefined ? key : undefined);
    setHeld(true);
    setTimeout(() => setHeld(false), doubleTap);
    if (tens !== undefined) add(String(Number(tens) + Number(key) || 100));
  };
  const digits = counting(10, (i) => (tens === undefined ? `${i}0` : `${i}`));
  const faces = question.faces ?? counting(sides <= mostButtons ? sides : 0, (i) => String(i + 1));
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    onReply(typed);
  };
  return (
    <>
      {sides === 100 && <p class="faint">{tens === undefined ? "The tens die:" : `${tens}, and the units die:`}</p>}
      {dice > 1 && <p class="faint">Give each of the {dice} dice.</p>}
      <div class={`prompt-keys pad${sides === 6 ? " of-six" : ""}${held ? " prompt-held" : ""}`}>
        {(sides === 100 ? digits : faces).map((face, i) => (
          <button key={i} type="button" onClick={() => (sides === 100 ? addDigit(face) : add(face))}>
            {face}
          </button>
        ))}
      </div>
      <div class="prompt-keys">
        <label for={id}>Or type</label>
        <input
          id={id}
          type="text"
          autocomplete="off"
          inputMode={sides > 0 && dice === 1 ? "numeric" : "text"}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <button type="button" disabled={typed.trim() === ""} onClick={() => onReply(typed)}>
          Enter
        </button>
        <button type="button" class="primary" onClick={() => onReply("")}>
          Throw for me
        </button>
        {tens !== undefined && (
          <button type="button" onClick={() => setTens(undefined)}>
            Change the tens
          </button>
        )}
      </div>
    </>
  );
}
