import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Answer } from "tunedb";
import { Tag, type Tone } from "../parts/stats";
import { Listed, Prose } from "../parts/text";
import { deviceName } from "../words";
import { Candidates } from "./candidates";
import { TileFigure } from "./tile-figure";

interface AnswerProps {
  answer: Answer;
  /** The one beside it. What differs from that is marked. */
  other?: Answer;
  /** The sources that were asked, where those are not all. */
  tables?: string;
  children: ComponentChildren;
}

function toneOf({ match, borrowed, copy_of }: Answer): Tone {
  if (match === "none") {
    return "bad";
  }
  return borrowed || copy_of || match === "default" || match === "undetermined"
    ? "doubtful"
    : "good";
}

function Verdict({ answer, other, tables, children }: AnswerProps): JSX.Element {
  return (
    <div class={`card verdict ${toneOf(answer)}`}>
      <p class="quiet">
        {answer.problem} on {deviceName(answer)}
        {tables && `, from ${tables}`}
      </p>
      <h2 aria-live="polite">{answer.summary}</h2>
      <p class="tags">
        <Tag tone={toneOf(answer)} text={`match: ${answer.match}`} />
        {answer.table && (
          <Tag
            tone={answer.borrowed || answer.copy_of ? "doubtful" : "plain"}
            text={
              answer.borrowed ? "borrowed table" : answer.copy_of ? "copied table" : "own table"
            }
          />
        )}
        <Tag
          tone={answer.evidence === "unmeasured" ? "doubtful" : "plain"}
          text={`evidence: ${answer.evidence}`}
        />
        <Tag tone="plain" text={`policy: ${answer.policy}`} />
        {answer.solution_index !== undefined && (
          <Tag tone="plain" text={`solution index: ${answer.solution_index}`} />
        )}
        {answer.suggestion && <Tag tone="plain" text="tunedb's suggestion" />}
        {other && (
          <Tag tone="plain" text={other.pick === answer.pick ? "the same pick" : "another pick"} />
        )}
      </p>
      {answer.label && <p class="config-label">{answer.label}</p>}
      {answer.pick && (
        <code class="config">
          <Listed text={answer.pick} />
        </code>
      )}
      <dl class="config-fields">
        {Object.entries(answer.fields).map(([name, value]) => (
          <div key={name} class={other && other.fields[name] !== value ? "differs" : undefined}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {children}
    </div>
  );
}

function Details({ answer }: { answer: Answer }): JSX.Element {
  return (
    <>
      <div class="beside">
        <div class="card">
          <h3>Why</h3>
          <ol class="trail">
            {answer.trail.map(({ step, text }, position) => (
              <li key={position} data-step={step}>
                <Prose text={text} />
              </li>
            ))}
          </ol>
        </div>
        {answer.tiling && <TileFigure tiling={answer.tiling} />}
      </div>
      {answer.candidates.length > 0 && <Candidates answer={answer} />}
    </>
  );
}

export function AnswerPanel(props: AnswerProps): JSX.Element {
  const { answer } = props;
  // The details follow a frame after the verdict, so that they delay no keystroke.
  const [detailed, setDetailed] = useState(answer);
  useEffect(() => setDetailed(answer), [answer]);
  const details = useMemo(() => <Details answer={detailed} />, [detailed]);
  return (
    <>
      <Verdict {...props} />
      <div class="stack" aria-busy={detailed !== answer}>
        {details}
      </div>
    </>
  );
}
