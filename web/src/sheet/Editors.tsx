// The ways to change a cell, and to add a row.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Desk } from "./desk";
import { Field } from "./Field";
import { Trouble } from "./Marks";
import { SettingLine } from "./Settings";
import type { Cell, Column, Panel } from "./types";

/** Puts the cursor in the first box of something, as it appears. */
function useFirstBox<E extends HTMLElement>() {
  const element = useRef<E>(null);
  useLayoutEffect(() => {
    const box = element.current?.querySelector<HTMLElement>("input, select");
    box?.focus();
    if (box instanceof HTMLInputElement) box.select();
  }, []);
  return element;
}

interface CellProps {
  cell: Cell;
  onChange: (typed: string) => Promise<boolean>;
  /** Returning says whether the cursor goes back to the cell. */
  onClose: (returning: boolean) => void;
}

/** A box in the cell itself. Enter or leaving it makes the change, and Escape gives it up. */
export function CellBox({ cell, label, onChange, onClose }: CellProps & { label: string }) {
  const holder = useFirstBox<HTMLSpanElement>();
  const [typed, setTyped] = useState(cell.written);
  const sent = useRef<string | undefined>(undefined);
  const finish = async (text: string, returning: boolean) => {
    if (text === sent.current) return;
    sent.current = text;
    if (text === cell.written || (await onChange(text))) onClose(returning);
  };
  return (
    <span ref={holder}>
      <input
        class="sheet-box"
        aria-label={label}
        autocomplete="off"
        value={typed}
        size={Math.max(4, typed.length + 1)}
        onInput={(event) => {
          sent.current = undefined;
          setTyped(event.currentTarget.value);
        }}
        onBlur={(event) => finish(event.currentTarget.value, false)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" && event.key !== "Escape") return;
          event.preventDefault(); // or the same key would press the cell again
          if (event.key === "Enter") return finish(event.currentTarget.value, true);
          sent.current = event.currentTarget.value;
          return onClose(true);
        }}
      />
    </span>
  );
}

/** What opens under a cell that has choices, or that is filled from settings. */
export function CellForm(props: CellProps & { desk: Desk; column: Column; place: string }) {
  const { desk, cell, column, place, onChange, onClose } = props;
  const holder = useFirstBox<HTMLFieldSetElement>();
  const settings = (cell.settings ?? []).flatMap((name) => desk.setting(name) ?? []);
  const [rewriting, setRewriting] = useState(settings.length === 0);
  const [typed, setTyped] = useState(cell.written);
  return (
    <fieldset ref={holder} class="sheet-form" onKeyDown={(event) => event.key === "Escape" && onClose(true)}>
      {settings.length > 0 && <legend>This comes from {settings.length > 1 ? "settings" : "a setting"}</legend>}
      {settings.map((setting) => (
        <SettingLine key={setting.name} desk={desk} setting={setting} under={place} />
      ))}
      <form
        onSubmit={async (event) => {
          event.preventDefault();
          if (typed === cell.written || (await onChange(typed))) onClose(true);
        }}
      >
        {rewriting && <Field column={column} value={typed} onInput={setTyped} />}
        <div class="row">
          <button type="submit" class="primary">
            Done
          </button>
          <button type="button" class="quiet" onClick={() => (rewriting ? onClose(true) : setRewriting(true))}>
            {rewriting ? "Cancel" : "Write something else here"}
          </button>
        </div>
      </form>
    </fieldset>
  );
}

export function AddForm({ desk, panel, onClose }: { desk: Desk; panel: Panel; onClose: () => void }) {
  const holder = useFirstBox<HTMLFormElement>();
  const [cells, setCells] = useState(panel.columns.map(() => ""));
  return (
    <form
      ref={holder}
      class="sheet-form"
      onKeyDown={(event) => event.key === "Escape" && onClose()}
      onSubmit={async (event) => {
        event.preventDefault();
        if (await desk.edit({ action: "add", chart: panel.name, cells }, `${panel.name} new`)) onClose();
      }}
    >
      <div class="sheet-fields">
        {panel.columns.map(
          (column, i) =>
            !column.fixed && (
              <Field
                key={i}
                column={column}
                label={panel.kind === "modifiers" && i > 1 ? `${column.heading} (optional)` : column.heading}
                value={cells[i] ?? ""}
                onInput={(value) => setCells((old) => old.map((text, j) => (j === i ? value : text)))}
              />
            ),
        )}
      </div>
      <Trouble desk={desk} place={`${panel.name} new`} />
      <div class="row">
        <button type="submit" class="primary">
          Add it
        </button>
        <button type="button" class="quiet" onClick={onClose}>
          Cancel
        </button>
      </div>
    </form>
  );
}
