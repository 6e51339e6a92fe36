// Colours come from the program. Until fresh ones arrive, the old ones move with the text.
import { RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Analysis } from "./types";

export const setColours = StateEffect.define<Analysis>();

export const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, change) {
    for (const effect of change.effects) if (effect.is(setColours)) return decorate(effect.value);
    return old.map(change.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function decorate({ kinds, tokens }: Analysis): DecorationSet {
  // A letter typed at the end of a word takes that word's colour.
  const styles = kinds.map((kind) => Decoration.mark({ class: `is-${kind}`, inclusiveEnd: true }));
  const all = new RangeSetBuilder<Decoration>();
  for (let i = 0; i < tokens.length; i += 3) {
    const [from = 0, to = 0, kind = 0] = tokens.slice(i, i + 3);
    const style = styles[kind];
    if (style && from < to) all.add(from, to, style);
  }
  return all.finish();
}
