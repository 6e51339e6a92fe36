import "./try.css";
import { useState } from "preact/hooks";
import type { RulesRef } from "../core/api";
import { useAnswer } from "../core/hooks";
import { link, route } from "../core/route";
import { Problems } from "../ui/Problems";
import { Bench } from "./Bench";
import { firstOf, formsOf, keyOf, type Menu } from "./menu";
import { usualManner } from "./Options";
import { RuleList } from "./RuleList";

/** Throws or weighs any rule. Which one is kept in the address, as `rule`. */
export function TryTab({ rules, scenario }: RulesRef) {
  const source = { rules, scenario };
  const { result: menu, problems } = useAnswer<Menu>("try/menu", source);
  const [manner, setManner] = useState(usualManner);
  if (problems.length > 0) {
    return (
      <div class="card">
        <p>These rules can be tried once this is put right.</p>
        <Problems problems={problems} />
      </div>
    );
  }
  if (!menu) return <p class="empty">Reading the rules…</p>;
  const forms = formsOf(menu);
  const form = forms.find((form) => keyOf(form) === route.value.query.get("rule")) ?? firstOf(menu);
  return (
    <div class="try">
      <RuleList
        forms={forms}
        chosen={form}
        hrefOf={(form) => link(["rules", rules, "try"], { scenario, rule: keyOf(form) })}
      />
      <Bench key={`${scenario} ${keyOf(form)}`} {...{ source, menu, form, manner }} onChange={setManner} />
    </div>
  );
}
