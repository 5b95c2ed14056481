import type { JSX } from "preact";
import type { Answer } from "tunedb";
import { Candidates } from "./candidates";

function toneOf({ match, borrowed }: Answer): string {
  if (match === "none") {
    return "missing";
  }
  return borrowed || match === "default" || match === "undetermined" ? "borrowed" : "own";
}

function Verdict({ answer }: { answer: Answer }): JSX.Element {
  const device = [answer.arch, answer.product, answer.cus && `${answer.cus} CUs`]
    .filter(Boolean)
    .join(", ");
  return (
    <div class={`card verdict ${toneOf(answer)}`}>
      <p class="quiet">
        {answer.problem} on {device}
      </p>
      <h2 aria-live="polite">{answer.summary}</h2>
      <ul class="badges">
        <li>match: {answer.match}</li>
        {answer.table && <li>{answer.borrowed ? "borrowed table" : "own table"}</li>}
        <li>evidence: {answer.evidence}</li>
        <li>policy: {answer.policy}</li>
        {answer.suggestion && <li>tunedb's suggestion</li>}
      </ul>
      {answer.label && <p class="config-label">{answer.label}</p>}
      {answer.pick && <code class="config">{answer.pick}</code>}
      <dl class="config-fields">
        {Object.entries(answer.fields).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function AnswerPanel({
  answer,
  isStale,
}: {
  answer: Answer;
  isStale: boolean;
}): JSX.Element {
  return (
    <div class={isStale ? "answer stale" : "answer"}>
      <Verdict answer={answer} />
      <div class="card">
        <h3>Why</h3>
        <ol class="trail">
          {answer.trail.map(({ step, text }) => (
            <li key={text} data-step={step}>
              {text}
            </li>
          ))}
        </ol>
      </div>
      {answer.candidates.length > 0 && <Candidates answer={answer} />}
    </div>
  );
}
