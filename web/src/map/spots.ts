/** What the cursor on a map stands for: a marked size that is near, or else the cell under it. */
import type { MapPoint, PickMap } from "tunedb";
import type { Position } from "../parts/grid-canvas";
import { cellAt, isInside, type Layers, placeOf } from "./drawing";

const SNAP_PIXELS = 5;

export interface Spot {
  x: number;
  y: number;
  region: number;
  position: Position;
  /** In doublings from the nearest tuned size. */
  distance: number | undefined;
  /** The tuned size, if the spot is one. */
  tuned?: MapPoint;
}

function positionOf(map: PickMap, { x, y }: MapPoint): Position {
  return { across: placeOf(map, x), down: 1 - placeOf(map, y) };
}

function nearestMark(
  map: PickMap,
  marks: MapPoint[],
  at: Position,
  reach: number,
): MapPoint | undefined {
  let nearest: MapPoint | undefined;
  let least = reach;
  for (const mark of marks.filter((each) => isInside(map, each))) {
    const { across, down } = positionOf(map, mark);
    const distance = Math.hypot(across - at.across, down - at.down);
    if (distance < least) {
      nearest = mark;
      least = distance;
    }
  }
  return nearest;
}

function cellOf(map: PickMap, { across, down }: Position): { column: number; row: number } {
  const side = map.sizes.length;
  const step = (place: number): number => Math.max(0, Math.min(side - 1, Math.floor(place * side)));
  return { column: step(across), row: step(down) };
}

/** Only a pointer snaps, so that the arrow keys can leave a mark. */
export function spotAt(map: PickMap, layers: Layers, at: Position, pixels: number): Spot {
  const marks = [...(layers.points ? map.points : []), ...(layers.overlay ? [] : [map.asked])];
  const mark = at.isPointer ? nearestMark(map, marks, at, SNAP_PIXELS / pixels) : undefined;
  const { column, row } = cellOf(map, mark ? positionOf(map, mark) : at);
  const cell = cellAt(map, column, row);
  const side = map.sizes.length;
  const { x, y, region } = mark ?? {
    x: map.sizes[column] ?? 1,
    y: map.sizes.at(-1 - row) ?? 1,
    region: map.cells[cell] ?? 0,
  };
  return {
    x,
    y,
    region,
    position: mark
      ? positionOf(map, mark)
      : { across: (column + 0.5) / side, down: (row + 0.5) / side },
    distance: map.distances[cell],
    tuned: map.points.find((point) => point.x === x && point.y === y),
  };
}
