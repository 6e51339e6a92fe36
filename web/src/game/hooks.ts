import { useEffect, useRef, useState } from "preact/hooks";

/** Whether there is room for the log beside the rest. */
export function useWide(): boolean {
  const [query] = useState(() => matchMedia("(min-width: 60rem)"));
  const [wide, setWide] = useState(query.matches);
  useEffect(() => {
    const follow = () => setWide(query.matches);
    query.addEventListener("change", follow);
    return () => query.removeEventListener("change", follow);
  }, []);
  return wide;
}

/** The first lasts from week to week, and the second as long as the tab. */
type Store = "localStorage" | "sessionStorage";

/** A text that outlasts a reload, where the browser allows it to. It must be no secret. */
export function useRemembered(key: string, where: Store): [string, (value: string) => void] {
  const [value, setValue] = useState(() => remembered(key, where));
  const remember = (value: string) => {
    setValue(value);
    stored(where, (store) => store.setItem(key, value));
  };
  return [value, remember];
}

export function remembered(key: string, where: Store): string {
  return stored(where, (store) => store.getItem(key)) ?? "";
}

function stored<T>(where: Store, use: (store: Storage) => T): T | undefined {
  try {
    return use(window[where]);
  } catch {
    return undefined; // the browser has been told to keep nothing
  }
}

/** Scrolls an element into sight as it is first drawn, and whenever `news` changes, unless someone is typing. */
export function useBroughtIntoSight(news: unknown) {
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    const typing = document.activeElement?.matches("input[type=text]");
    if (!typing) box.current?.scrollIntoView({ block: "nearest" });
  }, [news]);
  return box;
}
