// The files that are open in the page. Every change to one goes through OpenFile.edit, which saves it.
import { batch, computed, signal } from "@preact/signals";
import { call, type Diagnostic, problemsOf } from "./api";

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
  readonly problems = signal<Diagnostic[]>([]);
  private readonly disk;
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
    this.text.value = text;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), pause);
  }

  /** Ends a clash with the text that the user chose, which may be either one. */
  settle(text: string): Promise<void> {
    batch(() => {
      this.disk.value = this.clash.value ?? this.disk.value;
      this.clash.value = undefined;
      this.text.value = text;
    });
    revision.value++;
    return this.flush();
  }

  /** Saves now. It never fails: the state says how it went. */
  flush(): Promise<void> {
    return this.inTurn(async () => {
      const text = this.text.value;
      if (this.clash.value || text === this.disk.value.text) return;
      const request = { name: this.name, text, replaces: this.disk.value.version };
      const saved = await call<{ version: string; clash?: Contents }>("files/save", request);
      this.clash.value = saved.clash;
      if (!saved.clash) this.disk.value = { text, version: saved.version };
      revision.value++;
    });
  }

  /** Takes in what is on the disk, if that is another version. */
  follow(version: string): Promise<void> {
    return this.inTurn(async () => {
      if (version === (this.clash.value ?? this.disk.value).version) return;
      const theirs = await call<Contents>("files/read", { name: this.name });
      if (theirs.version === this.disk.value.version) {
        this.clash.value = undefined;
      } else if ((this.state.value === "saved" && theirs.version !== "") || theirs.text === this.text.value) {
        this.takeIn(theirs);
      } else {
        this.clash.value = theirs;
      }
    });
  }

  private takeIn(theirs: Contents): void {
    batch(() => {
      this.disk.value = theirs;
      this.text.value = theirs.text;
      this.clash.value = undefined;
      revision.value++;
    });
  }

  /** Reads and saves take turns, so that each starts from the version that the last one left. */
  private inTurn(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(step).then(
      () => {
        if (this.state.value === "saved") this.problems.value = [];
      },
      (error: unknown) => {
        this.problems.value = problemsOf(error);
      },
    );
    return this.queue;
  }
}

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

async function look(): Promise<void> {
  const names = openFiles.value.map((file) => file.name);
  const seen = await call<{ files: Record<string, string>; folder: string }>("files/versions", { names });
  for (const file of openFiles.value) {
    const version = seen.files[file.name];
    if (version !== undefined) await file.follow(version);
  }
  await flushAll(); // a save that failed is tried again
  if (folderVersion !== undefined && folderVersion !== seen.folder) revision.value++;
  folderVersion = seen.folder;
}

/** Keeps the page in step with the folder for as long as it is open. */
export function watchFolder(): void {
  const again = async () => {
    await look().catch(() => undefined); // the connection's banner says so
    setTimeout(again, 1500);
  };
  again();
  addEventListener("beforeunload", (event) => {
    if (openFiles.value.some((file) => file.state.value !== "saved")) {
      flushAll();
      event.preventDefault();
    }
  });
}
