import type { RulesRef } from "../core/api";

export function PrintTab({ rules }: RulesRef) {
  return <p>{rules}</p>;
}
