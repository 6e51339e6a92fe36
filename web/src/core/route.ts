// Where in the workbench we are is kept after the # of the address, so that Back and Reload work.
import { signal } from "@preact/signals";

export interface Route {
  /** Such as ["rules", "club.rules", "text"]. */
  path: string[];
  query: URLSearchParams;
}

function current(): Route {
  const [path = "", query] = location.hash.slice(1).split("?");
  return { path: path.split("/").filter(Boolean).map(decoded), query: new URLSearchParams(query) };
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export const route = signal(current());

addEventListener("hashchange", () => {
  route.value = current();
});

/** The href of a screen. Empty values are left out of its query. */
export function link(path: string[], query: Record<string, string> = {}): string {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== "")).toString();
  return `#/${path.map(encodeURIComponent).join("/")}${given && `?${given}`}`;
}

/** A built-in ruleset has no ending, and cannot be changed. */
export function isBuiltin(rules: string): boolean {
  return !rules.includes(".");
}
