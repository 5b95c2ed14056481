/** A pick map with its axes, and words for the cell under the cursor. */
import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PickMap } from "tunedb";
import { linkToPick, toLine } from "../asking";
import { Chart, useWidth } from "../parts/chart";
import { GridCanvas, type Position } from "../parts/grid-canvas";
import type { Route } from "../route";
import type { ViewProps } from "../view";
import { counted, figure } from "../words";
import { drawMap, type Layers } from "./drawing";
import { type Spot, spotAt } from "./spots";

const MARGINS = { marginLeft: 46, marginTop: 22, marginRight: 16, marginBottom: 36 };
const MOST_TICKS = 9;
const FEWEST_TICKS = 4;

/** Powers of two, or in a narrow range the multiples of one. */
function ticksOf({ from, to }: PickMap): number[] {
  const isInside = (tick: number): boolean => tick >= from && tick <= to;
  const powers = Array.from({ length: 32 }, (_, power) => 2 ** power).filter(isInside);
  if (powers.length >= FEWEST_TICKS) {
    return powers;
  }
  const step = 2 ** Math.max(0, Math.floor(Math.log2((to - from) / FEWEST_TICKS)));
  const first = Math.ceil(from / step);
  return Array.from({ length: 2 * FEWEST_TICKS + 1 }, (_, each) => (first + each) * step).filter(
    isInside,
  );
}

function axesOf(map: PickMap, size: number): Plot.PlotOptions {
  const all = ticksOf(map);
  const stride = Math.ceil(all.length / Math.min(MOST_TICKS, size / 40));
  const ticks = all.filter((_, position) => position % stride === 0);
  const text = (tick: number): string => (tick % 1024 === 0 ? `${tick / 1024}K` : String(tick));
  const axis = { type: "log", domain: [map.from, map.to] } as const;
  return {
    ...MARGINS,
    width: size + MARGINS.marginLeft + MARGINS.marginRight,
    height: size + MARGINS.marginTop + MARGINS.marginBottom,
    x: { ...axis, label: map.x.toUpperCase() },
    y: { ...axis, label: map.y.toUpperCase() },
    marks: [
      Plot.axisX(ticks, { text }),
      Plot.axisY(ticks, { text }),
      Plot.frame({ strokeOpacity: 0.4 }),
    ],
  };
}

function problemAt({ problem_fields: fields, x, y }: PickMap, spot: Spot): string {
  return toLine({
    ...fields,
    values: { ...fields.values, [x]: String(spot.x), [y]: String(spot.y) },
  });
}

function nearnessOf({ tuned, distance }: Spot): string | undefined {
  if (tuned) {
    return `a table for this GPU lists it${tuned.distance === 0 ? "" : ", with other sizes"}`;
  }
  if (distance === undefined) {
    return undefined;
  }
  return distance === 0
    ? "within a doubling of a tuned size"
    : `${counted(distance, "doubling")} from any tuned size`;
}

function Readout({ map, spot }: { map: PickMap; spot: Spot | undefined }): JSX.Element {
  const region = map.regions[spot?.region ?? -1];
  if (!spot || !region) {
    return (
      <p class="readout quiet">
        Point at the map, or use the arrow keys on it. Click to open that pick.
      </p>
    );
  }
  const { row } = region;
  const facts = [
    region.table && `${region.match}${region.borrowed ? ", borrowed," : ""} in ${region.table}`,
    row && row.m !== null && `the row of m=${row.m} n=${row.n} batch=${row.batch} k=${row.k}`,
    nearnessOf(spot),
  ];
  return (
    <p class="readout" aria-live="polite">
      <strong>
        {map.x}={figure(spot.x)} {map.y}={figure(spot.y)}:{" "}
      </strong>
      <code>{map.picks[region.pick]?.title}</code>
      <br />
      {facts.filter(Boolean).join("; ")}
    </p>
  );
}

/** `device` is the one that the map was asked for. */
export function Plane(
  props: ViewProps & { map: PickMap; layers: Layers; largest: number; device: Route },
): JSX.Element {
  const { map, layers } = props;
  const [frame, width] = useWidth<HTMLDivElement>();
  const side = map.sizes.length;
  const [pointed, setPointed] = useState<Position>();
  const size = Math.max(
    100,
    Math.min(props.largest, width - MARGINS.marginLeft - MARGINS.marginRight),
  );
  function draw(context: CanvasRenderingContext2D): void {
    drawMap(context, map, size, layers);
    performance.mark("map drawn", { detail: side });
  }
  const spot = pointed && spotAt(map, layers, pointed, size);
  function open(): void {
    if (spot) {
      location.hash = linkToPick(props, { ...map, problem: problemAt(map, spot) }, props.device);
    }
  }
  return (
    <div ref={frame} class="plane" data-side={side}>
      <Chart
        label={`Axes of ${map.x} and ${map.y}, from ${map.from} to ${map.to}`}
        options={() => axesOf(map, size)}
        inputs={[map.x, map.from, map.to, size]}
      />
      <div class="plane-cells" style={{ left: MARGINS.marginLeft, top: MARGINS.marginTop }}>
        <GridCanvas
          label="Pick map"
          columns={side}
          rows={side}
          width={size}
          height={size}
          draw={draw}
          inputs={[map, ...Object.values(layers)]}
          cursor={spot?.position}
          onPoint={setPointed}
          onOpen={open}
        />
      </div>
      <Readout map={map} spot={spot} />
    </div>
  );
}
