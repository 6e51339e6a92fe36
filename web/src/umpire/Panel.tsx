import type { ComponentChildren } from "preact";
import { Dialog } from "../ui/Dialog";

/** One of the umpire's tools, over the game. */
export function Panel(props: { title: string; wide?: boolean; onClose: () => void; children: ComponentChildren }) {
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <button type="button" class="umpire-close" onClick={props.onClose}>
        Close
      </button>
      <div class={`stack umpire-panel${props.wide ? " wide" : ""}`}>{props.children}</div>
    </Dialog>
  );
}
