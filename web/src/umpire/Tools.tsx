import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../core/api";
import type { Screen } from "../game/types";
import { Handouts } from "./Handouts";
import { OddsFromHere } from "./OddsFromHere";
import { PositionPanel } from "./Position";
import { Reload } from "./Reload";
import { SharePanel } from "./Share";
import { Survivors } from "./Survivors";
import type { Sharing } from "./types";

export interface ToolProps {
  game: string;
  screen: Screen;
  onClose: () => void;
}

const tools: Record<string, ComponentType<ToolProps>> = {
  "Correct a value": PositionPanel,
  "Odds from here": OddsFromHere,
  "Hand-outs": Handouts,
  Survivors: Survivors,
  "Reload the rules": Reload,
  "Share with phones": SharePanel,
};

/** What only the umpire may do. */
export function Tools({ game, screen }: Omit<ToolProps, "onClose">) {
  const [open, setOpen] = useState("");
  const Tool = tools[open];
  const shared = useShared(game, open);
  return (
    <>
      {Object.keys(tools).map((name) => (
        <button key={name} type="button" onClick={() => setOpen(name)}>
          {name}
        </button>
      ))}
      <span role="status">{shared && <span class="badge">Phones can join this game</span>}</span>
      {screen.rules_changed.length > 0 && (
        <p class="notice warning umpire-changed" role="status">
          The rules have been edited ({screen.rules_changed.join(", ")}). This game still uses its own copy.{" "}
          <button type="button" onClick={() => setOpen("Reload the rules")}>
            See what differs
          </button>
        </p>
      )}
      {Tool && <Tool game={game} screen={screen} onClose={() => setOpen("")} />}
    </>
  );
}

/** Whether a game is shared. That is asked again as each tool opens or closes, since one of them changes it. */
function useShared(game: string, tool: string): boolean {
  const [shared, setShared] = useState(false);
  useEffect(() => {
    const job = new AbortController();
    call<Sharing>("share/show", {}, job).then(
      (sharing) => setShared(sharing.game === game),
      () => {}, // the game's own screen says when the program is out of reach
    );
    return () => job.abort();
  }, [game, tool]);
  return shared;
}
