// The smaller pieces of a seat's screen.
import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import type { Line } from "../working/types";
import { Working } from "../working/Working";
import { Entry, isShown, titled } from "./Entry";
import { useBroughtIntoSight } from "./hooks";
import type { Play } from "./play";
import type { Screen } from "./types";

/** The newest entry, for a screen that has no room for the log beside the commands. */
export function Latest({ screen }: { screen: Screen }) {
  const entry = screen.log.at(-1);
  const box = useBroughtIntoSight(entry?.number);
  if (!entry) return screen.offers.length > 0 ? null : <p class="empty">Nothing has happened yet.</p>;
  return (
    <section class="card" ref={box} aria-label="The latest" aria-live="polite">
      <Entry key={entry.number} entry={entry} />
    </section>
  );
}

export function Seen({ lines, onClose }: { lines: Line[]; onClose: () => void }) {
  const box = useBroughtIntoSight(lines);
  return (
    <section class="card" ref={box} aria-label="What you asked to see">
      <div class="game-bar">
        <span class="faint">{lines.length > 0 ? "This changed nothing." : "There was nothing to show or change."}</span>
        <button type="button" onClick={onClose}>
          Dismiss
        </button>
      </div>
      <Working lines={lines} />
    </section>
  );
}

/** The latest tables and grids, each with what was said after it. The story that led up to them is in the log. */
export function Standing({ screen }: { screen: Screen }) {
  const { standing } = screen;
  const lines: Line[] = [];
  for (const [i, line] of standing.entries()) {
    const before = standing[i - 1];
    const follows = before !== undefined && before === lines.at(-1) && before.secret === line.secret;
    if (isShown(line) || follows) lines.push(line);
  }
  return (
    <section class="card" aria-label="Where the game stands">
      <h2>Where the game stands</h2>
      {lines.length === 0 && (
        <p class="faint">
          No move has shown a table or a map yet. The log has all that has happened.
          {screen.offers.length > 0 &&
            " To see how the armies stand, choose a command that lists them: looking changes nothing."}
        </p>
      )}
      <Working lines={lines} />
    </section>
  );
}

/** It asks first, about the screen as it was then, so that a command played meanwhile is not the one to go. */
export function Undo({ screen, play }: { screen: Screen; play: Play }) {
  const [about, setAbout] = useState<Screen>();
  const close = () => setAbout(undefined);
  const undo = (position: string) => {
    play.undo(position);
    close();
  };
  return (
    <div>
      <button type="button" class="quiet" onClick={() => setAbout(screen)}>
        Undo the last command
      </button>
      {about && (
        <Dialog title="Undo this command?" onClose={close}>
          <p>{about.log.slice(-1).map((entry) => titled(entry).title)}</p>
          <div class="row game-actions">
            <button type="button" class="primary" onClick={() => undo(about.position)}>
              Undo it
            </button>
            <button type="button" onClick={close}>
              Keep it
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
