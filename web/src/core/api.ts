// Calls to the program. internal/web/call.go describes the form of a reply.
import { signal } from "@preact/signals";

/** A mistake or a warning. Lines and columns count from 1, in characters, and are 0 where there is no place. */
export interface Diagnostic {
  file: string;
  /** The file is one of those in the program, and not in the folder. */
  builtin?: boolean;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  severity: string;
  code: string;
  message: string;
  hint: string;
  /** Lines that the hint leads into, ready to be pasted. */
  paste?: string;
}

/** The rules that a call is about: a built-in ruleset or a file, and a scenario in place of their sample. */
export interface RulesRef {
  rules: string;
  scenario: string;
}

/** Why a call gave no result. */
export class Refusal extends Error {
  constructor(readonly problems: Diagnostic[]) {
    super(problems[0]?.message);
  }
}

/** Whether the last call reached the program. */
export const connected = signal(true);

let token = new URLSearchParams(location.search).get("token") ?? "";

/**
 * Takes the token of a later run of the program, from an address that the user has pasted, or throws a Refusal.
 * Pages never pass tokens to each other, since one that another program left at this port would hear them too.
 */
export async function rejoin(pasted: string, folder: string | undefined): Promise<void> {
  const [, port = "", offered] = /(?::(\d+))?\/\?token=(\w+)/.exec(pasted) ?? [];
  const refusal = (message: string, hint: string) => new Refusal([problem(message, hint)]);
  const copyIt = "Copy the whole address from the top of the page that Rulesrun has just opened.";
  if (!offered) throw refusal("That is not the whole address.", copyIt);
  if (port !== location.port) {
    const hint = "Download or copy your changes from this page, and put them into the new one.";
    throw refusal("Rulesrun has started at another address, which this page cannot reach.", hint);
  }
  const seen = await call<{ path: string }>("files/versions", { names: [] }, { token: offered }).catch(() => undefined);
  if (!seen) throw refusal("Rulesrun does not answer at that address.", copyIt);
  if (seen.path !== (folder ?? seen.path)) {
    throw refusal("That Rulesrun is open on another folder.", `Close it, and start it on ${folder}.`);
  }
  token = offered;
  history.replaceState(null, "", address("/") + location.hash);
  connected.value = true;
}

/** The address of something that the browser fetches itself, such as a page to print. */
export function address(path: string, query: Record<string, string> = {}): string {
  return `${path}?${new URLSearchParams({ ...query, token })}`;
}

export interface CallOptions<Progress> {
  /** Aborting it stops the job in the program too. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Called for every line that comes, even a heartbeat. */
  onLine?: () => void;
  /** One to try in place of the page's own. An answer to it does not count as being connected. */
  token?: string;
}

interface Line<Result, Progress> {
  progress?: Progress;
  result?: Result;
  problems?: Diagnostic[];
}

/** Asks the program something. It throws a Refusal, unless it was aborted. */
export async function call<Result, Progress = never>(
  name: string,
  request: object,
  options: CallOptions<Progress> = {},
): Promise<Result> {
  try {
    const response = await fetch(`/api/${name}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${options.token ?? token}`, "Content-Type": "application/json" },
      body: JSON.stringify(request),
      signal: options.signal,
    });
    for await (const text of linesOf(response)) {
      const line: Line<Result, Progress> = JSON.parse(text || "{}"); // a blank line is a heartbeat
      if (!options.token) connected.value = true;
      if (line.problems) throw new Refusal(line.problems);
      if (line.result !== undefined) return line.result;
      if (line.progress !== undefined) options.onProgress?.(line.progress);
      options.onLine?.();
    }
  } catch (error) {
    if (error instanceof Refusal || options.signal?.aborted) throw error;
  }
  // There was no reply, or it was that of a later run of the program, which does not know our token.
  connected.value = false;
  throw new Refusal([problem("Rulesrun is not answering", "See that its window is still open.", "unreachable")]);
}

async function* linesOf(response: Response): AsyncGenerator<string> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/** Makes an error that has no place in a file. */
export function problem(message: string, hint = "", code = "other"): Diagnostic {
  return { file: "", line: 0, column: 0, end_line: 0, end_column: 0, severity: "error", code, message, hint };
}

/** What to show of anything that was thrown. */
export function problemsOf(error: unknown): Diagnostic[] {
  return error instanceof Refusal ? error.problems : [problem(String(error))];
}
