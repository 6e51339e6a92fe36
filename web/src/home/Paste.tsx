import { useState } from "preact/hooks";
import type { Diagnostic } from "../core/api";
import { useAnswer } from "../core/hooks";
import { Help } from "../ui/Help";
import { Problems } from "../ui/Problems";
import { NewRules } from "./NewRules";

/** See TableReading in internal/service/home.go. */
interface Reading {
  on: string;
  ways: string[];
  headings: string[];
  rows: string[][];
  problems: Diagnostic[];
}

const wayWords: Record<string, string> = {
  lot: "Any row, at random",
  number: "Look up a number in the first column",
  word: "Look up a name in the first column",
};

export function NewTable() {
  const [table, setTable] = useState("");
  const [on, setOn] = useState("");
  const given = table.trim() !== "";
  const answer = useAnswer<Reading>("home/paste", given ? { table, on } : undefined);
  const reading = given ? answer.result : undefined;
  const broken = reading?.rows.length === 0;
  return (
    <NewRules
      heading="Paste a table"
      like="Weather"
      makings={reading && { table, on }}
      tab={broken ? "text" : "sheet"}
      verb={broken ? "Keep it, and mend it later" : "Make it"}
    >
      <label class="field">
        Your table
        <textarea
          class="home-paste"
          rows={6}
          spellcheck={false}
          placeholder={"Copy it in Word or Excel and paste it here, or type it:\n1-3 Fine\n4-5 Rain\n6 Fog"}
          value={table}
          onInput={(e) => setTable(e.currentTarget.value)}
        />
      </label>
      {reading && (
        <label class="field">
          To pick a row
          <select aria-label="To pick a row" value={reading.on} onChange={(e) => setOn(e.currentTarget.value)}>
            {reading.ways.map((way) => (
              <option key={way} value={way}>
                {wayWords[way] ?? `Throw ${way}`}
              </option>
            ))}
          </select>
        </label>
      )}
      {given && <Problems problems={reading?.problems ?? answer.problems} />}
      {reading && !broken && <AsRead reading={reading} />}
      <Help page="language" heading="pasted-tables">
        What can be pasted
      </Help>
    </NewRules>
  );
}

function AsRead({ reading }: { reading: Reading }) {
  return (
    <section>
      <h3>How it was read</h3>
      <table class="printed">
        <thead>
          <tr>
            {reading.headings.map((heading, i) => (
              <th key={i}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {reading.rows.map((row, r) => (
            <tr key={r}>
              {row.map((cell, i) => (
                <td key={i}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
