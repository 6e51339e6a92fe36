import type { RulesRef } from "../core/api";

export function ArmiesTab({ rules }: RulesRef) {
  return <p>{rules}</p>;
}
