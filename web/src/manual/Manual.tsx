import "./manual.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useAnswer, useTitle } from "../core/hooks";
import { route } from "../core/route";
import { Problems } from "../ui/Problems";
import { draw, headingId, type Node, pageLink, wordsOf } from "./Prose";

/** Only the page that was asked for has a body. */
interface Page {
  name: string;
  title: string;
  body?: Node[];
}

interface Hit {
  page: string;
  title: string;
  heading: string;
  section: string;
  excerpt: string;
}

export function Manual({ page }: { page: string }) {
  const { result: pages, problems } = useAnswer<Page[]>("manual/page", { name: page });
  const [words, setWords] = useState("");
  const shown = pages?.find((p) => p.body);
  const searching = words.trim() !== "";
  const place = route.value;
  const prose = useMemo(() => shown?.body?.map(draw), [shown]);
  useTitle(shown?.title ?? "Manual");
  useEffect(() => setWords(""), [place]);
  useEffect(() => {
    if (searching) return;
    const heading = document.getElementById(headingId(place.query.get("heading") ?? ""));
    if (heading) heading.scrollIntoView();
    else scrollTo(0, 0);
    heading?.focus();
  }, [place, shown?.name, searching]);
  return (
    <div class="manual">
      <nav aria-label="The manual's pages">
        <input
          type="search"
          aria-label="Search the manual"
          placeholder="Search the manual"
          value={words}
          onInput={(e) => setWords(e.currentTarget.value)}
        />
        <ul>
          {pages?.map((p) => (
            <li key={p.name}>
              <a href={pageLink(p.name)} aria-current={p === shown && "page"}>
                {p.title}
              </a>
              {p.body && <Sections page={p.name} body={p.body} />}
            </li>
          ))}
        </ul>
      </nav>
      <article class="card">
        <Problems problems={problems} />
        {searching ? <Found words={words} onPick={() => setWords("")} /> : prose}
        {pages && !shown && !searching && <p class="empty">The manual has no such page. Choose one, or search.</p>}
      </article>
    </div>
  );
}

function Sections({ page, body }: { page: string; body: Node[] }) {
  return (
    <ul>
      {body
        .filter((node) => node.tag === "h2")
        .map((node) => (
          <li key={node.id}>
            <a href={pageLink(page, node.id)}>{wordsOf(node)}</a>
          </li>
        ))}
    </ul>
  );
}

function Found({ words, onPick }: { words: string; onPick: () => void }) {
  const { result: hits, problems } = useAnswer<Hit[]>("manual/search", { words });
  return (
    <>
      <h1>Search</h1>
      <Problems problems={problems} />
      <p role="status">{hits?.length === 0 && "Nothing has all those words. Try fewer, or others."}</p>
      {hits?.map((hit) => (
        <p key={`${hit.page}#${hit.heading}`}>
          <a href={pageLink(hit.page, hit.heading)} class="manual-hit" onClick={onPick}>
            {hit.section}
          </a>{" "}
          {hit.section !== hit.title && <small class="faint">in {hit.title}</small>}
          <br />
          {hit.excerpt}
        </p>
      ))}
    </>
  );
}
