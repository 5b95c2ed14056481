import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Extent, Tiling } from "tunedb";
import { figure, percent } from "../words";

const WIDTH = 260;
const HEIGHT = 170;
const SHORTEST_SIDE = 44;
const FINEST_GRID = 2.5;

function Row({ name, extent }: { name: string; extent: Extent }): JSX.Element {
  return (
    <tr>
      <th scope="row">{name}</th>
      {[extent.size, extent.tile, extent.tiles, extent.padded - extent.size].map(
        (value, column) => (
          <td key={column}>{figure(value)}</td>
        ),
      )}
    </tr>
  );
}

/** Each axis keeps its own proportions, but a very thin problem is drawn wider than it is. */
function Drawing({ m, n }: Tiling): JSX.Element {
  const hatch = useId();
  const scale = Math.min(WIDTH / n.padded, HEIGHT / m.padded);
  const width = Math.max(SHORTEST_SIDE, n.padded * scale);
  const height = Math.max(SHORTEST_SIDE, m.padded * scale);
  const cuts = (tiles: number, length: number): number[] =>
    length / tiles < FINEST_GRID
      ? []
      : Array.from({ length: tiles - 1 }, (_, cut) => ((cut + 1) * length) / tiles);
  const grid = [
    ...cuts(n.tiles, width).map((x) => `M${x} 0V${height}`),
    ...cuts(m.tiles, height).map((y) => `M0 ${y}H${width}`),
  ];
  return (
    <svg
      width={width + 20}
      height={height + 20}
      viewBox={`-18 -18 ${width + 20} ${height + 20}`}
      role="img"
      aria-label={`${m.tiles} by ${n.tiles} tiles over the output`}
    >
      <pattern
        id={hatch}
        width="5"
        height="5"
        patternUnits="userSpaceOnUse"
        patternTransform="rotate(45)"
      >
        <rect class="padding-fill" width="5" height="5" />
        <rect class="padding-line" width="1.5" height="5" />
      </pattern>
      <rect width={width} height={height} fill={`url(#${hatch})`} />
      <rect
        class="work"
        width={Math.max(1, (width * n.size) / n.padded)}
        height={Math.max(1, (height * m.size) / m.padded)}
      />
      <path class="cuts" d={`M0 0H${width}V${height}H0Z${grid.join("")}`} />
      <rect
        class="one-tile"
        width={Math.max(2, width / n.tiles)}
        height={Math.max(2, height / m.tiles)}
      />
      <text x={width / 2} y={-6}>
        N
      </text>
      <text x={-10} y={height / 2 + 4}>
        M
      </text>
    </svg>
  );
}

export function TileFigure({ tiling }: { tiling: Tiling }): JSX.Element {
  return (
    <div class="card">
      <h3>
        Tiles{" "}
        <span class="quiet">
          {percent(tiling.padding_percent)} of the work is padding
          {tiling.padding_percent > 0 && ", shown hatched"}
        </span>
      </h3>
      <div class="tile-figure">
        <Drawing {...tiling} />
        <table class="figures">
          <thead>
            <tr>
              <td />
              <th scope="col">size</th>
              <th scope="col">tile</th>
              <th scope="col">tiles</th>
              <th scope="col">padding</th>
            </tr>
          </thead>
          <tbody>
            <Row name="M" extent={tiling.m} />
            <Row name="N" extent={tiling.n} />
            <Row name="K" extent={tiling.k} />
          </tbody>
        </table>
      </div>
    </div>
  );
}
