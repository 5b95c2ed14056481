import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PickMap } from "tunedb";
import { algorithmsOf, chosenDevice, chosenProblem, lineOptions, tablesOf } from "../asking";
import { Command } from "../parts/command";
import { RoutedFlag, RoutedText } from "../parts/fields";
import { Empty } from "../parts/notices";
import { type Form, ProblemForm, ProblemLine, useForm } from "../parts/problem-form";
import {
  DeviceControls,
  LibraryChoice,
  LibraryOptions,
  PolicyChoice,
} from "../parts/query-controls";
import { QuickResult } from "../parts/quick-result";
import { Listed } from "../parts/text";
import { linkTo, SWITCHED_ON } from "../route";
import type { ViewProps } from "../view";
import { counted, deviceName, share } from "../words";
import { colourOf, FAR } from "./drawing";
import { Plane } from "./plane";
import { useMap } from "./use-map";

const MOST_IN_LEGEND = 10;
const SLIDERS = [
  { field: "k", label: "K", doublings: 16 },
  { field: "g", label: "Batch", doublings: 10 },
];

function Slider({
  form,
  field,
  label,
  doublings,
}: (typeof SLIDERS)[number] & { form: Form }): JSX.Element {
  const values = form.fields?.values;
  const size = Number(values?.[field] || 1);
  const slide = (power: number): void =>
    form.change({ values: { ...values, [field]: String(2 ** power) } });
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
    ([, left], [, right]) => right.cell_count - left.cell_count,
  );
  return (
    <div class="map-legend stack">
      <ul aria-label="Configs by area">
        {picks.slice(0, MOST_IN_LEGEND).map(([number, { pick, title, cell_count }]) => (
          <li
            key={number}
            title={pick ?? undefined}
            onMouseMove={() => onSingle(number)}
            onMouseLeave={() => onSingle(undefined)}
          >
            <span
              class={colourOf(map, number) ? "swatch" : "swatch clear"}
              style={{ background: colourOf(map, number) }}
            />
            <span class="number">{share(cell_count, map.cells.length)}</span>
            <code>
              <Listed text={title} />
            </code>
          </li>
        ))}
        {picks.length > MOST_IN_LEGEND && (
          <li class="quiet">and {picks.length - MOST_IN_LEGEND} more</li>
        )}
      </ul>
      <p>
        <span class="asked-mark">+</span> the size that you typed
      </p>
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

function Report(props: ViewProps & { map: PickMap; form: Form }): JSX.Element {
  const { map, route } = props;
  const [singled, setSingled] = useState<number>();
  const layers = {
    rows: route["no-rows"] !== SWITCHED_ON,
    points: route["no-points"] !== SWITCHED_ON,
    singled,
  };
  const sliders = map.problem_fields.operation === "gemm" ? SLIDERS : [];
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
          <Slider key={slider.field} form={props.form} {...slider} />
        ))}
      </div>
      <div class="map-and-legend">
        <Plane
          {...props}
          layers={layers}
          device={chosenDevice(props)}
          largest={Math.max(420, innerHeight - 380)}
        />
        <Legend map={map} onSingle={setSingled} />
      </div>
    </div>
  );
}

function SizedMap(given: ViewProps): JSX.Element {
  const { route, edit, workspace } = given;
  const line = chosenProblem(given);
  const options = { ...lineOptions(given, line), from: route.from, to: route.to };
  const outcome = useMap({ command: "map", named: tablesOf(given), options, line });
  const map = outcome.value;
  const asked = options.library ?? map?.library;
  const library = workspace.libraries.find(({ name }) => name === asked) ?? given.library;
  const props = { ...given, library };
  const form = useForm(given, line, map);
  return (
    <section class="with-panel" aria-label="Pick map">
      <div class="card stack">
        <div class="fields device-fields">
          <DeviceControls {...given} />
        </div>
        <ProblemLine {...props} line={line} />
        <ProblemForm {...props} form={form} />
        <div class="fields two">
          <LibraryChoice {...props} />
          <PolicyChoice {...props} asked={options.policy} inForce={map?.policy} />
        </div>
        <LibraryOptions {...props} asked={[library]} />
        <fieldset class="fields two">
          <legend>Axes and layers</legend>
          <RoutedText route={route} edit={edit} name="from" label="From" placeholder="1" isNumber />
          <RoutedText route={route} edit={edit} name="to" label="To" placeholder="64K" />
          <RoutedFlag route={route} edit={edit} name="no-rows" label="Hide regions" />
          <RoutedFlag route={route} edit={edit} name="no-points" label="Hide points" />
        </fieldset>
      </div>
      <QuickResult outcome={outcome}>
        {map && <Report {...given} map={map} form={form} />}
        {map && !outcome.failure && <Command query={outcome.query} />}
      </QuickResult>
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
