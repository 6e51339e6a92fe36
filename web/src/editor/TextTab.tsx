import type { RulesRef } from "../core/api";

export function TextTab({ rules }: RulesRef) {
  return <p>{rules}</p>;
}
