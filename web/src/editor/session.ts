// One rule file in an editor, and what the program knows of its present text.
import { historyField, isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { diff } from "@codemirror/merge";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { effect, signal } from "@preact/signals";
import { call, type Diagnostic, problem, problemsOf, Refusal, type RulesRef } from "../core/api";
import { type OpenFile, openFile, revision } from "../core/files";
import { colours, setColours } from "./colours";
import { look } from "./look";
import { margin, showNotes } from "./notes";
import type { Analysis, Edit, Example, Mark, Range } from "./types";

// Milliseconds without a keystroke before the text is checked, and then before its examples are run.
const checkAfter = 120;
const examplesAfter = 400;

/** The text, cursor and undo history of each file as it was left, for when the user comes back from another tab. */
const left = new WeakMap<OpenFile, unknown>();
const lasting = { history: historyField };

export interface SessionOptions {
  /** Without one, the text can only be read. */
  file?: OpenFile;
  /** The text to show where there is no file. A built-in ruleset needs none. */
  text?: string;
  runsExamples?: boolean;
  extensions?: (session: Session) => Extension;
}

export class Session {
  readonly view: EditorView;
  readonly text;
  /** They are undefined until the first answer. */
  readonly marks = signal<Mark[] | undefined>(undefined);
  readonly examples = signal<Example[]>([]);
  /** Whether the marks are of the text as it stands. */
  readonly fresh = signal(false);
  /** Why the last thing that was asked for could not be done. */
  readonly problems = signal<Diagnostic[]>([]);
  private readonly stops: (() => void)[];

  constructor(
    readonly ref: RulesRef,
    readonly options: SessionOptions,
  ) {
    const { file } = options;
    const config = {
      doc: file?.text.peek() ?? options.text ?? "",
      extensions: [
        look(`The text of ${ref.rules}`),
        colours,
        margin,
        EditorState.readOnly.of(!file),
        EditorState.tabSize.of(8),
        EditorView.updateListener.of((update) => update.docChanged && this.changed()),
        options.extensions?.(this) ?? [],
      ],
    };
    const before = file && left.get(file);
    const state = before ? EditorState.fromJSON(before, config, lasting) : EditorState.create(config);
    this.text = signal(state.doc.toString());
    this.view = new EditorView({ state, scrollTo: EditorView.scrollIntoView(state.selection.main, { y: "center" }) });
    this.stops = [file?.text.subscribe((text) => this.become(text)) ?? (() => {}), effect(() => this.check())];
  }

  close(): void {
    for (const stop of this.stops) stop();
    if (this.options.file) left.set(this.options.file, this.view.state.toJSON(lasting));
    this.view.destroy();
  }

  get cursor(): number {
    return this.view.state.selection.main.head;
  }

  /** Asks about the present text, at the cursor unless the question says otherwise. */
  ask<Result>(name: string, question: object = {}, signal?: AbortSignal): Promise<Result> {
    return call(`editor/${name}`, { ...this.ref, text: this.text.peek(), at: this.cursor, ...question }, { signal });
  }

  /** Does something that the user asked for, and says why if it cannot. */
  async attempt(action: () => Promise<void>): Promise<void> {
    this.problems.value = [];
    try {
      await action();
    } catch (error) {
      this.problems.value = problemsOf(error);
    }
  }

  /** Changes only what differs, so that the cursor and the colours keep their places. */
  become(text: string): void {
    const old = this.text.peek();
    if (text === old) return;
    const changes = diff(old, text, { scanLimit: 2000, timeout: 200 });
    this.view.dispatch({
      changes: changes.map((c) => ({ from: c.fromA, to: c.toA, insert: text.slice(c.fromB, c.toB) })),
    });
  }

  select({ from, to }: Range): void {
    const within = (at: number) => Math.min(at, this.view.state.doc.length);
    const effects = EditorView.scrollIntoView(within(from), { y: "center" });
    this.view.dispatch({ selection: { anchor: within(to), head: within(from) }, effects });
    this.view.focus();
  }

  goToLine(number: number): void {
    const { doc } = this.view.state;
    const { from } = doc.line(Math.min(Math.max(Math.trunc(number), 1), doc.lines));
    this.select({ from, to: from });
  }

  /** Makes all of some edits, which were worked out from a text, or none if any file has changed since. */
  async apply(edits: Edit[], from: string): Promise<void> {
    const files = await Promise.all([...new Set(edits.map((edit) => edit.file))].map(openFile));
    const of = (file: OpenFile) => edits.filter((edit) => edit.file === file.name);
    const fits = (file: OpenFile) => of(file).every((edit) => file.text.value.slice(edit.from, edit.to) === edit.old);
    if (from !== this.text.value || !files.every(fits)) throw overtaken();
    for (const file of files) {
      if (file === this.options.file) this.view.dispatch({ changes: of(file), annotations: isolateHistory.of("full") });
      else
        file.edit(
          EditorState.create({ doc: file.text.value })
            .update({ changes: of(file) })
            .newDoc.toString(),
        );
    }
  }

  fix(edit: Edit): Promise<void> {
    return this.attempt(async () => {
      if (!this.fresh.value) throw overtaken();
      await this.apply([edit], this.text.value);
      if (edit.file === this.ref.rules) this.select({ from: edit.from, to: edit.from + edit.insert.length });
    });
  }

  private changed(): void {
    const text = this.view.state.doc.toString();
    this.fresh.value = false;
    this.problems.value = [];
    this.text.value = text;
    const { file } = this.options;
    if (file && file.text.peek() !== text) file.edit(text);
  }

  /** As an effect, this runs again whenever the text or any file changes, having stopped its last run. */
  private check(): () => void {
    const [text] = [this.text.value, revision.value];
    const controller = new AbortController();
    const { signal } = controller;
    const run = async () => {
      const analysis = await this.ask<Analysis>("analyse", {}, signal);
      signal.throwIfAborted();
      this.showAnalysis(analysis, text);
      if (!this.options.runsExamples) return;
      await new Promise((done) => setTimeout(done, examplesAfter));
      const examples = await this.ask<Example[]>("examples", {}, signal);
      signal.throwIfAborted();
      this.showExamples(examples);
    };
    const report = (error: unknown) => {
      // That the program has stopped is said at the top of the page.
      if (!signal.aborted) this.problems.value = problemsOf(error).filter((d) => d.code !== "unreachable");
    };
    const timer = setTimeout(() => run().catch(report), this.marks.peek() ? checkAfter : 0);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }

  private showAnalysis(analysis: Analysis, sent: string): void {
    this.become(analysis.text ?? sent);
    const underlines = analysis.marks.map(({ from, to, severity, message, hint, fix }) => ({
      from,
      to,
      severity: severity === "warning" ? ("warning" as const) : ("error" as const),
      message: `${message}\n${hint}`.trim(),
      actions: fix && [{ name: "Fix it", apply: () => this.fix(fix) }],
    }));
    this.view.dispatch(setDiagnostics(this.view.state, underlines), { effects: setColours.of(analysis) });
    showNotes(
      this.view,
      "mistakes",
      [...new Map(analysis.marks.toReversed().map((mark) => [mark.line, mark])).values()].map((mark) => ({
        line: mark.line,
        sign: "●",
        tone: mark.severity === "warning" ? "doubt" : "bad",
        words: mark.message,
      })),
    );
    this.marks.value = analysis.marks;
    this.fresh.value = true;
  }

  private showExamples(examples: Example[]): void {
    this.examples.value = examples;
    const ran = examples.filter((example) => example.outcome !== "waiting");
    showNotes(
      this.view,
      "examples",
      ran.map(({ line, outcome }) => ({ line, words: `This example ${outcome}`, ...verdicts[outcome] })),
    );
  }
}

export const verdicts = {
  passed: { sign: "✓", tone: "good" },
  failed: { sign: "✗", tone: "bad" },
  waiting: { sign: "–", tone: "doubt" },
} as const;

export function overtaken(): Refusal {
  return new Refusal([problem("The text changed meanwhile, so nothing was done", "Try again.")]);
}
