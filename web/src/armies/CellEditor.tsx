import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { joinItems, splitItems } from "../form/values";
import type { Column } from "./types";

/** How a cell was opened: by typing over it, or to amend what it has. */
export interface Opening {
  text: string;
  typed: boolean;
}

interface Props extends Opening {
  column: Column;
  /** Takes the text, which is undefined after Escape, and the key that ended the typing. */
  onClose: (text: string | undefined, key?: KeyboardEvent) => void;
}

const mostOptions = 200;

/** The box in which a cell is typed, over a list of what it could be. */
export function CellEditor({ column, onClose, ...opening }: Props) {
  const [text, setText] = useState(opening.text);
  const [active, setActive] = useState(-1);
  const [place, setPlace] = useState<{ left: string; top?: string; bottom?: string; minWidth: string }>();
  const input = useRef<HTMLInputElement>(null);
  const closed = useRef(false);
  const id = useId();
  useLayoutEffect(() => {
    input.current?.focus({ preventScroll: true });
    const box = input.current?.getBoundingClientRect();
    if (!box) return;
    const side = box.bottom > innerHeight * 0.7 ? { bottom: `${innerHeight - box.top}px` } : { top: `${box.bottom}px` };
    setPlace({ left: `${box.left}px`, minWidth: `${box.width}px`, ...side });
  }, []);
  useLayoutEffect(() => document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" }), [active]);

  const narrowed = !column.several && (opening.typed || text !== opening.text);
  const options = (column.options ?? [])
    .filter((option) => !narrowed || option.toLowerCase().includes(text.trim().toLowerCase()))
    .slice(0, mostOptions);
  const taking = (option: string) => (column.several ? joinItems([...splitItems(text), option]) : option);
  const close = (result: string | undefined, key?: KeyboardEvent) => {
    if (closed.current) return;
    closed.current = true;
    onClose(result, key);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    event.stopPropagation();
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    const option = options[active];
    if (event.isComposing) return;
    if (step !== 0 && options.length > 0 && !(opening.typed && options.length === 1 && options[0] === text)) {
      setActive(Math.max(0, Math.min(active + step, options.length - 1)));
    } else if (event.key === "Escape") {
      close(undefined, event);
    } else if (event.key === "Enter" || event.key === "Tab" || (opening.typed && event.key.startsWith("Arrow"))) {
      close(option === undefined ? text : taking(option), event);
    } else {
      return;
    }
    event.preventDefault();
  };
  return (
    <>
      <input
        ref={input}
        role="combobox"
        aria-label={column.heading || "Cell"}
        aria-expanded={options.length > 0}
        aria-controls={id}
        aria-activedescendant={options[active] && `${id}-${active}`}
        autocomplete="off"
        value={text}
        onInput={(event) => {
          setText(event.currentTarget.value);
          setActive(-1);
        }}
        onKeyDown={onKeyDown}
        onMouseDown={(event) => event.stopPropagation()}
        onBlur={() => document.hasFocus() && close(text)}
      />
      <div id={id} class="grid-options" role="listbox" aria-label="Choices" hidden={!options.length} style={place}>
        {options.map((option, i) => (
          <div
            key={option}
            id={`${id}-${i}`}
            role="option"
            tabIndex={-1}
            aria-selected={i === active}
            onMouseDown={(event) => {
              event.preventDefault();
              event.stopPropagation();
              close(taking(option));
            }}
          >
            {option}
          </div>
        ))}
      </div>
    </>
  );
}
