import "./umpire.css";
import { useState } from "preact/hooks";
import { call, type RulesRef } from "../core/api";
import { flushAll } from "../core/files";
import { useAnswer } from "../core/hooks";
import { link } from "../core/route";
import { GameList, gameName } from "../home/Games";
import type { Holdings } from "../home/types";
import { Help } from "../ui/Help";
import { Problems } from "../ui/Problems";
import { useAction } from "./useAction";

interface Makings extends Pick<Holdings, "games"> {
  name: string;
  scenarios: { name: string; title: string; builtin: boolean }[];
  others: string[];
}

/** Starts a game of some rules, or leads to a saved one. */
export function PlayTab({ rules, scenario }: RulesRef) {
  const { result: makings, problems } = useAnswer<Makings>("umpire/makings", { rules });
  const [armies, setArmies] = useState(scenario);
  const [typed, setTyped] = useState<string>();
  const action = useAction();
  if (!makings) return <Problems problems={problems} />;
  const name = typed ?? makings.name;
  const start = (event: Event) => {
    event.preventDefault();
    action.run(async () => {
      await flushAll();
      const game = await call<{ name: string }>("umpire/start", { rules, scenario: armies, name });
      location.hash = link(["game", game.name]);
      return [];
    });
  };
  return (
    <div class="with-side">
      <form class="card stack umpire-start" onSubmit={start}>
        <h2>Start a game</h2>
        <div class="field">
          <label for="play-armies">Which armies</label>
          <select id="play-armies" value={armies} onChange={(event) => setArmies(event.currentTarget.value)}>
            <option value="">Those that come with these rules</option>
            {makings.scenarios.length > 0 && (
              <optgroup label="Scenarios for these rules">
                {makings.scenarios.map(({ name, title, builtin }) => (
                  <option key={name} value={name}>
                    {builtin || title === name ? title : `${title} (${name})`}
                  </option>
                ))}
              </optgroup>
            )}
            {makings.others.length > 0 && (
              <optgroup label="Spreadsheets and other files">
                {makings.others.map((file) => (
                  <option key={file}>{file}</option>
                ))}
              </optgroup>
            )}
            {makings.games.length > 0 && (
              <optgroup label="As an earlier game left them">
                {makings.games.map((game) => (
                  <option key={game.name} value={game.name}>
                    {`The survivors of ${gameName(game.name)}`}
                  </option>
                ))}
              </optgroup>
            )}
          </select>
          <small class="faint">
            To enter your own, or to bring in a spreadsheet, go to{" "}
            <a href={link(["rules", rules, "armies"], { scenario })}>Armies</a>.
          </small>
        </div>
        <div class="field">
          <label for="play-name">Name of the game</label>
          <input id="play-name" required value={name} onInput={(event) => setTyped(event.currentTarget.value)} />
          <small class="faint">It is saved after every command, with its own copy of the rules and the armies.</small>
        </div>
        <Problems problems={action.problems} />
        <div class="row">
          <button type="submit" class="primary" disabled={action.busy}>
            Start the game
          </button>
          <Help page="game-night">How to run a game night</Help>
        </div>
      </form>
      <section class="card">
        <h2>Go on with a game</h2>
        <GameList games={makings.games} />
      </section>
    </div>
  );
}
