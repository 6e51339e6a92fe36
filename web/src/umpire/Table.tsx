import "./umpire.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { call } from "../core/api";
import { useAnswer, useTitle } from "../core/hooks";
import { link } from "../core/route";
import { Game } from "../game/Game";
import { type Screen, umpire } from "../game/types";
import { gameName } from "../home/Games";
import { Problems } from "../ui/Problems";
import { Begin } from "./Begin";
import { Curtain } from "./Curtain";
import { Tools } from "./Tools";
import type { Cover, Sharing } from "./types";

/** Either a seat has the screen, or the curtain is down, perhaps for the seat that the game waits for. */
type Holder = { seat: string } | { from?: string; awaited?: string };

/**
 * A saved game on the computer that keeps it. Whose eyes the screen has is in no address and no store, so that
 * neither Back nor Reload can show a secret. All that a seat was sent goes with its <Game> when the curtain falls.
 */
export function Table({ game }: { game: string }) {
  const { result, problems } = useAnswer<Cover>("umpire/cover", { game });
  const [holder, setHolder] = useState<Holder>();
  // A game under way stays on the screen while the program cannot be reached.
  const known = useRef(result);
  known.current = result ?? known.current;
  const cover = known.current;
  useTitle(gameName(game));
  if (!cover) {
    if (problems.length === 0) return <p class="empty">Opening the game…</p>;
    return (
      <div class="card">
        <Problems problems={problems} />
        <a href={link([])}>See your games</a>
      </div>
    );
  }
  const now = holder ?? (cover.secrets ? {} : { seat: umpire });
  if (!("seat" in now)) return <Curtain game={game} cover={cover} {...now} onSit={(seat) => setHolder({ seat })} />;
  const { seat } = now;
  const tools = (screen: Screen) => (
    <Surround {...{ game, cover, screen, seat }} onLeave={(awaited) => setHolder({ from: seat, awaited })} />
  );
  return <Game key={seat} game={game} seat={seat} tools={tools} />;
}

interface SurroundProps {
  game: string;
  cover: Cover;
  screen: Screen;
  seat: string;
  onLeave: (awaited?: string) => void;
}

function Surround({ game, cover, screen, seat, onLeave }: SurroundProps) {
  const awaited = screen.waiting && !screen.waiting.prompt ? screen.waiting.whom : undefined;
  const waitedBefore = useRef(awaited);
  useEffect(() => {
    const fresh = awaited !== undefined && awaited !== waitedBefore.current;
    waitedBefore.current = awaited;
    // Whoever sits down while the game waits for another is left to look. Onlookers have nothing to hide.
    if (!fresh || seat === "") return;
    const job = new AbortController();
    hasPhone(game, awaited, job).then((joined) => joined || job.signal.aborted || onLeave(awaited));
    return () => job.abort();
  }, [awaited]);
  return (
    <div class="stack umpire-surround">
      <div class="row">
        <button type="button" class={awaited === undefined ? "" : "primary"} onClick={() => onLeave(awaited)}>
          {screen.secrets ? "Hand over…" : "Change seat…"}
        </button>
        {screen.umpire && <Tools game={game} screen={screen} />}
      </div>
      {cover.opening && !screen.begun && !screen.waiting && seat !== "" && (
        <Begin game={game} seat={seat} position={screen.position} title={cover.opening} />
      )}
    </div>
  );
}

/** Whether a side can answer from a screen of its own. If it is a secret which side, any will do. */
async function hasPhone(game: string, side: string, job: AbortController): Promise<boolean> {
  const sharing = await call<Sharing>("share/show", {}, job).catch(() => undefined);
  const joined = sharing?.game === game ? sharing.links.filter((link) => link.seat !== "" && link.screens > 0) : [];
  return joined.some((link) => side === "" || link.seat === side);
}
