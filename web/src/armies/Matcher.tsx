import { useState } from "preact/hooks";
import { useAnswer } from "../core/hooks";
import { Dialog } from "../ui/Dialog";
import { Problems } from "../ui/Problems";
import type { Desk } from "./desk";
import type { SheetChoice, Table } from "./types";

interface Match {
  sheets?: string[];
  sheet: string;
  rows: number;
  columns?: { heading: string; cells?: string[]; fields?: string[] }[];
  words?: { key: string; cell: string; heading: string; meaning: string; options: string[] }[];
  fields?: string[];
  lacking?: string[];
  parents?: string[];
}

const spoken = (name: string) => name.replaceAll("_", " ").replaceAll(".", "'s ");

/** Shows a sheet's columns beside the fields that they would fill, and its words beside the rules'. */
export function Matcher(props: { desk: Desk; table: Table; file: string; onClose: () => void }) {
  const { desk, table, file, onClose } = props;
  const fresh = { table: table.key, file, sheet: "", columns: {}, words: {}, keep_parents: false };
  const [choice, setChoice] = useState<SheetChoice>(fresh);
  const { result: match, problems, busy } = useAnswer<Match>("armies/match", { ...desk.ref, sheet: choice });
  const { sheets = [], columns = [], words = [], fields = [], lacking = [], parents = [] } = match ?? {};

  /** Once one column is chosen, no other is guessed afresh. A field has only one column. */
  const give = (heading: string, given: string[]) => {
    const others = columns.map((c) => [c.heading, c.fields?.filter((field) => !given.includes(field)) ?? []]);
    setChoice({ ...choice, columns: { ...Object.fromEntries(others), [heading]: given } });
  };
  const accept = () => {
    desk.add({ sheet: choice });
    onClose();
  };
  return (
    <Dialog title={`What ${file} means`} onClose={onClose}>
      <div class="stack matcher">
        <Problems problems={problems} />
        {sheets.length > 1 && (
          <label class="row">
            Sheet
            <select
              value={match?.sheet}
              onChange={(event) => setChoice({ ...fresh, sheet: event.currentTarget.value })}
            >
              {sheets.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
        )}
        <table class="printed" hidden={!match}>
          <thead>
            <tr>
              <th>Your column</th>
              <th>Has</th>
              <th>Fills (check these guesses)</th>
            </tr>
          </thead>
          <tbody>
            {columns.map(({ heading, cells = [], fields: filled = [] }) => (
              <tr key={heading}>
                <th scope="row">{heading}</th>
                <td class="faint">{cells.join(", ")}</td>
                <td>
                  <div class="row">
                    {[...filled, ""].map((field, i) => (
                      <select
                        key={i}
                        class={!field && i > 0 ? "also" : undefined}
                        aria-label={i === 0 ? `${heading} fills` : `${heading} also fills`}
                        value={field}
                        onChange={({ currentTarget: { value } }) =>
                          give(heading, [...filled.slice(0, i), value, ...filled.slice(i + 1)].filter(Boolean))
                        }
                      >
                        <option value="">{!field && i > 0 ? "and…" : "(leave out)"}</option>
                        {fields.map((name) => (
                          <option key={name} value={name}>
                            {spoken(name)}
                          </option>
                        ))}
                      </select>
                    ))}
                  </div>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {lacking.length > 0 && (
          <p class="notice warning" role="status">
            The rules also need: <strong>{lacking.map(spoken).join(", ")}</strong>. Choose a column above, or go on and
            fill that in in the grid.
          </p>
        )}
        {words.length > 0 && <h3>Words that the rules do not have</h3>}
        <div class="blanks">
          {words.map(({ key, cell, heading, meaning, options }) => (
            <label key={key} class="field">
              {cell}, under {heading}, means
              <select
                value={meaning}
                onChange={(event) =>
                  setChoice({ ...choice, words: { ...choice.words, [key]: event.currentTarget.value } })
                }
              >
                {options.map((word) => (
                  <option key={word} value={word}>
                    {spoken(word)}
                  </option>
                ))}
              </select>
            </label>
          ))}
        </div>
        {parents.length > 0 && (
          <label>
            <input
              type="checkbox"
              checked={!choice.keep_parents}
              onChange={(event) => setChoice({ ...choice, keep_parents: !event.currentTarget.checked })}
            />{" "}
            Take {parents.join(" and ")} from this sheet too, in place of those listed now
          </label>
        )}
        <div class="row">
          <button type="button" class="primary" disabled={!match || busy} onClick={accept}>
            Use this sheet
          </button>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          {match && table.from !== file && table.rows.length > 0 && (
            <span class="faint">
              Its {match.rows} rows replace the {table.rows.length} in {table.title}. Undo brings those back.
            </span>
          )}
        </div>
      </div>
    </Dialog>
  );
}
