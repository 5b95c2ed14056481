import type { JSX } from "preact";
import type { Audit, BriefAnswer } from "tunedb";
import { linkToPick } from "../query";
import type { ViewProps } from "../view";
import { percent } from "../words";

export function Offenders(props: ViewProps & { audit: Audit<BriefAnswer> }): JSX.Element | null {
  const { offenders, problems } = props.audit;
  return offenders.length === 0 ? null : (
    <table class="figures worded">
      <thead>
        <tr>
          <th scope="col">Heaviest untuned</th>
          <th scope="col">Nearest tuned size</th>
          <th scope="col" class="number">
            Time
          </th>
        </tr>
      </thead>
      <tbody>
        {offenders.map(({ index, nearest }) => {
          const row = problems[index] as BriefAnswer;
          return (
            <tr key={index}>
              <th scope="row">
                <a href={linkToPick(props, row, row.library)}>{row.problem}</a>
              </th>
              <td>{row.reason ?? nearest ?? "–"}</td>
              <td class="number">{percent(row.time_percent)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
