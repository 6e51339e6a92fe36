// The scenario that is being edited. Edits show at once, and are made in turn: the program works out each change to a
// file, the page saves it, and the scenario is read again before the next.
import { batch, computed, signal } from "@preact/signals";
import { call, type Diagnostic, problem, problemsOf, Refusal, type RulesRef } from "../core/api";
import { flushAll, openFile, queued, resumed, revision } from "../core/files";
import { link, route } from "../core/route";
import { followed, rowChanged } from "./rows";
import type { Edit, Outline, Table, TableEdit } from "./types";

interface Rewrite {
  name: string;
  workbook: boolean;
  version: string;
  was: string;
  now: string;
}

type Job = Edit | "undo" | "redo";

/** How many letters of old files are kept for undoing. */
const historyRoom = 50e6;

export const changedElsewhere = "changed-elsewhere";

export class Desk {
  private readonly saved = signal<Outline | undefined>(undefined);
  /** Why the scenario cannot be shown. */
  readonly problems = signal<Diagnostic[]>([]);
  readonly waiting = signal<readonly Job[]>([]);
  /** Why the first of the waiting edits was not made. They are all kept until they are tried again or dropped. */
  readonly trouble = signal<Diagnostic[]>([]);
  readonly done = signal<readonly Rewrite[]>([]);
  readonly undone = signal<readonly Rewrite[]>([]);
  /** The name of the copy that the first edit made, if it did. */
  readonly copied = signal("");
  typing = false;
  private stale = true;
  private working = false;

  readonly outline = computed(() => {
    const saved = this.saved.value;
    return saved && this.waiting.value.reduce(foreseen, saved);
  });

  /** The edits that the trouble is about. One whose row has changed is no reason to give up those after it. */
  readonly troubled = computed(() =>
    this.trouble.value[0]?.code === rowChanged ? this.waiting.value.slice(0, 1) : this.waiting.value,
  );

  constructor(readonly ref: RulesRef) {}

  get unsaved(): boolean {
    return this.waiting.value.length > 0;
  }

  refresh(): void {
    this.stale = true;
    this.work();
  }

  /** While a cell is being typed in, changes from elsewhere wait, so that it stays on the row that was meant. */
  hold(typing: boolean): void {
    this.typing = typing;
    this.work();
  }

  add(job: Job): void {
    this.waiting.value = [...this.waiting.value, job];
    this.work();
  }

  settle(keep: boolean): void {
    batch(() => {
      if (!keep) this.waiting.value = this.waiting.value.slice(this.troubled.value.length);
      this.trouble.value = [];
    });
    this.work();
  }

  private async work(): Promise<void> {
    if (this.working) return;
    this.working = true;
    for (;;) {
      report();
      const job = this.trouble.value.length === 0 ? this.waiting.value[0] : undefined;
      if (job) await this.attempt(job);
      else if (this.stale && !this.typing) await this.read();
      else break;
    }
    this.working = false;
  }

  private async attempt(job: Job): Promise<void> {
    try {
      await flushAll();
      if (job === "undo" || job === "redo") await this.putBack(job);
      else await this.make(job);
    } catch (error) {
      this.trouble.value = problemsOf(error);
      this.stale = true;
      return;
    }
    await this.read(() => {
      this.waiting.value = this.waiting.value.slice(1);
    });
  }

  private async read(together = () => {}): Promise<void> {
    let [outline, problems]: [Outline | undefined, Diagnostic[]] = [this.saved.value, []];
    try {
      await flushAll();
      this.stale = false;
      outline = inOrderOf(outline, await call<Outline>("armies/show", this.ref));
    } catch (error) {
      problems = problemsOf(error);
    }
    batch(() => {
      this.saved.value = outline;
      this.problems.value = problems;
      together();
    });
  }

  private async make(edit: Edit): Promise<void> {
    const table = this.saved.value?.tables.find(({ key }) => key === edit.table?.seen.key);
    const change = edit.table && changeTo(table ?? edit.table.seen, edit.table);
    if (!this.saved.value?.file && !table?.from) await this.copy();
    const request = { ...this.ref, ...edit, table: change };
    const rewrite = await call<Rewrite>("armies/edit", request);
    if (rewrite.was === rewrite.now) return;
    const done = [...this.done.value, await save(rewrite)];
    this.done.value = done.slice(-Math.ceil(historyRoom / (1 + rewrite.was.length + rewrite.now.length)));
    this.undone.value = [];
  }

  /** Gives the club a scenario of its own, and has every tab use it. */
  private async copy(): Promise<void> {
    const { rewrites, scenario } = await call<{ rewrites: Rewrite[]; scenario: string }>("armies/copy", this.ref);
    for (const rewrite of rewrites) await save(rewrite);
    this.copied.value = rewrites.find(({ name }) => name.endsWith(".yaml"))?.name ?? "";
    this.ref.scenario = scenario;
    const { path, query } = route.value;
    if (path[1] === this.ref.rules) location.replace(link(path, { ...Object.fromEntries(query), scenario }));
    await this.read();
  }

  private async putBack(way: "undo" | "redo"): Promise<void> {
    const [from, to] = way === "undo" ? [this.done, this.undone] : [this.undone, this.done];
    const last = from.value.at(-1);
    if (!last) return;
    const back = await save({ ...last, was: last.now, now: last.was });
    // The step before it in this file now starts from the version that has just been saved.
    const renewed = (step: Rewrite) =>
      step.name === back.name && step.now === back.now ? { ...step, version: back.version } : step;
    from.value = from.value.slice(0, -1).map(renewed);
    to.value = [...to.value, back];
  }
}

/** What to ask of the program, which refuses it if the table is no longer the one that has this stamp. */
function changeTo(table: Table, { seen, ...edit }: TableEdit & { seen: Table }) {
  return { ...followed(edit, seen, table), table: table.key, stamp: table.stamp };
}

/** Saves a change, unless the file holds anything but what it was made from. */
async function save(rewrite: Rewrite): Promise<Rewrite> {
  const { name, was, now, version } = rewrite;
  if (rewrite.workbook) {
    const saved = await call<string>("armies/save", { name, data: now, replaces: version });
    revision.value++;
    return { ...rewrite, version: saved };
  }
  const file = await openFile(name);
  await file.follow(version);
  if (file.state.value !== "saved") {
    throw new Refusal([problem(`${name} has changes that are not yet saved`, "Settle those first.")]);
  }
  if (file.text.value !== was) {
    throw new Refusal([problem(`${name} has been changed from elsewhere`, "", changedElsewhere)]);
  }
  file.edit(now);
  await file.flush();
  return rewrite;
}

/** What the scenario will be once an edit has been made, as far as can be told without reading it. */
function foreseen(outline: Outline, job: Job): Outline {
  if (typeof job === "string") return outline;
  const { blank, table: edit } = job;
  const edited = (table: Table): Table => {
    if (table.key !== edit?.seen.key) return table;
    let change: TableEdit;
    try {
      change = changeTo(table, edit);
    } catch {
      return table; // the reason is given when its turn comes
    }
    const { cells = [], at = 0, insert = 0, remove = 0 } = change;
    const rows = [...table.rows];
    for (const { row, column, text } of cells) {
      while (rows.length <= row) rows.push([]);
      const texts = rows[row];
      rows[row] = table.columns.map(({ key }, i) => (key === column ? text : (texts?.[i] ?? "")));
    }
    const empty = table.source === "workbook" ? remove : insert;
    rows.splice(at, remove, ...Array.from({ length: empty }, () => []));
    return { ...table, rows, marks: insert + remove > 0 ? [] : table.marks };
  };
  return {
    ...outline,
    tables: outline.tables.map(edited),
    blanks: outline.blanks.map((one) => (one.key === blank?.key ? { ...one, text: blank.text } : one)),
  };
}

/** Keeps the columns where they were on the screen. One that a sheet has just gained would otherwise jump. */
function inOrderOf(before: Outline | undefined, outline: Outline): Outline {
  const ordered = (table: Table): Table => {
    const old = before?.tables.find(({ key }) => key === table.key)?.columns ?? [];
    const places = old.map(({ key }) => table.columns.findIndex((column) => column.key === key));
    if (places.length !== table.columns.length || places.includes(-1)) return table;
    return {
      ...table,
      columns: places.flatMap((i) => table.columns[i] ?? []),
      rows: table.rows.map((row) => places.map((i) => row[i] ?? "")),
      marks: table.marks.map((mark) => ({ ...mark, column: places.indexOf(mark.column) })),
    };
  };
  return { ...outline, tables: outline.tables.map(ordered) };
}

let desks: Desk[] = [];

function report(): void {
  const stuck = desks.some((desk) => desk.trouble.value.length > 0);
  if (desks.some((desk) => desk.unsaved)) queued.value = stuck ? "failed" : "saving";
  else queued.value &&= "saved";
}

/** A desk outlasts its screen, so that neither waiting edits nor the way back are lost by looking at another tab. */
export function deskFor({ rules, scenario }: RulesRef): Desk {
  const desk = desks.findLast(({ ref }) => ref.rules === rules && ref.scenario === scenario);
  if (desk) return desk;
  const fresh = new Desk({ rules, scenario });
  desks = [...desks.filter((other) => other.unsaved), fresh];
  return fresh;
}

// Edits that the program was not there to make are made as soon as it is back.
resumed.subscribe(() => {
  for (const desk of desks) {
    if (desk.trouble.peek()[0]?.code === "unreachable") desk.settle(true);
  }
});

addEventListener("beforeunload", (event) => {
  if (desks.some((desk) => desk.unsaved)) event.preventDefault();
});
