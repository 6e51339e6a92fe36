import { Hint } from "../ui/Hint";
import type { Desk } from "./desk";

/** What something was, with the way back to that if it has one of its own. */
export function Was({ words, what, onPutBack }: { words: string; what: string; onPutBack?: () => void }) {
  return (
    <span class="sheet-was">
      {words}{" "}
      {onPutBack && (
        <button type="button" class="quiet" aria-label={`Put back ${what}`} onClick={onPutBack}>
          Put back
        </button>
      )}
    </span>
  );
}

/** Why the last edit at some place was not made. */
export function Trouble({ desk, place }: { desk: Desk; place: string }) {
  const trouble = desk.trouble.value;
  const first = trouble?.place === place ? trouble.problems[0] : undefined;
  if (!first) return null;
  return (
    <p class="notice error sheet-trouble" role="alert" ref={bringIntoView}>
      <strong>Not changed: {first.message}.</strong> <Hint text={first.hint} />
    </p>
  );
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
