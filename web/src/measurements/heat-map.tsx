import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Sheet } from "tunedb";
import { useWidth } from "../parts/chart";
import { GridCanvas, type GridCell } from "../parts/grid-canvas";
import { counted, figure, percent } from "../words";

const LOWEST_PERCENT = 40;
const FAILED_COLOUR = "#e5484d";
const HEIGHT = 380;
const LARGEST_CELL = 22;

const scale = Plot.scale({
  color: { type: "linear", scheme: "viridis", domain: [LOWEST_PERCENT, 100], clamp: true },
});
const COLOURS: string[] = Array.from({ length: 101 }, (_, share) => scale.apply(share));

function drawCells(
  context: CanvasRenderingContext2D,
  { problems, configs }: Sheet,
  width: number,
  height: number,
): void {
  const left = (column: number): number => Math.round((column * width) / configs.length);
  const top = (row: number): number => Math.round((row * height) / problems.length);
  for (const [row, { cells }] of problems.entries()) {
    for (const [column, cell] of top(row + 1) > top(row) ? cells.entries() : []) {
      if (cell !== null) {
        context.fillStyle =
          typeof cell === "number" ? (COLOURS[Math.round(cell)] ?? "") : FAILED_COLOUR;
        context.fillRect(
          left(column),
          top(row),
          left(column + 1) - left(column),
          top(row + 1) - top(row),
        );
      }
    }
  }
}

function Readout({ sheet, cursor }: { sheet: Sheet; cursor: GridCell | undefined }): JSX.Element {
  const row = sheet.problems[cursor?.row ?? -1];
  const config = sheet.configs[cursor?.column ?? -1];
  if (!row || !config) {
    return <p class="readout quiet">Point at a cell, or use the arrow keys on the map.</p>;
  }
  const cell = row.cells[cursor?.column ?? -1] ?? "not run";
  return (
    <p class="readout" aria-live="polite">
      <strong>{row.problem}: </strong>
      {typeof cell === "number"
        ? `${percent(cell)} of the best, ${row.speed.toPrecision(4)} ${sheet.unit}`
        : cell}
      <br />
      <code>{config.config}</code> wins {counted(config.wins, "problem")}, and averages{" "}
      {percent(config.mean_percent)}
    </p>
  );
}

/** Where problems outnumber the pixels, a sample of them is drawn; the cursor still reaches each. */
export function HeatMap({ sheet }: { sheet: Sheet }): JSX.Element {
  const [frame, room] = useWidth<HTMLDivElement>();
  const [cursor, setCursor] = useState<GridCell>();
  const { problems, configs, config_count } = sheet;
  const width = Math.max(1, Math.min(room, configs.length * 2 * LARGEST_CELL));
  const height = Math.min(HEIGHT, problems.length * LARGEST_CELL);
  return (
    <div class="card stack">
      <h3>
        Problems by configs{" "}
        <span class="quiet">
          {counted(problems.length, "problem")} down; across,{" "}
          {configs.length < config_count && `${configs.length} of `}
          {figure(config_count)} configs, those that win most first
        </span>
      </h3>
      <div ref={frame} class="heat-map">
        <GridCanvas
          label="Speed of each config on each problem"
          columns={configs.length}
          rows={problems.length}
          width={width}
          height={height}
          draw={(context) => drawCells(context, sheet, width, height)}
          inputs={[sheet]}
          cursor={cursor}
          onPoint={setCursor}
        />
      </div>
      <ul class="legend">
        <li>
          ≤ {LOWEST_PERCENT}%{" "}
          <span
            class="ramp"
            style={{ background: `linear-gradient(to right, ${COLOURS.slice(LOWEST_PERCENT)})` }}
          />{" "}
          100% of the best speed
        </li>
        <li>
          <span class="swatch" style={{ background: FAILED_COLOUR }} /> failed
        </li>
        <li>
          <span class="swatch not-run" /> not run
        </li>
      </ul>
      <Readout sheet={sheet} cursor={cursor} />
    </div>
  );
}
