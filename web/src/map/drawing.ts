/** Paints a pick map. Its colours suit both themes, and cells with no kernel stay clear. */
import type { MapPoint, PickMap } from "tunedb";

/** From this many doublings on, a size counts as far from every tuned one. */
export const FAR = 4;

/** A problem drawn over the map. `weight` is from 0 to 1. */
interface Overlay {
  x: number;
  y: number;
  weight: number;
  colour: string;
}

export interface Layers {
  rows: boolean;
  points: boolean;
  /** Only this pick keeps its colour. */
  singled?: number;
  overlay?: Overlay[];
}

const LIGHTNESSES = [62, 71, 80];
const UNDETERMINED_COLOUR = "#a2a9b4";

/** A config's colour comes from its text alone, so it is the same on every map and every day. */
function colourOfConfig(config: string): string {
  let hash = 0;
  for (const letter of config) {
    hash = Math.imul(hash ^ letter.charCodeAt(0), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  const turn = hash >>> 0;
  return `oklch(${LIGHTNESSES[turn % LIGHTNESSES.length]}% 0.12 ${(turn >>> 8) % 360})`;
}

/** Undefined for no kernel. */
export function colourOf(map: PickMap, number: number): string | undefined {
  const config = map.picks[number]?.pick;
  if (config) {
    return colourOfConfig(config);
  }
  const match = map.regions.find(({ pick }) => pick === number)?.match;
  return match === "none" ? undefined : UNDETERMINED_COLOUR;
}

/** Where a size is along either axis, from 0 to 1. */
export function placeOf({ from, to }: PickMap, size: number): number {
  return Math.log(size / from) / Math.log(to / from);
}

export function isInside({ from, to }: PickMap, { x, y }: MapPoint): boolean {
  return Math.min(x, y) >= from && Math.max(x, y) <= to;
}

export function cellAt({ sizes }: PickMap, column: number, row: number): number {
  return (sizes.length - 1 - row) * sizes.length + column;
}

/** One path for each key, made of the runs of cells that have it. A negative key is left out. */
function pathsOf(map: PickMap, size: number, keyOf: (cell: number) => number): Map<number, Path2D> {
  const side = map.sizes.length;
  const edge = (step: number): number =>
    Math.round((step * size * devicePixelRatio) / side) / devicePixelRatio;
  const paths = new Map<number, Path2D>();
  for (let row = 0; row < side; row++) {
    const first = cellAt(map, 0, row);
    for (let start = 0, end = 0; start < side; start = end) {
      const key = keyOf(first + start);
      while (end < side && keyOf(first + end) === key) {
        end++;
      }
      if (key >= 0) {
        const path = paths.get(key) ?? new Path2D();
        path.rect(edge(start), edge(row), edge(end) - edge(start), edge(row + 1) - edge(row));
        paths.set(key, path);
      }
    }
  }
  return paths;
}

function drawPicks(
  context: CanvasRenderingContext2D,
  map: PickMap,
  size: number,
  layers: Layers,
): void {
  for (const [number, path] of pathsOf(
    map,
    size,
    (cell) => map.regions[map.cells[cell] ?? 0]?.pick ?? -1,
  )) {
    const colour = colourOf(map, number);
    if (colour) {
      const isMuted = layers.overlay !== undefined || (layers.singled ?? number) !== number;
      context.globalAlpha = isMuted ? 0.3 : 1;
      context.fillStyle = colour;
      context.fill(path);
    }
  }
  context.globalAlpha = 1;
}

function drawBorders(context: CanvasRenderingContext2D, map: PickMap, size: number): void {
  const side = map.sizes.length;
  const step = size / side;
  context.fillStyle = "rgb(0 0 0 / 0.3)";
  for (let line = 1; line < side; line++) {
    const across = (at: number): boolean =>
      map.cells[cellAt(map, at, line)] !== map.cells[cellAt(map, at, line - 1)];
    const down = (at: number): boolean =>
      map.cells[cellAt(map, line, at)] !== map.cells[cellAt(map, line - 1, at)];
    const place = Math.round(line * step);
    forEachRun(side, across, (start, length) =>
      context.fillRect(start * step, place, length * step, 1),
    );
    forEachRun(side, down, (start, length) =>
      context.fillRect(place, start * step, 1, length * step),
    );
  }
}

function forEachRun(
  count: number,
  holds: (at: number) => boolean,
  visit: (start: number, length: number) => void,
): void {
  for (let start = 0; start < count; start++) {
    let end = start;
    while (end < count && holds(end)) {
      end++;
    }
    if (end > start) {
      visit(start, end - start);
    }
    start = end;
  }
}

function drawFarCells(context: CanvasRenderingContext2D, map: PickMap, size: number): void {
  const hasKernel = (cell: number): boolean => map.regions[map.cells[cell] ?? 0]?.match !== "none";
  const far = pathsOf(map, size, (cell) =>
    (map.distances[cell] ?? 0) >= FAR && hasKernel(cell) ? 0 : -1,
  ).get(0);
  const stripes = new OffscreenCanvas(7, 7).getContext("2d");
  if (far && stripes) {
    stripes.strokeStyle = "rgb(255 255 255 / 0.75)";
    stripes.stroke(new Path2D("M-1 8L8 -1M-1 1L1 -1M6 8L8 6"));
    context.fillStyle = context.createPattern(stripes.canvas, "repeat") ?? "";
    context.fill(far);
  }
}

function dot(
  context: CanvasRenderingContext2D,
  map: PickMap,
  size: number,
  { x, y }: { x: number; y: number },
  radius: number,
): void {
  const place = (value: number): number => Math.max(0, Math.min(1, placeOf(map, value))) * size;
  context.beginPath();
  context.arc(place(x), size - place(y), radius, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}

const MANY_POINTS = 300;
/** Past this, dots would hide the picks. */
const CROWDED_POINTS = 3000;

function drawPoints(context: CanvasRenderingContext2D, map: PickMap, size: number): void {
  const isCrowded = map.points.length > CROWDED_POINTS;
  const radius = map.points.length > MANY_POINTS ? 1.8 : 3;
  for (const isInPlane of [false, true]) {
    context.fillStyle = isInPlane ? "#111" : "#fff";
    context.strokeStyle = isInPlane ? "#fff" : "#333";
    for (const point of map.points) {
      if ((point.distance === 0) === isInPlane && isInside(map, point)) {
        if (isCrowded) {
          context.fillRect(
            placeOf(map, point.x) * size - 0.4,
            (1 - placeOf(map, point.y)) * size - 0.4,
            0.8,
            0.8,
          );
        } else {
          dot(context, map, size, point, isInPlane ? radius + 0.6 : radius);
        }
      }
    }
  }
}

const ASKED_REACH = 9;

function drawAsked(context: CanvasRenderingContext2D, map: PickMap, size: number): void {
  const [x, y] = [placeOf(map, map.asked.x) * size, (1 - placeOf(map, map.asked.y)) * size];
  const cross = new Path2D(
    `M${x - ASKED_REACH} ${y}h${2 * ASKED_REACH}M${x} ${y - ASKED_REACH}v${2 * ASKED_REACH}`,
  );
  for (const [colour, width] of [
    ["#fff", 4],
    ["#c2185b", 2],
  ] as const) {
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke(cross);
  }
}

export function drawMap(
  context: CanvasRenderingContext2D,
  map: PickMap,
  size: number,
  layers: Layers,
): void {
  drawPicks(context, map, size, layers);
  if (layers.rows) {
    drawBorders(context, map, size);
    drawFarCells(context, map, size);
  }
  context.lineWidth = 0.8;
  if (layers.points) {
    drawPoints(context, map, size);
  }
  context.strokeStyle = "rgb(0 0 0 / 0.7)";
  for (const problem of layers.overlay ?? []) {
    context.fillStyle = problem.colour;
    dot(context, map, size, problem, 2.5 + 11 * Math.sqrt(problem.weight));
  }
  if (!layers.overlay && isInside(map, map.asked)) {
    drawAsked(context, map, size);
  }
}
