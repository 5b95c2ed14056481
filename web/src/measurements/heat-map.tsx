import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Sheet, SheetRow } from "tunedb";
import { useWidth } from "../parts/chart";
import { GridCanvas, type Position } from "../parts/grid-canvas";
import { counted, figure, percent } from "../words";

const LOWEST_PERCENT = 40;
const FAILED_COLOUR = "#e5484d";
const HEIGHT = 380;
const SMALLEST_MARK = 2;
const LARGEST_CELL = 22;

const scale = Plot.scale({
  color: { type: "linear", scheme: "viridis", domain: [LOWEST_PERCENT, 100], clamp: true },
});
const COLOURS: string[] = Array.from({ length: 101 }, (_, share) => scale.apply(share));

/** The configs that are not shown one by one share a band of this many columns, for their failures. */
function bandColumns({ configs, failures }: Sheet): number {
  const isNeeded = failures.some(({ column }) => column >= configs.length);
  return isNeeded ? Math.ceil(configs.length / 5) : 0;
}

function drawCells(
  context: CanvasRenderingContext2D,
  sheet: Sheet,
  width: number,
  height: number,
): void {
  const { problems, configs } = sheet;
  const band = bandColumns(sheet);
  const left = (column: number): number => Math.round((column * width) / (configs.length + band));
  const top = (row: number): number => Math.round((row * height) / problems.length);
  const fill = (row: number, column: number, columns: number): void =>
    context.fillRect(
      Math.min(left(column), width - SMALLEST_MARK),
      Math.min(top(row), height - SMALLEST_MARK),
      Math.max(left(column + columns) - left(column), columns < 1 ? SMALLEST_MARK : 1),
      Math.max(top(row + 1) - top(row), SMALLEST_MARK),
    );
  for (const [row, { cells }] of problems.entries()) {
    for (const [column, cell] of top(row + 1) > top(row) ? cells.entries() : []) {
      if (typeof cell === "number") {
        context.fillStyle = COLOURS[Math.round(cell)] ?? "";
        context.fillRect(
          left(column),
          top(row),
          left(column + 1) - left(column),
          top(row + 1) - top(row),
        );
      }
    }
  }
  const rows = new Map(problems.map(({ problem }, row) => [problem, row]));
  const squeeze = band / (sheet.config_count - configs.length);
  context.fillStyle = FAILED_COLOUR;
  for (const { problem, column } of sheet.failures) {
    const beyond = column - configs.length;
    fill(
      rows.get(problem) ?? 0,
      beyond < 0 ? column : configs.length + beyond * squeeze,
      beyond < 0 ? 1 : squeeze,
    );
  }
}

function CellWords({
  sheet,
  row,
  column,
}: {
  sheet: Sheet;
  row: SheetRow;
  column: number;
}): JSX.Element {
  const config = sheet.configs[column];
  const cell = row.cells[column] ?? "not run";
  return config ? (
    <>
      <code>{config.config}</code>:{" "}
      {typeof cell === "number" ? `${percent(cell)} of the best` : cell}. It wins{" "}
      {counted(config.wins, "problem")}, and averages {percent(config.mean_percent)}.
    </>
  ) : (
    <>Of the other configs, only the failures are drawn.</>
  );
}

function Readout({ sheet, cursor }: { sheet: Sheet; cursor: Position | undefined }): JSX.Element {
  const row = cursor && sheet.problems[Math.floor(cursor.down * sheet.problems.length)];
  if (!cursor || !row) {
    return <p class="readout quiet">Point at a cell, or use the arrow keys on the map.</p>;
  }
  const column = Math.floor(cursor.across * (sheet.configs.length + bandColumns(sheet)));
  return (
    <p class="readout" aria-live="polite">
      <strong>{row.problem}: </strong>
      {row.winner ? (
        <>
          <code>{row.winner}</code> wins, at {row.speed.toPrecision(4)} {sheet.unit}
        </>
      ) : (
        "nothing ran"
      )}
      {row.failed > 0 && `; ${counted(row.failed, "config")} failed`}
      <br />
      <CellWords sheet={sheet} row={row} column={column} />
    </p>
  );
}

/** Where problems outnumber the pixels, a sample of their speeds is drawn, and all their failures. */
export function HeatMap({ sheet }: { sheet: Sheet }): JSX.Element {
  const [frame, room] = useWidth<HTMLDivElement>();
  const [cursor, setCursor] = useState<Position>();
  const { problems, configs, config_count } = sheet;
  const columns = configs.length + bandColumns(sheet);
  const width = Math.max(1, Math.min(room, columns * 2 * LARGEST_CELL));
  const height = Math.min(HEIGHT, problems.length * LARGEST_CELL);
  return (
    <div class="card stack">
      <h3>
        Problems by configs{" "}
        <span class="quiet">
          {counted(problems.length, "problem")} down; across,{" "}
          {configs.length < config_count && `${configs.length} of `}
          {figure(config_count)} configs, those that win most first
          {columns > configs.length && ", and then the failures of the rest"}
        </span>
      </h3>
      <div ref={frame} class="heat-map">
        <GridCanvas
          label="Speed of each config on each problem"
          columns={columns}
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
