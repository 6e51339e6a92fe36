import { useEffect, useState } from "preact/hooks";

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

/** A text that outlasts a reload, where the browser allows it to. */
export function useRemembered(key: string): [string, (value: string) => void] {
  const [value, setValue] = useState(() => stored((store) => store.getItem(key)) ?? "");
  const remember = (value: string) => {
    setValue(value);
    stored((store) => store.setItem(key, value));
  };
  return [value, remember];
}

function stored<T>(use: (store: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined; // the browser has been told to keep nothing
  }
}
