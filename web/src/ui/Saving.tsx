import "./saving.css";
import { useState } from "preact/hooks";
import { connected, type Diagnostic, problemsOf } from "../core/api";
import { flushAll, type OpenFile, openFiles, queued, resume } from "../core/files";
import { Clash } from "./Clash";
import { download } from "./download";
import { Problems } from "./Problems";

/** Says whether every edit is on the disk. */
export function SaveStatus() {
  const states = openFiles.value.map((file) => file.state.value).concat(queued.value ?? []);
  const stuck = states.includes("clash") || states.includes("failed");
  const words = stuck ? "Not saved" : states.includes("saving") ? "Saving…" : "All saved";
  return (
    <span class={stuck ? "save-status stuck" : "save-status"} role="status">
      {states.length > 0 && words}
    </span>
  );
}

/** Says why edits are not being saved, and what to do. It stays in sight on every screen. */
export function SavingTrouble() {
  const [outcome, setOutcome] = useState("");
  const files = openFiles.value;
  return (
    <>
      <div class="saving-trouble">
        {!connected.value && <Stopped unsaved={files.filter((file) => file.state.value !== "saved")} />}
        {connected.value && files.map((file) => <FileTrouble key={file.name} file={file} />)}
        {outcome && (
          <p class="notice row" role="status">
            {outcome}
            <button type="button" onClick={() => setOutcome("")}>
              Close
            </button>
          </p>
        )}
      </div>
      {files.map(
        (file) => file.clash.value && <Clash key={file.name} file={file} theirs={file.clash.value} say={setOutcome} />,
      )}
    </>
  );
}

function Stopped({ unsaved }: { unsaved: OpenFile[] }) {
  const [pasted, setPasted] = useState("");
  const [problems, setProblems] = useState<Diagnostic[]>([]);
  const allSaved = unsaved.length === 0 && (queued.value ?? "saved") === "saved";
  const submit = (event: Event) => {
    event.preventDefault();
    resume(pasted).catch((error: unknown) => setProblems(problemsOf(error)));
  };
  return (
    <div class="notice error">
      <p role="alert">
        <strong>Rulesrun has stopped.</strong>{" "}
        {allSaved
          ? "All your changes were saved."
          : "Your latest changes are not saved, but they are still in this page, so keep it open."}{" "}
        Start Rulesrun again on the same folder. To carry on in this page, copy the address from the top of the new one,
        and paste it here.
      </p>
      <form class="row" onSubmit={submit}>
        <label class="row">
          New address
          <input
            type="text"
            autocomplete="off"
            value={pasted}
            onInput={(event) => setPasted(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary">
          Carry on
        </button>
        {unsaved.map((file) => (
          <Download key={file.name} file={file} />
        ))}
      </form>
      <Problems problems={problems} />
    </div>
  );
}

function FileTrouble({ file }: { file: OpenFile }) {
  if (file.state.value === "failed") {
    return (
      <div class="notice error" role="alert">
        <p>
          <strong>Your changes are not saved:</strong> {file.problems.value[0]?.message}. They are still in this page.
          If another program has the file open, close it there.
        </p>
        <div class="row">
          <button type="button" onClick={flushAll}>
            Try again
          </button>
          <Download file={file} />
        </div>
      </div>
    );
  }
  if (file.displaced.value === undefined || file.clash.value) return null;
  const accept = () => {
    file.displaced.value = undefined;
  };
  return (
    <div class="notice warning row" role="alert">
      <span>
        <strong>{file.name} was changed by another program or tab</strong> after you saved it. This page shows the
        changed text.
      </span>
      <button type="button" onClick={() => file.contest()}>
        Compare with mine
      </button>
      <button type="button" onClick={accept}>
        That is fine
      </button>
    </div>
  );
}

function Download({ file }: { file: OpenFile }) {
  const name = file.name.slice(file.name.lastIndexOf("/") + 1);
  // The mark at the start tells Notepad and Excel that it is UTF-8.
  const save = () => download(name, "application/octet-stream", "\ufeff", file.text.value);
  return (
    <button type="button" onClick={save}>
      Download {file.name}
    </button>
  );
}
