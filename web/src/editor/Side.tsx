// The lists beside the editor.

import { link } from "../core/route";
import { Help } from "../ui/Help";
import { Hint } from "../ui/Hint";
import { count } from "./actions";
import { type Session, verdicts } from "./session";
import type { Example, Mark, Place } from "./types";

const mostMarks = 50;

export function Mistakes({ session }: { session: Session }) {
  const marks = session.marks.value;
  const warnings = marks?.filter((mark) => mark.severity === "warning").length ?? 0;
  const mistakes = (marks?.length ?? 0) - warnings;
  const found = mistakes > 0 ? count(mistakes, "mistake") : "No mistakes";
  return (
    <section class="card stack">
      <h2 aria-live="polite">
        {marks ? found : "Checking…"}
        {warnings > 0 && `, ${count(warnings, "warning")}`}
      </h2>
      {marks?.slice(0, mostMarks).map((mark, i) => (
        <Marked key={i} session={session} mark={mark} />
      ))}
      {marks && marks.length > mostMarks && <span class="faint">Mend these to see the rest.</span>}
      <Help page="language">How rules are written</Help>
    </section>
  );
}

function Marked({ session, mark }: { session: Session; mark: Mark }) {
  const { fix, elsewhere } = mark;
  return (
    <div class={`notice ${mark.severity}`}>
      <strong>{mark.message}</strong> <Hint text={mark.hint} />
      <div class="row">
        {elsewhere ? (
          <Far place={elsewhere} />
        ) : (
          <button type="button" class="quiet" onClick={() => session.select(mark)}>
            Line {mark.line}
          </button>
        )}
        {fix && (
          <button type="button" disabled={!session.fresh.value} onClick={() => session.fix(fix)}>
            Fix it
          </button>
        )}
      </div>
    </div>
  );
}

/** A place in another file. Only rule files have a text to go to. */
function Far({ place }: { place: Place }) {
  const words = `${place.file}, line ${place.line}`;
  if (!/^[^.]*$|\.rules$/i.test(place.file)) return <span class="faint">{words}</span>;
  return <a href={link(["rules", place.file, "text"], { line: String(place.line) })}>{words}</a>;
}

export function Uses({ session, places }: { session: Session; places: Place[] }) {
  return (
    <ul class="plain">
      {places.map((place) => (
        <li key={`${place.file}:${place.from}`}>
          {place.file === session.ref.rules ? (
            <button type="button" class="quiet" onClick={() => session.select(place)}>
              Line {place.line}
            </button>
          ) : (
            <Far place={place} />
          )}{" "}
          <code>{place.excerpt}</code>
        </li>
      ))}
    </ul>
  );
}

export function Examples({ session }: { session: Session }) {
  const examples = session.examples.value;
  const those = (outcome: Example["outcome"]) => examples.filter((example) => example.outcome === outcome);
  const [passed, failed, waiting] = [those("passed"), those("failed"), those("waiting")];
  return (
    <section class="card stack">
      <h2>Examples</h2>
      {examples.length === 0 ? (
        <span class="faint">
          An example gives some dice and says what should happen, so you know that a rule does what you meant.{" "}
          <Help page="language" heading="examples">
            How to write one
          </Help>
        </span>
      ) : (
        <span>
          {waiting.length > 0 ? "They will run when the mistakes are mended." : `${passed.length} passed`}
          {failed.length > 0 && `, ${failed.length} failed`}
        </span>
      )}
      <ul class="plain">
        {[...failed, ...waiting, ...passed].map((example) => (
          <li key={example.from}>
            <button type="button" class="quiet example" onClick={() => session.goToLine(example.line)}>
              <span class={`tone-${verdicts[example.outcome].tone}`} role="img" aria-label={example.outcome}>
                {verdicts[example.outcome].sign}
              </span>
              {example.title || `Line ${example.line}`}
            </button>
            {example.marks.map((mark, i) => (
              <Marked key={i} session={session} mark={mark} />
            ))}
          </li>
        ))}
      </ul>
    </section>
  );
}
