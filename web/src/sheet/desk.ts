// One ruleset's sheet while it is being changed. The program writes each edit, and the page only saves the text.
import { batch, signal } from "@preact/signals";
import { call, type Diagnostic, problem, problemsOf, Refusal, type RulesRef } from "../core/api";
import { flushAll, openFile, openFiles } from "../core/files";
import { isBuiltin, link } from "../core/route";
import type { Edit, Setting, Sheet } from "./types";

/** A file's text before and after an edit. */
interface Step {
  file: string;
  old: string;
  text: string;
}

/** Why an edit was not made. Place is that of the row or the setting which shows it. */
export interface Trouble {
  place: string;
  problems: Diagnostic[];
}

export class Desk {
  readonly sheet = signal<Sheet | undefined>(undefined);
  /** Why there is no sheet. */
  readonly problems = signal<Diagnostic[]>([]);
  readonly trouble = signal<Trouble | undefined>(undefined);
  readonly steps = signal<readonly Step[]>([]);
  /** The name of the chart or the setting that was last changed. */
  readonly edited = signal("");
  /** An edit to built-in rules, which waits for the name of a variant. */
  readonly waiting = signal<{ edit: Edit; place: string; done: (made: boolean) => void } | undefined>(undefined);
  /** The files that have been edited here: as they were before that, and as they were left. */
  private opened: Record<string, string> = {};
  private texts: Record<string, string> = {};
  private queue: Promise<unknown> = Promise.resolve();

  constructor(readonly ref: RulesRef) {}

  get draft(): object {
    return { ...this.ref, texts: this.texts, opened: this.opened };
  }

  setting(name: string): Setting | undefined {
    return this.sheet.value?.parts.flatMap((part) => part.settings ?? []).find((setting) => setting.name === name);
  }

  refresh(): Promise<void> {
    return this.inTurn(() => this.show());
  }

  /** Makes an edit, and tells whether it was made. If not, `trouble` says why. */
  edit(edit: Edit, place: string): Promise<boolean> {
    if (isBuiltin(this.ref.rules)) {
      return new Promise((done) => {
        this.waiting.value = { edit, place, done };
      });
    }
    return this.inTurn(() => this.write(edit)).then(
      () => true,
      (error: unknown) => {
        this.trouble.value = { place, problems: problemsOf(error) };
        return false;
      },
    );
  }

  undo(): Promise<void> {
    return this.inTurn(async () => {
      await this.catchUp();
      const step = this.steps.value.at(-1);
      if (!step) return;
      await this.save(step.file, step.old);
      this.steps.value = this.steps.value.slice(0, -1);
      this.trouble.value = undefined;
      await this.show();
    });
  }

  /** Makes a variant of built-in rules, and carries on there with the edit that is waiting. */
  async branch(title: string): Promise<void> {
    const made = await call<{ name: string }>("home/start", { title, from: [this.ref.rules] });
    const waiting = this.waiting.value;
    const next = deskOf({ ...this.ref, rules: made.name });
    if (waiting && !(await next.edit(waiting.edit, waiting.place))) await next.refresh();
    this.waiting.value = undefined;
    location.hash = link(["rules", made.name, "sheet"], { scenario: this.ref.scenario });
  }

  private async show(): Promise<void> {
    try {
      await this.catchUp();
      const sheet = await call<Sheet>("sheet/show", this.draft);
      if (sheet.digest !== this.sheet.value?.digest) this.sheet.value = sheet;
      this.problems.value = [];
    } catch (error) {
      this.problems.value = problemsOf(error);
      // A sheet that the files no longer give would be edited blind, but one that is only out of reach may stay.
      if (this.problems.value[0]?.code !== "unreachable") this.sheet.value = undefined;
    }
  }

  private async write(edit: Edit): Promise<void> {
    await this.catchUp();
    const { sheet, ...step } = await call<Step & { sheet: Sheet }>("sheet/edit", { ...this.draft, edit });
    if ((await openFile(step.file)).text.value !== step.old) {
      throw new Refusal([problem(`${step.file} has been changed elsewhere`, "Settle that first, then try again.")]);
    }
    this.opened = { [step.file]: step.old, ...this.opened };
    await this.save(step.file, step.text);
    batch(() => {
      if (step.text !== step.old) this.steps.value = [...this.steps.value.slice(-mostSteps), step];
      this.edited.value = edit.chart ?? edit.setting ?? "";
      this.trouble.value = undefined;
      this.sheet.value = sheet;
    });
  }

  private async save(name: string, text: string): Promise<void> {
    (await openFile(name)).edit(text);
    this.texts = { ...this.texts, [name]: text };
  }

  /** Starts afresh if a file has been changed by other means, which Undo must not wipe out. */
  private async catchUp(): Promise<void> {
    await flushAll();
    if (openFiles.value.some((file) => (this.texts[file.name] ?? file.text.value) !== file.text.value)) {
      this.opened = {};
      this.texts = {};
      this.steps.value = [];
    }
  }

  /** Each step starts from the text that the last one left. */
  private inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.queue.then(step);
    this.queue = done.catch(() => undefined);
    return done;
  }
}

const mostSteps = 200;

const desks = new Map<string, Desk>();

/** A desk lasts as long as the page, so that Undo survives a visit to another tab. */
export function deskOf({ rules, scenario }: RulesRef): Desk {
  const key = JSON.stringify([rules, scenario]);
  const desk = desks.get(key) ?? new Desk({ rules, scenario });
  desks.set(key, desk);
  return desk;
}
