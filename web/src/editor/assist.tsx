// What the editor offers as one types and points.
import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  hoverTooltip,
  keymap,
  placeholder,
} from "@codemirror/view";
import { render } from "preact";
import { Explained } from "./Explained";
import type { Session } from "./session";
import type { Completions, Edit, Explanation } from "./types";

/** The search panel's words, as a word processor has them. */
const phrases = {
  next: "Next",
  previous: "Previous",
  "match case": "Match case",
  "by word": "Whole words",
  replace: "Replace",
  "replace all": "Replace all",
  Replace: "Replace with",
};

export function assist(session: Session): Extension {
  return [
    history(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    search({ top: true }),
    EditorState.phrases.of(phrases),
    explaining(session),
    session.options.file
      ? [
          // Nothing is picked until the user picks it, so that Enter after a whole word only starts a line.
          autocompletion({ override: [completing(session)], icons: false, selectOnOpen: false }),
          pasting(session),
          placeholder("Type your rules here, or paste a table from Word or Excel."),
        ]
      : [],
    // Tab takes a suggestion if one is showing. Otherwise it moves on, as it does everywhere else in the page.
    keymap.of([{ key: "Tab", run: takeSuggestion }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
  ];
}

function takeSuggestion(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

const word = /^[\p{L}\p{N}_]*$/u;

function completing(session: Session): CompletionSource {
  return async (context) => {
    if (!context.explicit && !context.matchBefore(/[\p{L}_.]$/u)) return null;
    const controller = new AbortController();
    context.addEventListener("abort", () => controller.abort());
    const question = { text: context.state.doc.toString(), at: context.pos };
    const found = await session.ask<Completions>("complete", question, controller.signal).catch(() => undefined);
    if (!found?.items.length) return null;
    const options = found.items.map((item, i) => ({
      label: item.label,
      apply: item.insert,
      detail: item.detail,
      info: item.help || undefined,
      sortText: String(i).padStart(6, "0"),
    }));
    return { from: found.from, to: Math.max(found.to, context.pos), options, validFor: word };
  };
}

/** A paste goes in as it is. The program may then make a table of it, as a step that can be undone. */
function pasting(session: Session): Extension {
  const mend = async (text: string, from: number, at: number) => {
    const edit = await session.ask<Edit | null>("pasted", { text, from, at });
    if (edit) await session.apply([edit], text);
  };
  return [
    // Word ends a line inside a cell with a vertical tab.
    EditorView.clipboardInputFilter.of((text) => text.replaceAll("\v", " ")),
    EditorView.updateListener.of((update) => {
      if (!update.transactions.some((change) => change.isUserEvent("input.paste"))) return;
      update.changes.iterChangedRanges((_fromA, _toA, from, to) => {
        mend(update.state.doc.toString(), from, to).catch(() => undefined); // it then stays as it was pasted
      });
    }),
  ];
}

function explaining(session: Session): Extension {
  return hoverTooltip(
    async (_view, at) => {
      const found = await session.ask<Explanation | null>("explain", { at }).catch(() => null);
      if (!found) return null;
      const create = () => {
        const dom = document.createElement("div");
        dom.className = "explained-tip";
        render(<Explained session={session} explanation={found} />, dom);
        return { dom, destroy: () => render(null, dom) };
      };
      return { pos: found.from, end: found.to, create };
    },
    { hideOnChange: true },
  );
}
