import { useState } from "preact/hooks";
import { call, type Diagnostic } from "../core/api";
import { download } from "../ui/download";
import { Help } from "../ui/Help";
import { Problems } from "../ui/Problems";
import { Panel } from "./Panel";
import type { ToolProps } from "./Tools";
import { useAction } from "./useAction";

interface Exported {
  name: string;
  /** In base 64. */
  data: string;
  carried: string[];
  problems: Diagnostic[];
}

const kinds = { xlsx: "Excel workbook (.xlsx)", csv: "Plain spreadsheet (.csv)", yaml: "Whole scenario (.yaml)" };

/** Downloads the armies as the game has left them. */
export function Survivors({ game, onClose }: ToolProps) {
  const [last, setLast] = useState<Exported>();
  const action = useAction();
  const save = (ending: string) =>
    action.run(async () => {
      setLast(undefined);
      const file = await call<Exported>("umpire/export", { game, ending });
      const bytes = Uint8Array.from(atob(file.data), (letter) => letter.charCodeAt(0));
      download(file.name, "application/octet-stream", bytes);
      setLast(file);
      return file.problems;
    });
  return (
    <Panel title="Survivors" onClose={onClose}>
      <p>
        Download the armies as this game has left them. To play on with them next week you need no file: start a game,
        and choose this one’s survivors as its armies. <Help page="campaign">About campaigns</Help>
      </p>
      <div class="row">
        {Object.entries(kinds).map(([ending, label]) => (
          <button key={ending} type="button" disabled={action.busy} onClick={() => save(ending)}>
            {label}
          </button>
        ))}
      </div>
      {last && (
        <p class="notice" role="status">
          {last.name} is among your downloads.
          {last.carried.length > 0 && ` Carried forward: ${last.carried.join(", ").replace(/[._]/g, " ")}.`}
        </p>
      )}
      <Problems problems={action.problems} />
    </Panel>
  );
}
