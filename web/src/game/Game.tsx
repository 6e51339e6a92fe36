import "./game.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Diagnostic } from "../core/api";
import { Dialog } from "../ui/Dialog";
import { Problems } from "../ui/Problems";
import type { Line } from "../working/types";
import { Working } from "../working/Working";
import { Commands } from "./Commands";
import { Entry, titled } from "./Entry";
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
  return <Trouble trouble={trouble} />;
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
      {tools?.(screen)}
      <Trouble trouble={trouble} />
      <Problems problems={screen.problems} />
      {waiting && tab !== "Play" && (
        <p class="notice">{asked ? "The game is waiting for you, under Play" : waitingFor(waiting.whom)}.</p>
      )}
      {tab === "Sheet" && <Sheet seat={seat} position={screen.position} />}
      <div class="game-panes" hidden={tab === "Sheet"}>
        <div class="stack" hidden={tab === "Log"}>
          <div class={play.held ? "stack game-held" : "stack"} hidden={tab !== "Play"}>
            {waiting && <UnderWay {...{ waiting, asked, play }} />}
            {/* It is hidden and not dropped, so that a form outlasts another's command, or one given up. */}
            <div class="stack" hidden={waiting !== undefined}>
              {play.seen && <Seen lines={play.seen} onClose={play.dismiss} />}
              {!wide && <Latest screen={screen} />}
              {screen.offers.length > 0 && <Commands screen={screen} play={waiting ? quiet(play) : play} />}
              {screen.may_undo && <TakeBack screen={screen} play={play} />}
            </div>
            {play.sending && (
              <p class="notice game-sending" role="status">
                Sending…
              </p>
            )}
          </div>
          {shows("Position") && <Standing lines={screen.standing} />}
        </div>
        {shows("Log") && <Log seat={seat} screen={screen} />}
      </div>
    </div>
  );
}

/** While a command waits, problems are shown with its prompt. */
const quiet = (play: Play): Play => ({ ...play, problems: [] });

/** The newest entry, for a screen that has no room for the log beside the commands. */
function Latest({ screen }: { screen: Screen }) {
  const entry = screen.log.at(-1);
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    // The page is not moved under someone who is typing.
    if (!document.activeElement?.matches("input[type=text]")) box.current?.scrollIntoView({ block: "nearest" });
  }, [entry?.number]);
  if (!entry) return screen.offers.length > 0 ? null : <p class="empty">Nothing has happened yet.</p>;
  return (
    <section class="card" ref={box} aria-label="The latest" aria-live="polite">
      <Entry key={entry.number} entry={entry} />
    </section>
  );
}

function Seen({ lines, onClose }: { lines: Line[]; onClose: () => void }) {
  const box = useRef<HTMLElement>(null);
  useEffect(() => box.current?.scrollIntoView({ block: "nearest" }), [lines]);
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

function Standing({ lines }: { lines: Line[] }) {
  return (
    <section class="card" aria-label="Where the game stands">
      <h2>Where the game stands</h2>
      {lines.length === 0 && <p class="faint">When a command shows a table or a map, the latest is kept here.</p>}
      <Working lines={lines} />
    </section>
  );
}

/** It asks first, about the screen as it was then, so that a command played meanwhile is not the one to go. */
function TakeBack({ screen, play }: { screen: Screen; play: Play }) {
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
