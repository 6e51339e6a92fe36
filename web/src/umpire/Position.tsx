import { useEffect, useState } from "preact/hooks";
import { call, type Diagnostic, problemsOf } from "../core/api";
import { Fields } from "../form/Fields";
import { type Field, type Members, type Values, valueIn } from "../form/values";
import type { Outcome } from "../game/types";
import { Dialog } from "../ui/Dialog";
import { Problems } from "../ui/Problems";
import { Panel } from "./Panel";
import type { ToolProps } from "./Tools";
import type { Cell, Grid, Position } from "./types";
import { useAction } from "./useAction";

const mostRows = 150;

/** A cell that is being corrected. */
interface Chosen extends Cell {
  whose: string;
  field: Field;
}

/** Every value of the position, any of which the umpire may correct. */
export function PositionPanel({ game, screen, onClose }: ToolProps) {
  const [seen, setSeen] = useState<{ at?: string; position?: Position; problems: Diagnostic[] }>({ problems: [] });
  const [chosen, choose] = useState<Chosen>();
  const [typed, setTyped] = useState("");
  useEffect(() => {
    const job = new AbortController();
    call<Position>("umpire/position", { game }, job).then(
      (position) => job.signal.aborted || setSeen({ at: screen.position, position, problems: [] }),
      (error: unknown) => job.signal.aborted || setSeen({ problems: problemsOf(error) }),
    );
    return () => job.abort();
  }, [screen.position]);
  return (
    <Panel title="Correct a value" wide onClose={onClose}>
      <p class="faint">Click a value to change it. A correction goes in the log, and can be undone.</p>
      <Problems problems={seen.problems} />
      <input
        type="search"
        aria-label="Find by name"
        placeholder="Find by name"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      {seen.position?.grids.length === 0 && <p class="empty">These rules keep nothing that could be corrected.</p>}
      {seen.position?.grids.map((grid) => (
        <GridTable
          key={`${grid.part} ${grid.name}`}
          grid={grid}
          wanted={typed.trim().toLowerCase()}
          onChoose={choose}
        />
      ))}
      {chosen && seen.position && (
        <Correction
          key={chosen.target}
          {...{ game, chosen, position: seen.at ?? "", members: seen.position.members }}
          onDone={() => choose(undefined)}
        />
      )}
    </Panel>
  );
}

function GridTable({ grid, wanted, onChoose }: { grid: Grid; wanted: string; onChoose: (cell: Chosen) => void }) {
  const rows = grid.rows.filter((row) => `${row.name} ${row.group}`.toLowerCase().includes(wanted));
  if (rows.length === 0) return null;
  const title = grid.part ? `${grid.title} (${grid.part.replaceAll("_", " ")})` : grid.title;
  // A row is headed by its name, so that field needs no column of its own.
  const columns = [...grid.columns.entries()].filter(([, field]) => field.name !== "name");
  const value = (whose: string, cell: Cell | undefined, field: Field) => {
    if (!cell?.target) return cell?.value;
    const label = `${whose}, ${field.label}: ${cell.value || "blank"}`;
    return (
      <button type="button" class="quiet" aria-label={label} onClick={() => onChoose({ ...cell, whose, field })}>
        {cell.value || "–"}
      </button>
    );
  };
  return (
    <section>
      <h3>{title}</h3>
      {grid.state ? (
        <dl class="umpire-state">
          {grid.columns.map((field, i) => (
            <div key={field.name}>
              <dt>{field.label}</dt>
              <dd>{value(title, rows[0]?.cells[i], field)}</dd>
            </div>
          ))}
        </dl>
      ) : (
        <div class="umpire-grid">
          <table class="printed">
            <thead>
              <tr>
                <th>Name</th>
                {columns.map(([, field]) => (
                  <th key={field.name}>{field.label}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.slice(0, mostRows).map((row, at) => (
                <tr key={at}>
                  <th scope="row">
                    {row.name} <small class="faint">{row.group}</small>
                  </th>
                  {columns.map(([i, field]) => (
                    <td key={field.name}>{value(row.name, row.cells[i], field)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {rows.length > mostRows && <p class="faint">And {rows.length - mostRows} more: find them by name.</p>}
    </section>
  );
}

function Correction(props: { game: string; position: string; chosen: Chosen; members: Members; onDone: () => void }) {
  const { game, position, chosen, members, onDone } = props;
  const field = { ...chosen.field, value: chosen.value };
  const [values, setValues] = useState<Values>(new Map());
  const action = useAction();
  useEffect(() => {
    const cell = document.activeElement;
    return () => cell instanceof HTMLElement && cell.focus();
  }, []);
  const save = (event: Event) => {
    event.preventDefault();
    action.run(async () => {
      const value = valueIn(values, field);
      const request = { game, position, id: crypto.randomUUID(), target: chosen.target, value };
      const outcome = await call<Outcome>("umpire/correct", request);
      if (outcome.number > 0 || outcome.problems.length === 0) onDone();
      return outcome.problems;
    });
  };
  return (
    <Dialog title={chosen.whose} onClose={onDone}>
      <form class="stack umpire-correction" onSubmit={save}>
        <Fields fields={[field]} members={members} values={values} onChange={setValues} />
        <Problems problems={action.problems} />
        <div class="row">
          <button type="submit" class="primary" disabled={action.busy}>
            Correct it
          </button>
          <button type="button" onClick={onDone}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  );
}
