import { connected } from "../core/api";
import { openFiles } from "../core/files";

/** Says whether every edit is on the disk. */
export function SaveStatus() {
  const states = openFiles.value.map((file) => file.state.value);
  const stuck = states.includes("clash") || states.includes("failed");
  const words = stuck ? "Not saved" : states.includes("saving") ? "Saving…" : "All saved";
  return (
    <span class={stuck ? "save-status stuck" : "save-status"} role="status">
      {states.length > 0 && words}
    </span>
  );
}

/** Says why edits are not being saved, and what to do. */
export function SavingTrouble() {
  if (connected.value) return null;
  return (
    <p class="notice error" role="alert">
      <strong>Rulesrun has stopped.</strong> What you typed is still in this page.
    </p>
  );
}
