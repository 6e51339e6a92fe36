// The page that a player's link leads to. The link itself says which game and seat it is for.
import "./ui/theme.css";
import "./ui/base.css";
import "./core/effects";
import { render } from "preact";
import { Game } from "./game/Game";

document.body.replaceChildren();
render(
  <main>
    <Game game="" seat="" />
  </main>,
  document.body,
);
