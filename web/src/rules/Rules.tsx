import type { ComponentType } from "preact";
import { ArmiesTab } from "../armies/ArmiesTab";
import type { RulesRef } from "../core/api";
import { isBuiltin, link } from "../core/route";
import { TextTab } from "../editor/TextTab";
import { PrintTab } from "../print/PrintTab";
import { SheetTab } from "../sheet/SheetTab";
import { TryTab } from "../try/TryTab";

const tabs: Record<string, { label: string; Tab: ComponentType<RulesRef> }> = {
  sheet: { label: "Sheet", Tab: SheetTab },
  text: { label: "Text", Tab: TextTab },
  try: { label: "Try it", Tab: TryTab },
  armies: { label: "Armies", Tab: ArmiesTab },
  print: { label: "Print", Tab: PrintTab },
};

/** One ruleset, with a tab for each way of working on it. */
export function Rules({ rules, scenario, tab }: RulesRef & { tab: string }) {
  const Tab = tabs[tab]?.Tab ?? SheetTab;
  return (
    <>
      <div class="rules-head">
        <h1>
          {rules.replace(/\.rules$/i, "")} {isBuiltin(rules) && <span class="badge">built in</span>}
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
