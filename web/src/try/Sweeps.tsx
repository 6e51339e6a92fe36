import { Fields } from "../form/Fields";
import { type Field, joinItems, type RuleForm, type Values } from "../form/values";
import type { Menu } from "./menu";
import { List, Typed } from "./Options";

/** A value to weigh a rule over. Its ends are "from", "to" and "by", or for records "only". */
export interface Sweep {
  field: Field;
  ends: Values;
}

/** What is asked of a rule, besides its values. */
export interface Asking {
  sweeps: Sweep[];
  given: string;
  outcome: string;
  /** Further values as they would be typed, such as `a.attacks=4..8`. */
  more: string;
}

export const plainAsking: Asking = { sweeps: [], given: "", outcome: "", more: "" };

function sweepArgument({ field, ends }: Sweep): string {
  const end = (name: string) => (ends.get(name) ?? "").trim();
  if (field.input === "record") return `${field.name}=${end("only") || "all"}`;
  return `${field.name}=${end("from")}..${end("to")}${end("by") && ` by ${end("by")}`}`;
}

export function askedArguments({ sweeps, more }: Asking): string[] {
  const typed = more.trim().split(/,?\s+(?=[^\s=,]+=)/);
  return [...sweeps.map(sweepArgument), ...typed.filter(Boolean)];
}

interface Props {
  menu: Menu;
  form: RuleForm;
  asking: Asking;
  onAsk: (asking: Asking) => void;
}

/** Up to two things to vary. The second is offered once there is a first. */
export function Sweeps({ menu, form, asking, onAsk }: Props) {
  const { sweeps } = asking;
  const own = form.fields.filter((field) => field.sweep || (field.input === "record" && !field.list));
  const settings = menu.settings.filter((setting) => !form.fields.some((field) => field.name === setting.name));
  const put = (at: number, sweep: Sweep | undefined) =>
    onAsk({ ...asking, sweeps: [...sweeps.slice(0, at), ...(sweep ? [sweep] : []), ...sweeps.slice(at + 1)] });
  const vary = (at: number, name: string) => {
    const field = [...own, ...settings].find((field) => field.name === name);
    const [from = "", to = ""] = field?.sweep ?? [];
    put(at, field && { field, ends: new Map(Object.entries({ from, to })) });
  };
  const group = (at: number, label: string, fields: Field[]) => {
    const free = fields.filter((field) => field.name !== sweeps[1 - at]?.field.name);
    return (
      free.length > 0 && (
        <optgroup label={label}>
          {free.map((field) => (
            <option key={field.name} value={field.name}>
              {field.label}
            </option>
          ))}
        </optgroup>
      )
    );
  };
  return (
    <>
      {["Vary", "And vary"].slice(0, sweeps.length + 1).map((label, at) => {
        const sweep = sweeps[at];
        return (
          <div key={label} class="try-sweep">
            <div class="try-pair">
              <List label={label} value={sweep?.field.name ?? ""} onChange={(name) => vary(at, name)}>
                <option value="">Nothing</option>
                {group(at, "Its values", own)}
                {group(at, "Settings", settings)}
              </List>
              {sweep && <Narrowing menu={menu} sweep={sweep} onChange={(changed) => put(at, changed)} />}
            </div>
            {sweep && sweep.field.input !== "tick" && sweep.field.input !== "record" && (
              <Fields
                fields={[
                  { ...sweep.field, name: "from", label: "From" },
                  { ...sweep.field, name: "to", label: "To" },
                ]}
                members={{}}
                values={sweep.ends}
                onChange={(ends) => put(at, { ...sweep, ends })}
              />
            )}
          </div>
        );
      })}
    </>
  );
}

/** Which records to take, or what step. */
function Narrowing({ menu, sweep, onChange }: { menu: Menu; sweep: Sweep; onChange: (sweep: Sweep) => void }) {
  const typed = (name: string, label: string, example: string) => (
    <Typed
      {...{ label, example }}
      value={sweep.ends.get(name) ?? ""}
      onChange={(text) => onChange({ ...sweep, ends: new Map(sweep.ends).set(name, text) })}
    />
  );
  const some = (menu.members[sweep.field.records ?? ""] ?? []).slice(0, 2).map((member) => member.name);
  if (sweep.field.input === "record") return typed("only", "All, or only these", joinItems(some) || "Line, Militia");
  return sweep.field.input === "number" ? typed("by", "In steps of", "2") : null;
}

/** The questions that are asked less often. */
export function Finer({ form, asking, onAsk }: Omit<Props, "menu">) {
  return (
    <details class="try-finer">
      <summary>Ask more closely</summary>
      <div class="try-pair">
        <Typed
          label="Only games where"
          example="result >= 1"
          value={asking.given}
          onChange={(given) => onAsk({ ...asking, given })}
        />
        <Typed
          label="Outcome to follow"
          example="no, 3+ or 1-2"
          value={asking.outcome}
          onChange={(outcome) => onAsk({ ...asking, outcome })}
        />
        <Typed
          label="Other values"
          example={form.kind === "expression" ? "n=1..8" : "a.attacks=4..8"}
          value={asking.more}
          onChange={(more) => onAsk({ ...asking, more })}
        />
      </div>
    </details>
  );
}
