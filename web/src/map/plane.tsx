/** A pick map with its axes, and words for the cell under the cursor. */
import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PickMap } from "tunedb";
import { Chart, useWidth } from "../parts/chart";
import { GridCanvas, type GridCell } from "../parts/grid-canvas";
import { linkToPick, toLine } from "../query";
import type { ViewProps } from "../view";
import { counted, figure } from "../words";
import { cellAt, drawMap, type Layers } from "./drawing";

const MARGINS = { marginLeft: 46, marginTop: 22, marginRight: 16, marginBottom: 36 };
const MOST_TICKS = 9;

function axesOf(map: PickMap, size: number): Plot.PlotOptions {
  const powers = Array.from({ length: 32 }, (_, power) => 2 ** power).filter(
    (tick) => tick >= map.from && tick <= map.to,
  );
  const stride = Math.ceil(powers.length / Math.min(MOST_TICKS, size / 40));
  const ticks = powers.filter((_, position) => position % stride === 0);
  const text = (tick: number): string => (tick >= 1024 ? `${tick / 1024}K` : String(tick));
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

function sizesAt(map: PickMap, { column, row }: GridCell): Record<string, string> {
  return { [map.x]: String(map.sizes[column]), [map.y]: String(map.sizes.at(-1 - row)) };
}

function problemAt(map: PickMap, cell: GridCell): string {
  const { problem_fields: fields } = map;
  return toLine({ ...fields, values: { ...fields.values, ...sizesAt(map, cell) } });
}

function Readout({ map, cursor }: { map: PickMap; cursor: GridCell | undefined }): JSX.Element {
  const cell = cursor ? cellAt(map, cursor.column, cursor.row) : -1;
  const region = map.regions[map.cells[cell] ?? -1];
  if (!cursor || !region) {
    return (
      <p class="readout quiet">
        Point at the map, or use the arrow keys on it. Click to open that pick.
      </p>
    );
  }
  const { row } = region;
  const distance = map.distances[cell];
  const facts = [
    region.table && `${region.match}${region.borrowed ? ", borrowed," : ""} in ${region.table}`,
    row && row.m !== null && `the row of m=${row.m} n=${row.n} batch=${row.batch} k=${row.k}`,
    distance !== undefined &&
      (distance === 0
        ? "within a doubling of a tuned size"
        : `${counted(distance, "doubling")} from any tuned size`),
  ];
  return (
    <p class="readout" aria-live="polite">
      <strong>
        {Object.entries(sizesAt(map, cursor))
          .map(([name, size]) => `${name}=${figure(Number(size))}`)
          .join(" ")}
        :{" "}
      </strong>
      <code>{map.picks[region.pick]?.label ?? "no kernel"}</code>
      <br />
      {facts.filter(Boolean).join("; ")}
    </p>
  );
}

export function Plane(
  props: ViewProps & { map: PickMap; layers: Layers; largest: number },
): JSX.Element {
  const { map, layers } = props;
  const [frame, width] = useWidth<HTMLDivElement>();
  const side = map.sizes.length;
  const [pointed, setPointed] = useState<GridCell & { side: number }>();
  const cursor = pointed && {
    column: Math.floor((pointed.column * side) / pointed.side),
    row: Math.floor((pointed.row * side) / pointed.side),
  };
  const size = Math.max(
    100,
    Math.min(props.largest, width - MARGINS.marginLeft - MARGINS.marginRight),
  );
  function draw(context: CanvasRenderingContext2D): void {
    drawMap(context, map, size, layers);
    performance.mark("map drawn", { detail: side });
  }
  function open(cell: GridCell): void {
    location.hash = linkToPick(props, { ...map, problem: problemAt(map, cell) }, map.library);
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
          cursor={cursor}
          onPoint={(cell) => setPointed({ ...cell, side })}
          onOpen={open}
        />
      </div>
      <Readout map={map} cursor={cursor} />
    </div>
  );
}
