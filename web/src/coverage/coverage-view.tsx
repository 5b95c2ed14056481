import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call } from "../engine/client";
import { useResult } from "../engine/use-result";
import { PolicyControls } from "../policy-controls";
import { queryOptions } from "../route";
import type { ViewProps } from "../view";
import { LISTED_MARK, MARKS, Matrix, type Pointed } from "./matrix";

const STATES = ["own", "borrowed", "missing"] as const;

function Detail({ pointed }: { pointed: Pointed | undefined }): JSX.Element {
  if (!pointed) {
    return (
      <p class="detail quiet">
        Point at a cell to see where its table comes from. Click it to ask for a pick.
      </p>
    );
  }
  const { row, kind, cell } = pointed;
  return (
    <p class="detail">
      <strong>
        {row.arch} {kind}: {cell.state}.
      </strong>{" "}
      {cell.reason}
    </p>
  );
}

export function CoverageView(props: ViewProps): JSX.Element {
  const { route, library, workspace } = props;
  const options = queryOptions(route, library);
  const { value, failure } = useResult(
    () => call("coverage", options),
    [JSON.stringify(options), workspace],
  );
  const [pointed, setPointed] = useState<Pointed>();
  const coverage = value?.libraries[0];
  return (
    <section aria-label="Coverage">
      <div class="toolbar">
        <h2>{library.title} coverage</h2>
        <ul class="legend">
          {STATES.map((state) => (
            <li key={state}>
              <span class={`cell ${state}`} aria-hidden="true">
                {MARKS[state]}
              </span>
              <strong>{coverage?.[state]}</strong> {state}
            </li>
          ))}
          {coverage !== undefined && coverage.listed_only > 0 && (
            <li>
              <span class="cell listed" aria-hidden="true">
                {LISTED_MARK}
              </span>
              <strong>{coverage.listed_only}</strong> for listed sizes only
            </li>
          )}
        </ul>
        <PolicyControls {...props} inForce={coverage?.policy} />
      </div>
      {failure && (
        <p class="notice failure" role="alert">
          {failure}
        </p>
      )}
      {coverage && !failure && (
        <Matrix {...props} coverage={coverage} pointed={pointed} onPoint={setPointed} />
      )}
      <Detail pointed={pointed} />
    </section>
  );
}
