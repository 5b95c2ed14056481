import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { BriefAnswer } from "tunedb";
import { Plane } from "../map/plane";
import { useMap } from "../map/use-map";
import { Failure } from "../parts/notices";
import type { ViewProps } from "../view";
import { GRADES } from "./grades";

const MOST_DRAWN = 5000;

/** The heaviest problem sets the map. All of its operation and library are drawn on it, by FLOPs. */
export function Sizes(
  props: ViewProps & { problems: BriefAnswer[]; heaviest: BriefAnswer },
): JSX.Element {
  const { problems, heaviest } = props;
  const { arch, cus, product, library, problem } = heaviest;
  const options = { arch, cus: cus ?? undefined, gpu: product ?? undefined, library };
  const { value: map, failure } = useMap(problem, options, props.sources.workspace);
  const overlay = useMemo(
    () =>
      problems
        .filter((each) => each.operation === heaviest.operation && each.library === library)
        .slice(0, MOST_DRAWN)
        .map(({ x = 1, y = 1, flops, grade }) => ({
          x,
          y,
          weight: flops / heaviest.flops,
          colour: GRADES[grade].colour,
        })),
    [problems],
  );
  return (
    <div class="card">
      <h3>
        The {overlay.length === MOST_DRAWN && "heaviest "}sizes{" "}
        <span class="quiet">by FLOPs, over the pick map of {problem}</span>
      </h3>
      <Failure text={failure} />
      {map && !failure && (
        <Plane {...props} map={map} layers={{ rows: false, points: true, overlay }} largest={320} />
      )}
    </div>
  );
}
