// Measurement files of our own making. The speeds come from a formula, not from a GPU.
import { seeded } from "./tables.js";

export const GEMM_HEADER =
  "DataType OutDataType Chip numCU TransA TransB G M K N PerfConfig LDSBankConflict TFlops".split(
    " ",
  );

export const CONV_HEADER =
  "Direction DataType Chip numCU FilterLayout InputLayout OutputLayout N C H W K Y X PaddingH PaddingW PerfConfig TFlops".split(
    " ",
  );
export const CONV_ROW = {
  Direction: "fwd",
  FilterLayout: "gkc01",
  InputLayout: "ngc01",
  OutputLayout: "ngk01",
  N: 1,
  C: 64,
  H: 14,
  W: 14,
  K: 128,
  Y: 3,
  X: 3,
  PaddingH: 1,
  PaddingW: 1,
};

export const tile = (m, n, split = 1) =>
  `v4:${m},${n},8,${Math.max(16, m / 2)},${Math.max(16, n / 2)},16,8,${split},1,2,0,0,1,1`;

const DEFAULTS = {
  DataType: "f16",
  OutDataType: "f16",
  Chip: "gfx942",
  numCU: 304,
  TransA: "False",
  TransB: "False",
  G: 1,
  M: 64,
  K: 64,
  N: 64,
};

/** `rows` are objects by column name. */
export function debugFile(rows, header = GEMM_HEADER) {
  const lines = [
    header,
    ...rows.map((row) => header.map((name) => ({ ...DEFAULTS, ...row })[name] ?? "")),
  ];
  return lines.map((cells) => `${cells.join("\t")}\n`).join("");
}

/** Large tiles are faster, padding is wasted, and a CU with no tile is idle. */
export function modelledSpeed([tileM, tileN, split], { G = 1, M, N, K }, cus = 304) {
  const tiles = Math.ceil(M / tileM) * Math.ceil(N / tileN) * G * split;
  const cycles =
    Math.ceil(tiles / cus) * (K / split + 64) * (tileM * tileN + 48 * (tileM + tileN)) +
    2e5 * split;
  return (G * M * N * K) / cycles;
}

export const TILES = [16, 32, 64, 128].flatMap((m) =>
  [16, 32, 64, 128].flatMap((n) => [1, 4].map((split) => [m, n, split])),
);

export function randomShapes(seed, count) {
  const { below } = seeded(seed);
  const size = () => 1 + below(16 << below(10));
  return Array.from({ length: count }, () => ({ M: size(), N: size(), K: size() }));
}

export function modelledRows(shapes, more = {}, spell = tile) {
  return shapes.flatMap((shape) =>
    TILES.map((sizes) => ({
      ...shape,
      ...more,
      PerfConfig: spell(...sizes),
      TFlops: modelledSpeed(sizes, shape, more.numCU).toFixed(8),
    })),
  );
}

export const shortForm = ({ M, N, K }) => `gemm f16 m=${M} n=${N} k=${K}`;
