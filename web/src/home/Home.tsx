import "./home.css";
import { useAnswer, useTitle } from "../core/hooks";
import { link, route } from "../core/route";
import { Problems } from "../ui/Problems";
import { GameList, NewGame } from "./Games";
import { NewTable } from "./Paste";
import { NewBlank, NewCombination, NewVariant } from "./Starts";
import type { Holdings, Summary } from "./types";

const starts = [
  { how: "variant", title: "Make a variant", words: "Take a ruleset, and change its numbers and tables on the sheet." },
  { how: "table", title: "Paste a table", words: "Bring one from Word or Excel, and see its odds." },
  { how: "combine", title: "Combine rulesets", words: "Play several together in one game." },
  { how: "blank", title: "Start from blank", words: "Write your own rules as text." },
];

/** Its query may open a dialog: `new` is "game" or one of the starts, `variant` some rules, and `army` a spreadsheet. */
export function Home() {
  useTitle("");
  const builtin = useAnswer<Summary[]>("home/builtin", {});
  const own = useAnswer<Holdings>("home/own", {});
  const shipped = builtin.result ?? [];
  const all = [...shipped, ...(own.result?.rules ?? [])];
  const sound = all.filter((rules) => rules.mistakes === 0);
  const { query } = route.value;
  const [base, army] = [query.get("variant") ?? "", query.get("army") ?? ""];
  const how = base || army ? "variant" : query.get("new");
  return (
    <div class="home">
      <h1>House rules</h1>
      <nav class="home-starts" aria-label="Start some rules">
        {starts.map(({ how, title, words }) => (
          <a key={how} class="card" href={link([], { new: how })}>
            <strong>{title}</strong> <span class="faint">{words}</span>
          </a>
        ))}
      </nav>
      <Problems problems={own.problems.length > 0 ? own.problems : builtin.problems} />
      {own.result && <Own own={own.result} all={all} />}
      <h2>Built-in rulesets</h2>
      <div class="home-rulesets">
        {shipped
          .filter((rules) => !rules.extends)
          .map((rules) => (
            <Builtin key={rules.name} rules={rules} variants={shipped.filter((v) => v.extends === rules.name)} />
          ))}
      </div>
      {how === "variant" && builtin.result && <NewVariant all={sound} first={base} army={army} />}
      {how === "table" && <NewTable />}
      {how === "combine" && builtin.result && <NewCombination all={sound} />}
      {how === "game" && builtin.result && <NewGame all={sound} />}
      {how === "blank" && <NewBlank />}
    </div>
  );
}

function Own({ own, all }: { own: Holdings; all: Summary[] }) {
  const titleOf = (name: string) => all.find((rules) => rules.name === name)?.title ?? name;
  return (
    <>
      <h2>Your rules</h2>
      <div class="card">
        {own.rules.length === 0 && <p>You have none yet. Making a variant is the quickest way to start.</p>}
        <ul class="home-list">
          {own.rules.map((rules) => (
            <li key={rules.name}>
              <a href={link(["rules", rules.name, rules.mistakes ? "text" : "sheet"])}>{rules.title}</a>
              <span class="faint">
                {rules.extends && `A variant of ${titleOf(rules.extends)}. `}
                {rules.uses.length > 0 && `Combines ${rules.uses.map(titleOf).join(" + ")}.`}
              </span>
              {rules.mistakes > 0 && (
                <strong class="home-mistakes">
                  {rules.mistakes === 1 ? "1 mistake" : `${rules.mistakes} mistakes`}
                </strong>
              )}
              <span class="faint home-file">{rules.name}</span>
            </li>
          ))}
        </ul>
        <small class="faint">Your files are kept in {own.folder}</small>
      </div>
      <h2>Your games</h2>
      <div class="card">
        <GameList games={own.games} />
        <a class="button" href={link([], { new: "game" })}>
          Start a game
        </a>
      </div>
    </>
  );
}

function Builtin({ rules, variants }: { rules: Summary; variants: Summary[] }) {
  return (
    <section class="card">
      <h3>
        <a href={link(["rules", rules.name])}>{rules.title}</a>
      </h3>
      <p>{rules.about}</p>
      {variants.length > 0 && (
        <ul aria-label="Its variants">
          {variants.map(({ name, title, about }) => (
            <li key={name}>
              <a href={link(["rules", name])} title={about}>
                {title}
              </a>
            </li>
          ))}
        </ul>
      )}
      <div class="row">
        <a class="button" href={link([], { variant: rules.name })} aria-label={`Make a variant of ${rules.title}`}>
          Make a variant
        </a>
        <a class="button" href={link(["rules", rules.name, "play"])} aria-label={`Play ${rules.title}`}>
          Play
        </a>
        <a class="help" href={link(["manual", "rulesets", rules.name])} aria-label={`How to play ${rules.title}`}>
          How to play
        </a>
      </div>
    </section>
  );
}
