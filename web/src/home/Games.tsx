import { link } from "../core/route";
import { Dialog } from "../ui/Dialog";
import type { Holdings, Summary } from "./types";

export function gameName(file: string): string {
  return file.replace(/\.game$/i, "");
}

/** The folder's saved games, the latest first. */
export function GameList({ games }: Pick<Holdings, "games">) {
  if (games.length === 0) return <p>You have no saved games yet.</p>;
  return (
    <ul class="home-list">
      {games.map(({ name, played }) => (
        <li key={name}>
          <a href={link(["game", name])}>{gameName(name)}</a>
          <span class="faint">Last played {new Date(played).toLocaleDateString([], { dateStyle: "long" })}</span>
        </li>
      ))}
    </ul>
  );
}

/** Asks which rules a game is to be of. */
export function NewGame({ all }: { all: Summary[] }) {
  const leave = () => location.replace(link([]));
  return (
    <Dialog title="Which rules will you play?" onClose={leave}>
      <ul>
        {all.map(({ name, title }) => (
          <li key={name}>
            <a href={link(["rules", name, "play"])}>{title}</a>
          </li>
        ))}
      </ul>
      <button type="button" onClick={leave}>
        Cancel
      </button>
    </Dialog>
  );
}
