import type { Extension } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";

const nonce = document.querySelector<HTMLMetaElement>("meta[name=style-nonce]")?.content ?? "";

const panel = { background: "var(--paper)", color: "var(--ink)", fontFamily: "var(--sans)" };

const theme = EditorView.theme({
  "&": { background: "var(--paper)", color: "var(--ink)", fontSize: "13.5px" },
  "&.cm-focused": { outline: "2px solid var(--accent)" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--desk)", color: "var(--faint)", borderColor: "var(--rule)" },
  ".cm-activeLine": { background: "color-mix(in srgb, var(--shade) 45%, transparent)" },
  ".cm-activeLineGutter": { background: "var(--shade)", color: "var(--ink)" },
  ".cm-placeholder": { color: "var(--faint)" },
  ".cm-searchMatch": { background: "var(--changed)" },
  ".cm-searchMatch-selected": { background: "var(--changed)", outline: "2px solid var(--doubt)" },
  ".cm-panels": { ...panel, borderColor: "var(--rule)" },
  ".cm-search [name=select], .cm-search label:has([name=re])": { display: "none" },
  ".cm-panel.cm-search label": { fontSize: "0.9rem" },
  ".cm-panel.cm-search [name=close]": { color: "var(--ink)", padding: "0.2rem 0.5rem" },
  ".cm-textfield, .cm-button": { ...panel, fontSize: "0.9rem", border: "1px solid var(--edge)", borderRadius: "4px" },
  ".cm-tooltip": { ...panel, border: "1px solid var(--edge)", borderRadius: "4px", maxWidth: "min(36rem, 90vw)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", maxHeight: "16em" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.15rem 0.5rem" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
  ".cm-completionDetail": { fontFamily: "var(--sans)", marginLeft: "1em" },
  ".cm-diagnosticAction": { background: "var(--accent)", color: "var(--on-accent)" },
});

/** What every view of a file's text has. The label names it to a screen reader. */
export function look(label: string): Extension {
  return [
    EditorView.cspNonce.of(nonce),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    lineNumbers(),
    theme,
  ];
}
