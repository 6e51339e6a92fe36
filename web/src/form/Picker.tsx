import { useEffect, useId, useMemo, useRef, useState } from "preact/hooks";
import type { Member } from "./values";

interface Props {
  id: string;
  members: Member[];
  /** What the box holds while nothing is being typed. */
  shown: string;
  placeholder?: string;
  /** Whether a whole group can be taken at once. The list then stays open for more. */
  several?: boolean;
  onPick: (names: string[]) => void;
}

interface Offer {
  text: string;
  names: string[];
  heading: boolean;
}

const mostOffers = 200;

const plain = (text: string) =>
  text
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();

/** The members that have every typed word in their name or their group's, under the headings of their groups. */
function offersFor(members: Member[], typed: string): Offer[] {
  const words = plain(typed).split(/\s+/);
  const groups = new Map<string, string[]>();
  for (const { name, group = "" } of members) {
    const text = plain(`${group} ${name}`);
    if (!words.every((word) => text.includes(word))) continue;
    if (!groups.has(group)) groups.set(group, []);
    groups.get(group)?.push(name);
  }
  return [...groups].flatMap(([group, names]) => [
    ...(group ? [{ text: group, names, heading: true }] : []),
    ...names.map((name) => ({ text: name, names: [name], heading: false })),
  ]);
}

/** A list that is narrowed by typing. What fits nothing is passed on as it was typed, for the rules to judge. */
export function Picker({ id, members, shown, placeholder, several = false, onPick }: Props) {
  const [open, setOpen] = useState(false);
  const [typed, setTyped] = useState<string>();
  const [moved, setMoved] = useState<Offer>();
  const listId = useId();
  const list = useRef<HTMLDivElement>(null);
  const all = useMemo(() => (open ? offersFor(members, typed ?? "") : []), [open, members, typed]);
  const offers = all.slice(0, mostOffers);
  const takeable = offers.filter((offer) => several || !offer.heading);
  const named = offers.filter((offer) => !offer.heading);
  const exact = named.find((offer) => plain(offer.text) === plain(typed ?? shown));
  const active = takeable.find((offer) => offer === moved) ?? exact ?? (typed ? named[0] : undefined);
  useEffect(() => {
    list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [active]);

  const settle = (names: string[] | undefined, stayOpen: boolean) => {
    if (names) onPick(names);
    setTyped(undefined);
    setOpen(stayOpen);
  };
  const asTyped = typed?.trim() ? [typed.trim()] : [];
  const onKeyDown = (event: KeyboardEvent) => {
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    if (step !== 0) {
      setOpen(true);
      setMoved(takeable[Math.max(0, (active ? takeable.indexOf(active) : -1) + step)] ?? active);
    } else if (open && event.key === "Enter" && (active || typed !== undefined)) {
      settle(active?.names ?? asTyped, several);
    } else if (open && event.key === "Escape") {
      settle(undefined, false);
    } else {
      return;
    }
    event.preventDefault();
  };
  const onBlur = () => {
    const sure = exact ?? (named.length === 1 && typed ? named[0] : undefined);
    settle(typed === undefined ? undefined : (sure?.names ?? asTyped), false);
  };

  return (
    <div class="picker">
      <input
        id={id}
        type="text"
        role="combobox"
        autocomplete="off"
        aria-autocomplete="list"
        aria-expanded={offers.length > 0}
        aria-controls={listId}
        aria-activedescendant={active && `${listId}-${offers.indexOf(active)}`}
        placeholder={placeholder}
        value={typed ?? shown}
        onFocus={(event) => event.currentTarget.select()}
        onClick={() => setOpen(true)}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          setOpen(true);
        }}
        onKeyDown={onKeyDown}
        onBlur={onBlur}
      />
      <div class="picker-popup" hidden={!open}>
        <div id={listId} ref={list} role="listbox" aria-label="Choices" hidden={offers.length === 0} tabIndex={-1}>
          {offers.map((offer, i) => (
            <div
              key={i}
              id={`${listId}-${i}`}
              role="option"
              tabIndex={-1}
              class={offer.heading ? "picker-group" : undefined}
              aria-selected={offer === active}
              aria-disabled={offer.heading && !several}
              onMouseDown={(event) => {
                event.preventDefault(); // the cursor stays in the box
                if (several || !offer.heading) settle(offer.names, several);
              }}
            >
              {offer.text}
              {offer.heading && several && <span> all {offer.names.length}</span>}
            </div>
          ))}
        </div>
        {offers.length === 0 && <p>{typed ? "Nothing in the list has that name." : "There are none to choose."}</p>}
        {all.length > offers.length && <p>There are more: type part of a name.</p>}
      </div>
    </div>
  );
}
