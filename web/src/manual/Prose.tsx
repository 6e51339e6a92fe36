import { type ComponentChildren, h } from "preact";
import { address } from "../core/api";
import { link } from "../core/route";

/** See Node in internal/manual/tree.go. */
export interface Node {
  tag?: string;
  text?: string;
  children?: Node[];
  id?: string;
  page?: string;
  heading?: string;
  url?: string;
  file?: string;
  start?: number;
}

export function pageLink(page: string, heading = ""): string {
  return link(["manual", ...page.split("/")], { heading });
}

/** The element's id of a heading, which is kept apart from the workbench's own. */
export const headingId = (anchor: string) => `heading-${anchor}`;

export function wordsOf(node: Node): string {
  return (node.text ?? "") + (node.children ?? []).map(wordsOf).join("");
}

export function draw(node: Node): ComponentChildren {
  const inside = [node.text, node.children?.map(draw)];
  switch (node.tag) {
    case undefined:
      return inside;
    case "a":
      if (node.page) return <a href={pageLink(node.page, node.heading)}>{inside}</a>;
      return (
        <a href={node.url} target="_blank" rel="noreferrer">
          {inside}
        </a>
      );
    case "img":
      return <img src={address("/picture", { file: node.file ?? "" })} alt={node.text ?? ""} />;
    case "pre":
      return (
        <figure>
          {node.file && <figcaption>{node.file}</figcaption>}
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide listing must scroll by keyboard */}
          <pre tabIndex={0}>{inside}</pre>
        </figure>
      );
    case "table":
      return <table class="printed">{inside}</table>;
    case "ol":
      return <ol start={node.start}>{inside}</ol>;
    default:
      return h(node.tag, node.id ? { id: headingId(node.id), tabIndex: -1 } : {}, inside);
  }
}
