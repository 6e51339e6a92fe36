import type { RulesRef } from "../core/api";

export function SheetTab({ rules }: RulesRef) {
  return <p>{rules}</p>;
}
