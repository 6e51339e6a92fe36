import { useState } from "preact/hooks";
import { umpire } from "../game/types";
import { PrintTab } from "../print/PrintTab";
import { Panel } from "./Panel";
import type { ToolProps } from "./Tools";

/** Pages to print from the position reached, each with only what one seat may see. */
export function Handouts({ game, screen, onClose }: ToolProps) {
  const [seat, setSeat] = useState("");
  return (
    <Panel title="Hand-outs" wide onClose={onClose}>
      <div class="row">
        <label for="umpire-reader">For</label>
        <select id="umpire-reader" value={seat} onChange={(event) => setSeat(event.currentTarget.value)}>
          <option value="">Everyone</option>
          {screen.sides.map((side) => (
            <option key={side}>{side}</option>
          ))}
          <option value={umpire}>The umpire</option>
        </select>
        {screen.secrets && <span class="faint">A page has only what its reader may know.</span>}
      </div>
      <PrintTab key={screen.position} rules={game} scenario="" seat={seat} />
    </Panel>
  );
}
