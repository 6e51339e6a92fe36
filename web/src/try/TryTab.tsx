import type { RulesRef } from "../core/api";

export function TryTab({ rules }: RulesRef) {
  return <p>{rules}</p>;
}
