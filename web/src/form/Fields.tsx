import "./form.css";
import { useId, useMemo } from "preact/hooks";
import { Picker } from "./Picker";
import { type Field, joinItems, type Member, type Members, splitItems, type Values, valueIn } from "./values";

interface Props {
  fields: Field[];
  members: Members;
  values: Values;
  onChange: (values: Values) => void;
}

/** The inputs for a rule's values, to go inside a form. `argumentsOf` turns the values into its arguments. */
export function Fields({ fields, members, values, onChange }: Props) {
  if (fields.length === 0) return null;
  return (
    <div class="fields">
      {fields.map((field) => (
        <Labelled
          key={field.name}
          field={field}
          members={field.records ? members[field.records] : undefined}
          value={valueIn(values, field)}
          onChange={(value) => onChange(new Map(values).set(field.name, value))}
        />
      ))}
    </div>
  );
}

interface InputProps {
  field: Field;
  members: Member[] | undefined;
  value: string;
  onChange: (value: string) => void;
}

function Labelled(props: InputProps) {
  const { field, value, onChange } = props;
  const id = useId();
  if (field.input === "tick" && !field.list) {
    return (
      <label class="fields-tick">
        <input
          type="checkbox"
          checked={value === "yes"}
          onChange={(event) => onChange(event.currentTarget.checked ? "yes" : "no")}
        />
        {field.label}
      </label>
    );
  }
  return (
    <div class={`field ${field.list ? "several" : `for-${field.input}`}`}>
      <span>
        <label for={id}>{field.label}</label> <small class="faint">{field.hint}</small>
      </span>
      <Input id={id} {...props} />
    </div>
  );
}

function Input({ id, field, members, value, onChange }: InputProps & { id: string }) {
  if (field.list && (members || field.words)) return <Several {...{ id, field, members, value, onChange }} />;
  if (members) {
    const onPick = ([name = ""]: string[]) => onChange(name);
    return <Picker id={id} members={members} shown={value} placeholder="Type part of a name" onPick={onPick} />;
  }
  if (field.words) {
    return (
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {field.words.map((word) => (
          <option key={word} value={word}>
            {word.replaceAll("_", " ")}
          </option>
        ))}
      </select>
    );
  }
  return (
    <input id={id} type="text" autocomplete="off" value={value} onInput={(e) => onChange(e.currentTarget.value)} />
  );
}

/** A list. A word may be in it twice, but a unit only once. */
function Several({ id, field, members, value, onChange }: InputProps & { id: string }) {
  const items = splitItems(value);
  const left = useMemo(
    () => members?.filter(({ name }) => !items.includes(name)) ?? field.words?.map((name) => ({ name })) ?? [],
    [members, field, value],
  );
  const add = (names: string[]) => onChange(joinItems([...items, ...names]));
  return (
    <>
      {items.length > 0 && (
        <ul class="chips">
          {items.map((item, i) => (
            <li key={i}>
              <button
                type="button"
                aria-label={`Take out ${item}`}
                onClick={() => onChange(joinItems(items.filter((_, at) => at !== i)))}
              >
                {item} <span aria-hidden="true">×</span>
              </button>
            </li>
          ))}
        </ul>
      )}
      <Picker id={id} members={left} shown="" placeholder="Add one or more" several onPick={add} />
    </>
  );
}
