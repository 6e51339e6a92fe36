import { useId } from "preact/hooks";
import type { Column } from "./types";

interface Props {
  column: Column;
  label?: string;
  value: string;
  onInput: (value: string) => void;
}

/** A cell in a form: a list, a box, or a list that fills a box. */
export function Field({ column, label = column.heading, value, onInput }: Props) {
  const id = useId();
  const listed = column.choices?.some((choice) => choice.typed === value);
  const onlyList = column.closed && (listed || value === "");
  return (
    <div class={column.choices && !onlyList ? "field sheet-both" : "field"}>
      <label for={id}>{label}</label>
      <div class="sheet-inputs">
        {column.choices && (
          <select
            id={onlyList ? id : undefined}
            aria-label={onlyList ? undefined : `Choose: ${label}`}
            value={listed ? value : ""}
            onChange={(event) => onInput(event.currentTarget.value)}
          >
            <option value="">Choose…</option>
            {column.choices.map((choice) => (
              <option key={choice.typed} value={choice.typed}>
                {choice.shown}
              </option>
            ))}
          </select>
        )}
        {!onlyList && (
          <input
            id={id}
            value={value}
            autocomplete="off"
            placeholder={column.choices && "or type it"}
            onInput={(event) => onInput(event.currentTarget.value)}
          />
        )}
      </div>
    </div>
  );
}
