import { useEffect, useState } from "preact/hooks";
import { call, type Diagnostic, problemsOf } from "./api";
import { flushAll, type OpenFile, openFile, revision } from "./files";

export interface Answer<Result> {
  /** The latest result. It stays while a fresh one is on its way, and goes if that fails. */
  result?: Result;
  problems: Diagnostic[];
  busy: boolean;
}

/** Asks the program something, and again whenever the request or any file changes. With no request it waits. */
export function useAnswer<Result>(name: string, request: object | undefined): Answer<Result> {
  const [answer, setAnswer] = useState<Answer<Result>>({ problems: [], busy: true });
  const key = JSON.stringify(request);
  useEffect(() => {
    if (!request) return;
    const { signal, abort } = stopper();
    setAnswer((old) => ({ ...old, busy: true }));
    flushAll()
      .then(() => call<Result>(name, request, { signal }))
      .then(
        (result) => signal.aborted || setAnswer({ result, problems: [], busy: false }),
        (error: unknown) => signal.aborted || setAnswer({ problems: problemsOf(error), busy: false }),
      );
    return abort;
  }, [name, key, revision.value]);
  return answer;
}

function stopper(): { signal: AbortSignal; abort: () => void } {
  const controller = new AbortController();
  return { signal: controller.signal, abort: () => controller.abort() };
}

/** Opens a text file of the folder. With no name it opens none. */
export function useFile(name: string | undefined): { file?: OpenFile; problems: Diagnostic[] } {
  const [opened, setOpened] = useState<{ name?: string; file?: OpenFile; problems: Diagnostic[] }>({ problems: [] });
  useEffect(() => {
    if (!name) return;
    const { signal, abort } = stopper();
    openFile(name).then(
      (file) => signal.aborted || setOpened({ name, file, problems: [] }),
      (error: unknown) => signal.aborted || setOpened({ name, problems: problemsOf(error) }),
    );
    return abort;
  }, [name]);
  return opened.name === name ? opened : { problems: [] };
}

/** Puts what a screen is about in the window's title. */
export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title ? `${title} – Rulesrun` : "Rulesrun";
  }, [title]);
}
