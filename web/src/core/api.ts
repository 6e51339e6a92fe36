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
 * Each run of the program has its own token. So a page, as it opens, passes its token to those that an earlier
 * run on the same folder left behind, and they go on saving. Only pages at this same address can hear it.
 */
export function shareToken(folder: string): void {
  const channel = new BroadcastChannel(`token for ${folder}`);
  channel.postMessage(token);
  channel.onmessage = (message: MessageEvent<string>) => {
    token = message.data;
    history.replaceState(null, "", address("/") + location.hash);
  };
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
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify(request),
      signal: options.signal,
    });
    for await (const text of linesOf(response)) {
      const line: Line<Result, Progress> = JSON.parse(text || "{}"); // a blank line is a heartbeat
      connected.value = true;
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
