// The files that are open in the page. Every change to one goes through OpenFile.edit, which saves it.
import { batch, computed, signal } from "@preact/signals";
import { call, connected, type Diagnostic, problemsOf, rejoin } from "./api";

/** One version of a file. The version of one that is not there is empty. */
export interface Contents {
  text: string;
  version: string;
}

export type SaveState = "saved" | "saving" | "clash" | "failed";

/** Goes up whenever a file in the folder has changed, here or elsewhere, so that screens can ask afresh. */
export const revision = signal(0);

const pause = 300; // milliseconds without a keystroke before a save

export class OpenFile {
  /** The text as the page has it. */
  readonly text;
  /** What someone else saved while the page had changes. Nothing is saved until it is settled. */
  readonly clash = signal<Contents | undefined>(undefined);
  /** What the page had written and saved, before someone else saved over it. */
  readonly displaced = signal<string | undefined>(undefined);
  /** Why the last save failed. */
  readonly problems = signal<Diagnostic[]>([]);
  private readonly disk;
  /** Whether the text is this page's work, and not just what it read. */
  private written = false;
  /** The texts of saves that got no reply, any of which may yet have reached the disk. */
  private readonly unanswered = new Set<string>();
  private timer = 0;
  private queue = Promise.resolve();

  readonly state = computed<SaveState>(() => {
    if (this.clash.value) return "clash";
    if (this.text.value === this.disk.value.text) return "saved";
    return this.problems.value.length > 0 ? "failed" : "saving";
  });

  constructor(
    readonly name: string,
    contents: Contents,
  ) {
    this.disk = signal(contents);
    this.text = signal(contents.text);
  }

  get exists(): boolean {
    return this.disk.value.version !== "";
  }

  edit(text: string): void {
    this.written ||= text !== this.text.value;
    this.text.value = text;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), pause);
  }

  /** Ends a clash with the text that the user chose, which may be either one. */
  settle(text: string): Promise<void> {
    batch(() => {
      this.disk.value = this.clash.value ?? this.disk.value;
      this.written = text !== this.disk.value.text;
      this.clash.value = undefined;
      this.text.value = text;
      revision.value++;
    });
    return this.flush();
  }

  /** Ends a clash by saving the page's text under another name, which it returns. It throws if it cannot. */
  async keepBoth(): Promise<string> {
    const text = this.text.value;
    for (let n = 1; ; n++) {
      const name = this.name.replace(/\.[^.]*$/, (ending) => `-mine${n > 1 ? n : ""}${ending}`);
      if ((await save(name, text, "")).clash) continue;
      // Whatever was typed meanwhile is in neither file, so the clash must then stand.
      if (this.clash.value && this.text.value === text) await this.settle(this.clash.value.text);
      return name;
    }
  }

  /** Brings the displaced text back, as a clash with what took its place. */
  contest(): Promise<void> {
    return this.flush().then(() =>
      batch(() => {
        if (this.displaced.value === undefined || this.state.value !== "saved") return;
        this.clash.value = this.disk.value;
        this.text.value = this.displaced.value;
        this.disk.value = { text: "", version: "unknown" };
        this.displaced.value = undefined;
      }),
    );
  }

  /** Saves now. It never fails: the state says how it went. */
  flush(): Promise<void> {
    return this.inTurn(async () => {
      try {
        await this.write();
        if (this.problems.value.length > 0) this.problems.value = [];
      } catch (error) {
        const problems = problemsOf(error);
        // The same reason again is not news, and a screen reader would read it out at every try.
        if (problems[0]?.message !== this.problems.value[0]?.message) this.problems.value = problems;
      }
    });
  }

  private async write(): Promise<void> {
    const text = this.text.value;
    if (this.clash.value || text === this.disk.value.text) return;
    if (connected.value) this.unanswered.add(text);
    const saved = await save(this.name, text, this.disk.value.version);
    this.unanswered.delete(text);
    if (saved.clash) return this.meet(saved.clash);
    this.unanswered.clear();
    this.disk.value = { text, version: saved.version };
    revision.value++;
  }

  /** Takes in what is on the disk, if that is another version. */
  follow(version: string): Promise<void> {
    return this.inTurn(async () => {
      if (version === (this.clash.value ?? this.disk.value).version) return;
      this.meet(await call<Contents>("files/read", { name: this.name }));
    });
  }

  /** Decides what to do about a version that the page did not expect. */
  private meet(theirs: Contents): void {
    const mine = this.text.value;
    const known = this.disk.value;
    const there = theirs.version !== "";
    const ours = theirs.text === known.text || theirs.text === mine || this.unanswered.has(theirs.text);
    batch(() => {
      if (theirs.version === known.version || (there && ours)) {
        this.disk.value = theirs.version === known.version ? known : theirs;
        this.clash.value = undefined;
      } else if (there && mine === known.text) {
        if (this.written) this.displaced.value = mine;
        this.written = false;
        this.disk.value = theirs;
        this.text.value = theirs.text;
        this.clash.value = undefined;
        revision.value++;
      } else {
        this.clash.value = theirs;
      }
    });
  }

  /** Reads and saves take turns, so that each starts from the version that the last one left. */
  private inTurn(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(step).catch(() => undefined); // a read that fails is tried at the next look
    return this.queue;
  }
}

function save(name: string, text: string, replaces: string): Promise<{ version: string; clash?: Contents }> {
  return call("files/save", { name, text, replaces });
}

/** How it stands with edits that a screen has yet to turn into a file's text, if there have been any. */
export const queued = signal<SaveState | undefined>(undefined);

export const openFiles = signal<readonly OpenFile[]>([]);

/** Opens a text file of the folder. One that is not there is made by its first edit. */
export async function openFile(name: string): Promise<OpenFile> {
  const find = () => openFiles.value.find((file) => file.name === name);
  const known = find();
  if (known) return known;
  const contents = await call<Contents>("files/read", { name });
  const file = find() ?? new OpenFile(name, contents);
  openFiles.value = [...new Set([...openFiles.value, file])];
  return file;
}

/** Saves every edit, so that the program's next answer allows for them. */
export async function flushAll(): Promise<void> {
  await Promise.all(openFiles.value.map((file) => file.flush()));
}

let folderVersion: string | undefined;
let folderPath: string | undefined;

async function look(): Promise<void> {
  const names = openFiles.value.map((file) => file.name);
  const seen = await call<{ files: Record<string, string>; folder: string; path: string }>("files/versions", { names });
  folderPath = seen.path;
  for (const file of openFiles.value) {
    const version = seen.files[file.name];
    if (version !== undefined) await file.follow(version);
  }
  await flushAll(); // a save that failed is tried again
  if (folderVersion !== undefined && folderVersion !== seen.folder) revision.value++;
  folderVersion = seen.folder;
}

/** Goes up whenever the page has joined a later run of the program. */
export const resumed = signal(0);

/** Goes on saving through a later run of the program on the same folder, given its address. It throws if it cannot. */
export async function resume(pasted: string): Promise<void> {
  await rejoin(pasted, folderPath);
  resumed.value++;
  await look();
}

/** Keeps the page in step with the folder for as long as it is open. */
export function watchFolder(): void {
  const again = async () => {
    await look().catch(() => undefined); // the connection's banner says so
    setTimeout(again, 1500);
  };
  again();
  // A hidden tab's timers are slowed, so it saves as it is left, and looks as it is come back to.
  document.addEventListener("visibilitychange", () => (document.hidden ? flushAll() : look().catch(() => undefined)));
  connected.subscribe((back) => {
    if (back && folderVersion !== undefined) revision.value = revision.peek() + 1; // what went unanswered is asked again
  });
  addEventListener("beforeunload", (event) => {
    if (openFiles.value.some((file) => file.state.value !== "saved")) {
      flushAll();
      event.preventDefault();
    }
  });
}
