import type { ComponentType } from "preact";
import { ArmiesTab } from "../armies/ArmiesTab";
import type { RulesRef } from "../core/api";
import { useAnswer, useTitle } from "../core/hooks";
import { isBuiltin, link } from "../core/route";
import { TextTab } from "../editor/TextTab";
import type { Summary } from "../home/types";
import { PlaytestTab } from "../playtest/PlaytestTab";
import { PrintTab } from "../print/PrintTab";
import { SheetTab } from "../sheet/SheetTab";
import { TryTab } from "../try/TryTab";
import { PlayTab } from "../umpire/PlayTab";

const tabs: Record<string, { label: string; Tab: ComponentType<RulesRef> }> = {
  sheet: { label: "Sheet", Tab: SheetTab },
  text: { label: "Text", Tab: TextTab },
  try: { label: "Try it", Tab: TryTab },
  playtest: { label: "Playtest", Tab: PlaytestTab },
  armies: { label: "Armies", Tab: ArmiesTab },
  print: { label: "Print", Tab: PrintTab },
  play: { label: "Play", Tab: PlayTab },
};

/** One ruleset, with a tab for each way of working on it. */
export function Rules({ rules, scenario, tab }: RulesRef & { tab: string }) {
  const Tab = tabs[tab]?.Tab ?? SheetTab;
  const { result } = useAnswer<Summary>("home/summary", { name: rules });
  const title = result?.name === rules ? result.title : rules.replace(/\.rules$/i, "");
  useTitle(title);
  return (
    <>
      <div class="rules-head">
        <h1>
          {title} <span class="badge">{isBuiltin(rules) ? "built in" : rules}</span>
        </h1>
        <nav class="tabs" aria-label="Ways to work">
          {Object.entries(tabs).map(([name, { label }]) => (
            <a key={name} href={link(["rules", rules, name], { scenario })} aria-current={name === tab && "page"}>
              {label}
            </a>
          ))}
        </nav>
      </div>
      <Tab key={rules} rules={rules} scenario={scenario} />
    </>
  );
}
