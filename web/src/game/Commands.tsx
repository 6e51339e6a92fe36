import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Fields } from "../form/Fields";
import { argumentsOf, type Members, type Values } from "../form/values";
import { Problems } from "../ui/Problems";
import { useRemembered } from "./hooks";
import type { Play } from "./play";
import type { Offer, Screen } from "./types";
import { labelOf } from "./words";

/** The commands that a seat may give, or the form of the one that it has chosen. */
export function Commands({ screen: { offers, members }, play }: { screen: Screen; play: Play }) {
  const chosen = offers.find((offer) => offer.name === play.chosen);
  const parts = [...new Set(offers.map((offer) => offer.part))];
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    // As a form closes, the keyboard goes back to its button.
    const button = `button[name="${CSS.escape(play.chosen)}"]`;
    return () => {
      if (document.activeElement !== document.body) return;
      box.current?.querySelector<HTMLElement>(button)?.focus({ preventScroll: true });
    };
  }, [play.chosen]);
  return (
    <section class="card stack" aria-label="Commands" ref={box}>
      <div class="game-bar">
        <h2>{chosen?.title ?? "Commands"}</h2>
        <label class="game-switch">
          <input type="checkbox" checked={play.realDice} onChange={(e) => play.setRealDice(e.currentTarget.checked)} />
          Real dice
        </label>
      </div>
      {chosen ? (
        <Form key={chosen.name} offer={chosen} members={members} play={play} />
      ) : (
        <>
          <Refusals play={play} />
          {parts.map((part) => (
            <Part key={part} name={part}>
              <div class="game-commands">
                {greyedLast(offers)
                  .filter((offer) => offer.part === part)
                  .map((offer) => (
                    <Command key={offer.name} offer={offer} play={play} />
                  ))}
              </div>
            </Part>
          ))}
        </>
      )}
    </section>
  );
}

const greyedLast = (offers: Offer[]) => [...offers.filter((o) => !o.refused), ...offers.filter((o) => o.refused)];

/** A part of the game that is over can be folded away, and stays so. */
function Part({ name, children }: { name: string; children: ComponentChildren }) {
  const [folded, setFolded] = useRemembered(`folded part ${name}`, "sessionStorage");
  if (name === "") return <>{children}</>;
  return (
    <details class="game-part" open={!folded} onToggle={(event) => setFolded(event.currentTarget.open ? "" : "yes")}>
      <summary>{labelOf(name)}</summary>
      {children}
    </details>
  );
}

function Command({ offer, play }: { offer: Offer; play: Play }) {
  const asks = offer.fields.length > 0;
  return (
    <button
      type="button"
      name={offer.name}
      title={offer.help}
      disabled={offer.refused !== ""}
      onClick={() => (asks ? play.choose(offer.name) : play.order(offer, []))}
    >
      {offer.title}
      {offer.refused ? <small> {offer.refused}</small> : asks && "…"}
    </button>
  );
}

function Form({ offer, members, play }: { offer: Offer; members: Members; play: Play }) {
  const { fields } = offer;
  const [values, setValues] = useState<Values>(new Map());
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    form.current?.parentElement?.scrollIntoView({ block: "nearest" });
    // On a touch screen, the cursor would bring up a keyboard over the form.
    if (!matchMedia("(pointer: coarse)").matches) form.current?.querySelector<HTMLElement>("input, select")?.focus();
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    play.order(offer, argumentsOf(fields, values));
  };
  return (
    <form class="stack" ref={form} onSubmit={submit}>
      {offer.help && <p class="faint">{offer.help}</p>}
      <Fields fields={fields} members={members} values={values} onChange={setValues} />
      {offer.refused && <p class="notice refused">{offer.refused}</p>}
      <Refusals play={play} />
      <div class="row game-actions">
        <button type="submit" class="primary" disabled={offer.refused !== ""}>
          Do it
        </button>
        <button type="button" onClick={() => play.choose("")}>
          Cancel
        </button>
      </div>
    </form>
  );
}

/** Why the last thing that was tried came to nothing. It is brought into sight, or the tap would seem unheard. */
export function Refusals({ play: { problems } }: { play: Play }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.scrollIntoView({ block: "nearest" }), [problems[0]?.message]);
  if (problems.length === 0) return null;
  return (
    <div ref={box}>
      <Problems problems={problems} />
    </div>
  );
}
