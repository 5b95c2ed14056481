import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PickMap } from "tunedb";
import { RoutedFlag, RoutedText } from "../parts/fields";
import { Empty, Failure } from "../parts/notices";
import { ProblemForm, ProblemLine } from "../parts/problem-form";
import {
  DeviceControls,
  LibraryChoice,
  LibraryOptions,
  PolicyChoice,
} from "../parts/query-controls";
import { Listed } from "../parts/text";
import { algorithmsOf, chosenProblem, queryOptions, toLine } from "../query";
import { linkTo, SWITCHED_ON } from "../route";
import type { ViewProps } from "../view";
import { counted, deviceName, percent } from "../words";
import { colourOf, FAR } from "./drawing";
import { Plane } from "./plane";
import { useMap } from "./use-map";

const MOST_IN_LEGEND = 10;
const SLIDERS = [
  { field: "k", label: "K", doublings: 16 },
  { field: "g", label: "Batch", doublings: 10 },
];

/** The slider keeps its own place while the map, whose problem it edits, catches up. */
function Slider({
  map,
  edit,
  field,
  label,
  doublings,
}: ViewProps & (typeof SLIDERS)[number] & { map: PickMap }): JSX.Element {
  const fields = map.problem_fields;
  const [held, setHeld] = useState<number>();
  function slide(power: number): void {
    setHeld(power);
    edit({
      problem: toLine({ ...fields, values: { ...fields.values, [field]: String(2 ** power) } }),
    });
  }
  const size = held === undefined ? Number(fields.values[field] ?? 1) : 2 ** held;
  return (
    <label class="slider">
      {label}
      <input
        type="range"
        aria-label={label}
        aria-valuetext={String(size)}
        min={0}
        max={doublings}
        value={Math.log2(size)}
        onInput={(event) => slide(event.currentTarget.valueAsNumber)}
        onBlur={() => setHeld(undefined)}
      />
      <output>{size}</output>
    </label>
  );
}

/** Only a mouse that moves singles a config out, and not one that the legend is drawn under. */
function Legend({
  map,
  onSingle,
}: {
  map: PickMap;
  onSingle(pick: number | undefined): void;
}): JSX.Element {
  const picks = [...map.picks.entries()].sort(
    ([, left], [, right]) => right.area_percent - left.area_percent,
  );
  return (
    <div class="map-legend stack">
      <ul aria-label="Configs by area">
        {picks.slice(0, MOST_IN_LEGEND).map(([number, { pick, label, area_percent }]) => (
          <li
            key={number}
            title={pick ?? undefined}
            onMouseMove={() => onSingle(number)}
            onMouseLeave={() => onSingle(undefined)}
          >
            <span
              class={pick ? "swatch" : "swatch clear"}
              style={pick ? { background: colourOf(pick) } : undefined}
            />
            <span class="number">{percent(area_percent)}</span>
            <code>
              <Listed text={label ?? "no kernel"} />
            </code>
          </li>
        ))}
        {picks.length > MOST_IN_LEGEND && (
          <li class="quiet">and {picks.length - MOST_IN_LEGEND} more</li>
        )}
      </ul>
      {map.points.length === 0 ? (
        <p class="quiet">These tables keep no tuned sizes of this kind of problem.</p>
      ) : (
        <ul aria-label="Marks">
          <li>
            <span class="swatch point in-plane" />
            tuned, with the other sizes as here
          </li>
          <li>
            <span class="swatch point" />
            tuned, with other sizes
          </li>
          <li>
            <span class="swatch border" />
            the region of one row
          </li>
          <li>
            <span class="swatch far" />
            {FAR} doublings or more from any
          </li>
        </ul>
      )}
    </div>
  );
}

function Report(props: ViewProps & { map: PickMap }): JSX.Element {
  const { map, route } = props;
  const [singled, setSingled] = useState<number>();
  const layers = {
    rows: route["no-rows"] !== SWITCHED_ON,
    points: route["no-points"] !== SWITCHED_ON,
    singled,
  };
  const sliders = map.x === "m" ? SLIDERS : [];
  return (
    <div class="card stack">
      <h2>
        {counted(map.picks.filter(({ pick }) => pick).length, "config")} over {map.x.toUpperCase()}{" "}
        and {map.y.toUpperCase()}{" "}
        <span class="quiet">
          on {deviceName(map)}, with {counted(map.points.length, "tuned point")}
        </span>
      </h2>
      <div class="toolbar">
        {sliders.map((slider) => (
          <Slider key={slider.field} {...props} {...slider} />
        ))}
      </div>
      <div class="map-and-legend">
        <Plane {...props} layers={layers} largest={Math.max(420, innerHeight - 350)} />
        <Legend map={map} onSingle={setSingled} />
      </div>
    </div>
  );
}

function SizedMap(props: ViewProps): JSX.Element {
  const { route, edit, sources } = props;
  const line = chosenProblem(props);
  const { value: map, failure } = useMap(
    line,
    { ...queryOptions(props), from: route.from, to: route.to },
    sources.workspace,
  );
  return (
    <section class="with-panel" aria-label="Pick map">
      <div class="card stack">
        <div class="fields device-fields">
          <DeviceControls {...props} />
        </div>
        <ProblemLine edit={edit} line={line} />
        <ProblemForm
          {...props}
          line={line}
          parsed={map?.problem_fields}
          hidden={map && [map.x, map.y]}
        />
        <div class="fields two">
          <LibraryChoice {...props} />
          <PolicyChoice {...props} inForce={map?.policy} />
        </div>
        <LibraryOptions {...props} />
        <fieldset class="fields two">
          <legend>Axes and layers</legend>
          <RoutedText route={route} edit={edit} name="from" label="From" placeholder="1" isNumber />
          <RoutedText route={route} edit={edit} name="to" label="To" placeholder="65536" isNumber />
          <RoutedFlag route={route} edit={edit} name="no-rows" label="Hide regions" />
          <RoutedFlag route={route} edit={edit} name="no-points" label="Hide points" />
        </fieldset>
      </div>
      <div class="stack">
        <Failure text={failure} />
        {map?.library === props.library.name && (
          <div class={failure ? "stale" : undefined} inert={failure !== undefined}>
            <Report {...props} map={map} />
          </div>
        )}
      </div>
    </section>
  );
}

export function MapView(props: ViewProps): JSX.Element {
  if (algorithmsOf(props).length === 0) {
    return <SizedMap {...props} />;
  }
  return (
    <Empty title={`${props.library.title} picks by type, whatever the size`}>
      <p>
        Its picks have no plane to map.{" "}
        <a href={linkTo({ ...props.route, view: "coverage" })}>Coverage</a> has one for each device
        and type.
      </p>
      <LibraryChoice {...props} />
    </Empty>
  );
}
