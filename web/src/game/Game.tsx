import "./game.css";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Diagnostic } from "../core/api";
import { Problems } from "../ui/Problems";
import { Latest, Seen, Standing, Undo } from "./Cards";
import { Commands } from "./Commands";
import { useWide } from "./hooks";
import { Log } from "./Log";
import { type Play, usePlay } from "./play";
import { Sheet } from "./Sheet";
import { hasCode, useScreen } from "./stream";
import type { Screen, Seat } from "./types";
import { isAsked, UnderWay } from "./UnderWay";
import { seatName, waitingFor } from "./words";

interface Props extends Seat {
  /** Draws anything more that goes under the heading, such as the umpire's tools. */
  tools?: (screen: Screen) => ComponentChildren;
}

/** One seat's screen, kept up to date. Nothing of one seat stays in the page when another is given. */
export function Game(props: Props) {
  return <Watching key={JSON.stringify([props.game, props.seat])} {...props} />;
}

function Watching({ game, seat, tools }: Props) {
  const { screen, trouble, expectNews } = useScreen({ game, seat });
  if (screen) return <Seated seat={{ game, seat }} {...{ screen, trouble, expectNews, tools }} />;
  if (trouble.length === 0) return <p class="empty">Opening the game…</p>;
  return (
    <div class="game">
      <Trouble trouble={trouble} />
    </div>
  );
}

function Trouble({ trouble }: { trouble: Diagnostic[] }) {
  if (!hasCode(trouble, "unreachable")) return <Problems problems={trouble} />;
  return (
    <p class="notice warning game-lost" role="status">
      <strong>Connecting again…</strong> Nothing is lost. Check the Wi-Fi, and that Rulesrun is still running.
    </p>
  );
}

type Tab = "Play" | "Position" | "Log" | "Sheet";

interface SeatedProps extends Pick<Props, "tools"> {
  seat: Seat;
  screen: Screen;
  trouble: Diagnostic[];
  expectNews: (after: Screen) => void;
}

function Seated({ seat, screen, trouble, expectNews, tools }: SeatedProps) {
  const play = usePlay(seat, screen, expectNews);
  const wide = useWide();
  const [wanted, setTab] = useState<Tab>("Play");
  const tabs: Tab[] = wide ? ["Play", "Sheet"] : ["Play", "Position", "Log", "Sheet"];
  const tab = tabs.includes(wanted) ? wanted : "Play";
  const shows = (pane: Tab) => tab === pane || (wide && tab === "Play");
  const { waiting } = screen;
  const asked = isAsked(screen);
  useEffect(() => {
    document.title = `${asked ? "Over to you! " : ""}${screen.title} – ${seatName(screen.seat)}`;
    if (!asked) return;
    setTab("Play");
    // A browser refuses to buzz, and complains, until its page has been touched.
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  }, [asked, waiting?.id, screen.title]);
  const turnTo = (tab: Tab) => {
    setTab(tab);
    scrollTo(0, 0);
  };

  return (
    <div class="game">
      <header class="game-head">
        <h1>{screen.title}</h1>
        <strong class="game-seat">{seatName(screen.seat)}</strong>
        <nav class="game-tabs" aria-label="Parts of the screen">
          {tabs.map((name) => (
            <button key={name} type="button" aria-current={name === tab} onClick={() => turnTo(name)}>
              {name}
            </button>
          ))}
        </nav>
      </header>
      {tools && <div hidden={tab !== "Play"}>{tools(screen)}</div>}
      <Trouble trouble={trouble} />
      <Problems problems={screen.problems} />
      {waiting && tab !== "Play" && (
        <p class="notice">{asked ? "The game is waiting for you, under Play" : waitingFor(waiting.whom)}.</p>
      )}
      {tab === "Sheet" && <Sheet seat={seat} position={screen.position} />}
      <div class="game-panes" hidden={tab === "Sheet"}>
        <div class={play.held ? "stack game-held" : "stack"} hidden={tab !== "Play"}>
          {waiting && <UnderWay {...{ waiting, asked, play }} />}
          {/* It is hidden and not dropped, so that a form outlasts another's command, or one given up. */}
          <div class="stack" hidden={waiting !== undefined}>
            {play.seen && <Seen lines={play.seen} onClose={play.dismiss} />}
            {(!wide || screen.offers.length === 0) && <Latest screen={screen} />}
            {screen.offers.length > 0 && <Commands screen={screen} play={waiting ? quiet(play) : play} />}
            {screen.may_undo && <Undo screen={screen} play={play} />}
          </div>
          {play.sending && (
            <p class="notice game-sending" role="status">
              Sending…
            </p>
          )}
        </div>
        <div class="stack">
          {shows("Log") && <Log seat={seat} screen={screen} />}
          {shows("Position") && <Standing screen={screen} />}
        </div>
      </div>
    </div>
  );
}

/** While a command waits, problems are shown with its prompt. */
const quiet = (play: Play): Play => ({ ...play, problems: [] });
