// The workbench's frame, and which screen goes in it.
import "./ui/theme.css";
import "./ui/base.css";
import "./core/effects";
import { render } from "preact";
import { watchFolder } from "./core/files";
import { link, route } from "./core/route";
import { Home } from "./home/Home";
import { Open } from "./home/Open";
import { Manual } from "./manual/Manual";
import { Rules } from "./rules/Rules";
import { SaveStatus, SavingTrouble } from "./ui/Saving";
import { Table } from "./umpire/Table";

function Screen() {
  const { path, query } = route.value;
  const [screen, name, tab = "sheet"] = path;
  if (screen === "manual") return <Manual page={path.slice(1).join("/")} />;
  if (name && screen === "open") return <Open file={name} />;
  if (name && screen === "game") return <Table key={name} game={name} />;
  if (name && screen === "rules") {
    return <Rules rules={name} scenario={query.get("scenario") ?? ""} tab={tab} />;
  }
  return <Home />;
}

function Workbench() {
  return (
    <>
      <header class="masthead">
        <a class="brand" href={link([])}>
          Rulesrun
        </a>
        <SaveStatus />
        <a href={link([])}>Home</a>
        <a href={link(["manual"])}>Manual</a>
      </header>
      <main>
        <SavingTrouble />
        <Screen />
      </main>
    </>
  );
}

document.body.replaceChildren();
render(<Workbench />, document.body);
watchFolder();
