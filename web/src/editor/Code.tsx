import { useEffect, useRef } from "preact/hooks";
import type { Session } from "./session";

/** Puts a session's editor in the page, and closes the session when it leaves. */
export function Code({ session }: { session: Session }) {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    parent.current?.append(session.view.dom);
    return () => session.close();
  }, [session]);
  return <div ref={parent} class="code" />;
}
