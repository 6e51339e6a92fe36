import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import type { Screen } from "../game/types";
import { Handouts } from "./Handouts";
import { OddsFromHere } from "./OddsFromHere";
import { PositionPanel } from "./Position";
import { Reload } from "./Reload";
import { SharePanel } from "./Share";
import { Survivors } from "./Survivors";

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
  return (
    <>
      {Object.keys(tools).map((name) => (
        <button key={name} type="button" onClick={() => setOpen(name)}>
          {name}
        </button>
      ))}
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
