import type { JSX } from "preact";
import type { Audit, BriefAnswer } from "tunedb";
import { Prose } from "../parts/text";
import type { ViewProps } from "../view";
import { share } from "../words";
import { linkToRow } from "./links";

export function Offenders(props: ViewProps & { audit: Audit<BriefAnswer> }): JSX.Element | null {
  const { offenders, problems, libraries, time_us } = props.audit;
  return offenders.length === 0 ? null : (
    <div class="card">
      <h3>The untuned shapes that take the most time</h3>
      <ol class="offenders">
        {offenders.map(({ index, why, nearest }) => {
          const row = problems[index] as BriefAnswer;
          const title = libraries.find(({ library }) => library === row.library)?.title;
          return (
            <li key={index}>
              <strong class="number">{share(row.time_us, time_us)}</strong>
              <div>
                <a href={linkToRow(props, row)}>{row.problem}</a>
                <p class="quiet">
                  In {title} it {why}.{" "}
                  {nearest && row.grade !== "nearest" && `The nearest tuned size is ${nearest}. `}
                  {row.reason && <Prose text={row.reason} />}
                </p>
              </div>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
