import { useEffect, useState } from "preact/hooks";
import { call, type Diagnostic, problemsOf } from "../core/api";
import { Dialog } from "../ui/Dialog";
import { Problems } from "../ui/Problems";
import type { Desk } from "./desk";
import { Matcher } from "./Matcher";
import type { Table } from "./types";

interface Props {
  desk: Desk;
  table: Table;
  /** A spreadsheet of the folder, or the text of one, if that has been chosen already. */
  file?: string;
  pasted?: string;
  onClose: () => void;
}

function base64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** Has a list read a spreadsheet: first which one, and then what its columns mean. */
export function Importer({ desk, table, pasted, onClose, ...given }: Props) {
  const [file, setFile] = useState(given.file);
  const [problems, setProblems] = useState<Diagnostic[]>([]);
  const bring = (name: string, blob: Blob) =>
    base64(blob)
      .then((data) => call<string>("armies/bring", { name, data }))
      .then(setFile, (error: unknown) => setProblems(problemsOf(error)));
  const bringText = (text: string) => bring(`${table.title}.tsv`, new Blob(["\ufeff", text]));
  useEffect(() => {
    if (pasted) bringText(pasted);
  }, []);
  if (file) return <Matcher {...{ desk, table, file, onClose }} />;
  const present = desk.outline.value?.files.filter((name) => /\.(xlsx|csv|tsv)$/i.test(name)) ?? [];
  return (
    <Dialog title={`A spreadsheet for ${table.title}`} onClose={onClose}>
      <div class="stack">
        <p>It needs a row of headings, and then a row for each. Your own headings and words will do.</p>
        <label class="field">
          From this computer (it is copied into the workbench's folder)
          <input
            type="file"
            accept=".xlsx,.csv,.tsv"
            onChange={({ currentTarget }) => {
              const chosen = currentTarget.files?.[0];
              if (chosen) bring(chosen.name, chosen);
            }}
          />
        </label>
        {present.length > 0 && (
          <div class="row">
            Already in the folder:
            {present.map((name) => (
              <button key={name} type="button" onClick={() => setFile(name)}>
                {name}
              </button>
            ))}
          </div>
        )}
        <label class="field">
          Or paste the cells here, with their headings
          <textarea rows={2} onPaste={(event) => bringText(event.clipboardData?.getData("text/plain") ?? "")} />
        </label>
        <Problems problems={problems} />
        <div class="row">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </div>
    </Dialog>
  );
}
