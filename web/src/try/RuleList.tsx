import { useState } from "preact/hooks";
import type { RuleForm } from "../form/values";
import { allQuestions, anythingElse, keyOf } from "./menu";

interface Props {
  forms: RuleForm[];
  chosen: RuleForm;
  hrefOf: (form: RuleForm) => string;
}

const sections = ["Tables and throws", "Commands", "Questions", "Helpers"];

function sectionOf(form: RuleForm): string {
  if (form.kind === "question") return "Questions";
  if (!form.titled) return "Helpers";
  return form.kind === "procedure" ? "Commands" : "Tables and throws";
}

/** Everything that can be tried, by part and then by kind. */
export function RuleList({ forms, chosen, hrefOf }: Props) {
  const [typed, setTyped] = useState("");
  const wanted = typed.trim().toLowerCase();
  const general = forms.filter((form) => form === allQuestions || form === anythingElse);
  const found = forms.filter((f) => !general.includes(f) && `${f.title} ${f.name}`.toLowerCase().includes(wanted));
  const links = (some: RuleForm[]) => (
    <ul>
      {some.map((form) => (
        <li key={keyOf(form)}>
          <a href={hrefOf(form)} aria-current={form === chosen}>
            {form.title}
          </a>
        </li>
      ))}
    </ul>
  );
  return (
    <nav class="try-list card" aria-label="Rules to try">
      <input
        type="search"
        aria-label="Find a rule"
        placeholder="Find a rule"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      {links(general)}
      {[...new Set(["", ...found.map((form) => form.part)])].map((part) => (
        <div key={part}>
          {part && <h2>{part.replaceAll("_", " ")}</h2>}
          {sections.map((section) => {
            const some = found.filter((form) => form.part === part && sectionOf(form) === section);
            const open = section !== "Helpers" || wanted !== "" || some.includes(chosen);
            return (
              some.length > 0 && (
                <details key={section} open={open}>
                  <summary>{section}</summary>
                  {links(some)}
                </details>
              )
            );
          })}
        </div>
      ))}
      {found.length === 0 && wanted && <p class="faint">No rule has that in its name.</p>}
    </nav>
  );
}
