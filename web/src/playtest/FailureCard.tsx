import { useState } from "preact/hooks";
import type { RulesRef } from "../core/api";
import type { OpenFile } from "../core/files";
import { link } from "../core/route";
import { Problems } from "../ui/Problems";
import type { Line } from "../working/types";
import { Working } from "../working/Working";
import type { Failure } from "./job";

interface Props {
  source: RulesRef;
  failure: Failure;
  replay: Line[];
  /** A built-in ruleset has none to add an example to. */
  file?: OpenFile;
}

/** One fault, with the shortest game that shows it. */
export function FailureCard({ source, failure, replay, file }: Props) {
  const [replaying, setReplaying] = useState(false);
  const text = file?.text.value ?? "";
  const added = text.indexOf(failure.example);
  const line = String(text.slice(0, added).split("\n").length);
  return (
    <section class="card stack">
      <h2>{failure.heading}</h2>
      <Problems problems={[failure.diagnostic]} />
      <pre>{failure.example}</pre>
      <div class="row">
        <button type="button" aria-expanded={replaying} onClick={() => setReplaying(!replaying)}>
          Replay
        </button>
        {file && added < 0 && (
          <button type="button" onClick={() => file.edit(`${text.trimEnd()}\n\n${failure.example}`)}>
            Add as an example
          </button>
        )}
        {added >= 0 && (
          <span role="status">
            Added. It will fail until the rule is mended.{" "}
            <a href={link(["rules", source.rules, "text"], { scenario: source.scenario, line })}>See it in the text</a>
          </span>
        )}
      </div>
      {replaying && (
        <div>
          <Working lines={replay} />
          <p class="playtest-end">It stops here: {failure.diagnostic.message}</p>
        </div>
      )}
    </section>
  );
}
