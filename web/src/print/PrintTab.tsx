import "./print.css";
import { useRef, useState } from "preact/hooks";
import { address, type RulesRef } from "../core/api";
import { revision } from "../core/files";
import { useAnswer } from "../core/hooks";
import { Problems } from "../ui/Problems";

/** See paper in internal/web/print.go. */
interface Paper {
  kind: string;
  command: string;
  title: string;
  part: string;
  asks: { name: string; label: string; options?: string[]; sample: string }[];
}

const keyOf = (paper: Paper) => `${paper.kind} ${paper.command}`;

/** The rules may be a saved game, whose pages have what one seat may see. */
export function PrintTab({ rules, scenario, seat = "" }: RulesRef & { seat?: string }) {
  const { result: papers, problems } = useAnswer<Paper[]>("print/list", { rules, scenario });
  const [chosen, choose] = useState("");
  const [given, setGiven] = useState<Record<string, string>>({});
  const frame = useRef<HTMLIFrameElement>(null);
  const paper = papers?.find((p) => keyOf(p) === chosen) ?? papers?.[0];
  if (!papers || !paper) {
    return (
      <>
        {problems.length > 0 && <p>There is nothing to print until this is put right.</p>}
        <Problems problems={problems} />
      </>
    );
  }
  const slot = (name: string) => `${seat} ${paper.command} ${name}`;
  const filled = (ask: Paper["asks"][number]) =>
    given[slot(ask.name)] ?? (ask.options?.includes(seat) ? seat : ask.sample);
  const args = paper.asks.map((ask) => ["arg", `${ask.name}=${filled(ask)}`]);
  const query = { rules, scenario, seat, kind: paper.kind, command: paper.command };
  const source = `${address("/print", query)}&${new URLSearchParams(args)}`;
  const file = `${[rules.replace(/^.*\/|\.(rules|game)$/gi, ""), seat, paper.command || paper.kind].filter(Boolean).join("-")}.html`;
  return (
    <div class="print">
      <div class="card stack">
        <fieldset>
          <legend>What to print</legend>
          {papers.map((p, i) => (
            <div key={keyOf(p)}>
              {p.part && p.part !== papers[i - 1]?.part && <strong class="print-part">{p.part}</strong>}
              <label>
                <input type="radio" name="paper" checked={p === paper} onChange={() => choose(keyOf(p))} /> {p.title}
              </label>
            </div>
          ))}
        </fieldset>
        {paper.asks.map((ask) => (
          <Blank
            key={slot(ask.name)}
            ask={ask}
            value={filled(ask)}
            onChange={(value) => setGiven({ ...given, [slot(ask.name)]: value })}
          />
        ))}
        <div class="row">
          <button type="button" class="primary" onClick={() => frame.current?.contentWindow?.print()}>
            Print…
          </button>
          <a class="button" href={source} download={file}>
            Download
          </a>
        </div>
        <small class="faint">For a PDF, press Print and choose “Save as PDF”.</small>
      </div>
      <iframe
        key={`${source} ${revision.value}`}
        ref={frame}
        title={`Preview: ${paper.title}`}
        src={source}
        onLoad={(e) => settle(e.currentTarget)}
      />
    </div>
  );
}

function Blank(props: { ask: Paper["asks"][number]; value: string; onChange: (value: string) => void }) {
  const { ask, value, onChange } = props;
  return (
    <div class="field">
      <label for={`print-${ask.name}`}>{ask.label}</label>
      {ask.options ? (
        <select id={`print-${ask.name}`} value={value} onChange={(e) => onChange(e.currentTarget.value)}>
          {ask.options.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      ) : (
        <input id={`print-${ask.name}`} value={value} onChange={(e) => onChange(e.currentTarget.value)} />
      )}
    </div>
  );
}

/** Makes the paper as long as what is on it, and takes the token out of the address that a browser prints at its foot. */
function settle(frame: HTMLIFrameElement): void {
  if (!frame.contentDocument) return;
  frame.style.height = `${frame.contentDocument.documentElement.scrollHeight + 2}px`;
  frame.contentWindow?.history.replaceState(null, "", "/print");
}
