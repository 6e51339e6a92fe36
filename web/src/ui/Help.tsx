import { link } from "../core/route";

/** A link to a page of the manual, such as "language", or to one of its headings. */
export function Help({ page, heading = "", children }: { page: string; heading?: string; children: string }) {
  return (
    <a class="help" href={link(["manual", ...page.split("/")], { heading })}>
      {children}
    </a>
  );
}
