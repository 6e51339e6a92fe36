import { useEffect, useRef, useState } from "preact/hooks";
import { umpire } from "../game/types";
import { gameName } from "../home/Games";
import { Help } from "../ui/Help";
import { SharePanel } from "./Share";
import type { Cover } from "./types";

const inWords = (seat: string) => (seat === umpire ? "the umpire" : seat);

interface Props {
  game: string;
  cover: Cover;
  /** Who has just had the screen, if anyone has. */
  from?: string;
  /** Whom the game waits for, if it does. It is "" where that is a secret. */
  awaited?: string;
  onSit: (seat: string) => void;
}

/** Stands between one seat and the next, and shows only what everyone may know. */
export function Curtain({ game, cover, from, awaited, onSit }: Props) {
  const [sharing, setSharing] = useState(false);
  const heading = useRef<HTMLHeadingElement>(null);
  // The focus is on no button, and a double click takes none, so that a stray press cannot lift the curtain.
  useEffect(() => heading.current?.focus(), []);
  const choice = (seat: string, label: string, about: string) => (
    <button
      key={seat}
      type="button"
      class={awaited && awaited === seat ? "primary" : ""}
      onClick={(event) => event.detail <= 1 && onSit(seat)}
    >
      <strong>{label}</strong> <small>{cover.secrets && about}</small>
    </button>
  );
  return (
    <section class="card stack umpire-curtain">
      <p class="faint">{[gameName(game), cover.title, cover.scenario].filter(Boolean).join(" · ")}</p>
      <h1 ref={heading} tabIndex={-1}>
        {awaited ? `Hand over to ${inWords(awaited)}` : from === undefined ? "Who has the screen?" : "Hand over"}
      </h1>
      {awaited !== undefined && (
        <p>The game waits for an answer from {awaited ? inWords(awaited) : `someone other than ${from || "you"}`}.</p>
      )}
      {cover.secrets && <p>This game has secrets, so choose your seat when nobody else can see.</p>}
      <div class="umpire-seats">{cover.sides.map((side) => choice(side, side, "Sees this side’s secrets"))}</div>
      <div class="umpire-seats">
        {choice(umpire, "Umpire", "Sees every secret")}
        {choice("", "Everyone", "Watches only what is public")}
      </div>
      <div class="row">
        <button type="button" onClick={() => setSharing(true)}>
          Share with phones
        </button>
        <Help page="game-night">How to run a game night</Help>
      </div>
      {sharing && <SharePanel game={game} onClose={() => setSharing(false)} />}
    </section>
  );
}
