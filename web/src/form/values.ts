// A rule's values, as internal/render/form.go asks for them.

export interface Field {
  name: string;
  label: string;
  input: "tick" | "word" | "record" | "number" | "amount" | "text";
  list: boolean;
  words?: string[];
  /** The kind of record, which is a key of Members. */
  records?: string;
  value: string;
  optional: boolean;
  hint?: string;
  sweep?: [string, string];
}

export interface RuleForm {
  name: string;
  kind: string;
  title: string;
  part: string;
  help: string;
  titled: boolean;
  valued: boolean;
  fields: Field[];
}

export interface Member {
  name: string;
  group?: string;
}

export type Members = Record<string, Member[]>;

/** What has been changed in a form, by the field's name, as it would be typed. */
export type Values = ReadonlyMap<string, string>;

export function valueIn(values: Values, field: Field): string {
  return values.get(field.name) ?? field.value;
}

/** A form's values as a rule's arguments. A default is left to the rule, and so is a blank, which it will ask for. */
export function argumentsOf(fields: Field[], values: Values): string[] {
  return fields.flatMap((field) => {
    const value = valueIn(values, field).trim();
    if (field.optional && value === field.value) return [];
    if (value === "") return field.list ? [`${field.name}=[]`] : [];
    return [`${field.name}=${value}`];
  });
}

/** A list has commas between its items, and quotes round any that holds one. */
export function joinItems(items: string[]): string {
  return items.map((item) => (item.includes(",") ? `"${item}"` : item)).join(", ");
}

export function splitItems(list: string): string[] {
  const items = list.match(/\s*"[^"]*"\s*(?=,|$)|[^,]+/g) ?? [];
  return items.map((item) => item.trim().replace(/^"(.*)"$/, "$1")).filter(Boolean);
}
