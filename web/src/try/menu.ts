import type { Field, Members, RuleForm } from "../form/values";

/** All that can be tried in some rules. See internal/web/try.go. */
export interface Menu {
  forms: RuleForm[];
  members: Members;
  settings: Field[];
  opening: string;
  base: string;
  others: string[];
}

const blank = { part: "", titled: true, valued: true, fields: [] };

export const allQuestions: RuleForm = {
  ...blank,
  name: "?",
  kind: "question",
  title: "All the questions",
  help: "The odds that the author of these rules thought worth knowing.",
};

export const anythingElse: RuleForm = {
  ...blank,
  name: "=",
  kind: "expression",
  title: "Anything else",
  help: "Throw or weigh anything that could be written in these rules, such as 2d6 + 1.",
};

/** A question may have the name of a rule, so its key is marked. */
export function keyOf(form: RuleForm): string {
  return form.kind === "question" && form !== allQuestions ? `?${form.name}` : form.name;
}

export function formsOf(menu: Menu): RuleForm[] {
  const asks = menu.forms.some((form) => form.kind === "question");
  return [...(asks ? [allQuestions] : []), ...menu.forms, anythingElse];
}

/** What to show when nothing has been chosen: a table is the likeliest thing to want a throw on. */
export function firstOf(menu: Menu): RuleForm {
  const titled = menu.forms.filter((form) => form.titled);
  return titled.find((form) => form.kind === "table") ?? titled[0] ?? menu.forms[0] ?? anythingElse;
}
