import { Prompt } from "../working/Prompt";
import { Working } from "../working/Working";
import { Refusals } from "./Commands";
import { titled } from "./Entry";
import { useBroughtIntoSight } from "./hooks";
import type { Play } from "./play";
import type { Screen, Waiting } from "./types";
import { waitingFor } from "./words";

/** Whether the game waits for this seat itself. The umpire is also shown the prompts of others. */
export function isAsked({ waiting, umpire, seat }: Screen): boolean {
  return waiting?.prompt !== undefined && (!umpire || waiting.whom === seat);
}

/** The command that waits for a choice or a throw, with its prompt if this seat may answer. */
export function UnderWay({ waiting, asked, play }: { waiting: Waiting; asked: boolean; play: Play }) {
  const { title, lines } = titled(waiting);
  const box = useBroughtIntoSight(waiting.id);
  return (
    <section ref={box} class={`card game-under-way${asked ? " asked" : ""}`} aria-label="Under way">
      <h2 aria-live="polite">{asked ? "Over to you" : `${waitingFor(waiting.whom)}…`}</h2>
      <div class="game-entry">
        <h3>{title}</h3>
        <Working lines={lines} />
      </div>
      {waiting.prompt ? (
        <Prompt key={waiting.id} question={waiting.prompt} onReply={play.reply}>
          {!asked && <p class="faint">As umpire, you can answer for them.</p>}
          <Refusals play={play} />
        </Prompt>
      ) : (
        <Refusals play={play} />
      )}
      {waiting.may_give_up && (
        <p class="game-give-up">
          <button type="button" onClick={play.giveUp}>
            Give up
          </button>
          <span class="faint">The game stays as it was before this command.</span>
        </p>
      )}
    </section>
  );
}
