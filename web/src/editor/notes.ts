// Signs in the margin, from any number of sources, each of which replaces only its own.
import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { type EditorView, GutterMarker, gutter } from "@codemirror/view";

export interface LineNote {
  line: number;
  /** One character, such as a tick. */
  sign: string;
  tone: "good" | "bad" | "doubt";
  words: string;
}

class Sign extends GutterMarker {
  constructor(
    readonly source: string,
    readonly note: LineNote,
  ) {
    super();
  }

  override toDOM(): Node {
    const sign = document.createElement("span");
    sign.className = `tone-${this.note.tone}`;
    sign.textContent = this.note.sign;
    sign.title = this.note.words;
    return sign;
  }
}

const setNotes = StateEffect.define<{ source: string; notes: LineNote[] }>();

const signs = StateField.define<RangeSet<Sign>>({
  create: () => RangeSet.empty,
  update(old, change) {
    const doc = change.newDoc;
    let all = old.map(change.changes);
    for (const effect of change.effects) {
      if (!effect.is(setNotes)) continue;
      const { source, notes } = effect.value;
      const add = notes
        .filter((note) => note.line >= 1 && note.line <= doc.lines)
        .map((note) => new Sign(source, note).range(doc.line(note.line).from));
      all = all.update({ filter: (_from, _to, sign) => sign.source !== source, add, sort: true });
    }
    return all;
  },
});

export const margin: Extension = [signs, gutter({ class: "line-notes", markers: (view) => view.state.field(signs) })];

export function showNotes(view: EditorView, source: string, notes: LineNote[]): void {
  view.dispatch({ effects: setNotes.of({ source, notes }) });
}
