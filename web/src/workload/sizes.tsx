import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { BriefAnswer } from "tunedb";
import { deviceOptions, libraryOptions, tablesOf } from "../asking";
import { Plane } from "../map/plane";
import { useMap } from "../map/use-map";
import { QuickResult } from "../parts/quick-result";
import type { ViewProps } from "../view";
import { GRADES } from "./grades";
import { deviceOfRow } from "./links";

const MOST_DRAWN = 5000;

/** The heaviest problem sets the map. All of its operation and library are drawn on it, by time. */
export function Sizes(
  props: ViewProps & { problems: BriefAnswer[]; heaviest: BriefAnswer },
): JSX.Element {
  const { problems, heaviest } = props;
  const { library, policy, problem } = heaviest;
  const device = deviceOfRow(props, heaviest);
  const outcome = useMap({
    command: "map",
    named: tablesOf(props),
    options: {
      ...deviceOptions(device, props.catalogue),
      ...libraryOptions(props),
      library,
      policy,
    },
    line: problem,
  });
  const map = outcome.value;
  const overlay = useMemo(
    () =>
      problems
        .filter((each) => each.operation === heaviest.operation && each.library === library)
        .slice(0, MOST_DRAWN)
        .map(({ x = 1, y = 1, time_us, grade }) => ({
          x,
          y,
          weight: Math.min(1, time_us / heaviest.time_us),
          colour: GRADES[grade].colour,
        })),
    [problems],
  );
  return (
    <div class="card">
      <h3>
        The {overlay.length === MOST_DRAWN && "heaviest "}sizes{" "}
        <span class="quiet">by time, over the pick map of {problem}</span>
      </h3>
      <QuickResult outcome={outcome}>
        {map && (
          <Plane
            {...props}
            map={map}
            device={device}
            layers={{ rows: false, points: true, overlay }}
            largest={420}
          />
        )}
      </QuickResult>
    </div>
  );
}
