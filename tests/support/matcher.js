// Slow and obvious searches of a table, row by row. A row is { size, solution, speed }.
const [M, N, BATCH, K] = [0, 1, 2, 3];
const bySize = (left, right) =>
  left.size.map((each, column) => each - right.size[column]).find(Boolean) ?? 0;

function narrow(rows, [start, end], column, key) {
  const value = Math.min(key[column], rows[end - 1].size[column]);
  let first = start;
  while (rows[first].size[column] < value) {
    first++;
  }
  let last = first;
  while (last < end && rows[last].size[column] === rows[first].size[column]) {
    last++;
  }
  return [first, last];
}

function nearestK(rows, [start, end], key, accepts) {
  let best;
  for (const row of rows.slice(start, end)) {
    const gap = (each) => Math.abs(each.size[K] - key[K]);
    best = (!best || gap(row) <= gap(best)) && accepts(row.solution) ? row : best;
  }
  return best;
}

export function hierarchical(unsorted, request, wanted, accepts) {
  const rows = [...unsorted].sort(bySize);
  const key = [...request];
  const found = new Set();
  let width = Math.ceil((Math.sqrt(8 * wanted + 1) - 1) / 2);
  let [step, endM, endN, startB, endB] = [0, 0, 0, 0, 0];
  while (endB !== rows.length && found.size < wanted) {
    const movesOn = step === width && width !== 1;
    const start = movesOn ? endM : endN;
    [step, width] = movesOn ? [1, width - 1] : [step + 1, width];
    if (start === rows.length) {
      startB = start;
      break;
    }
    const ms = narrow(rows, [start, rows.length], M, key);
    const cell = narrow(rows, ms, N, key);
    [endM, endN, startB, endB] = [ms[1], cell[1], ...narrow(rows, cell, BATCH, key)];
    const best = nearestK(rows, [startB, endB], key, accepts);
    const folds = key[BATCH] !== 1;
    key[key[M] > key[N] ? M : N] *= key[BATCH];
    key[BATCH] = 1;
    if (folds && (best ?? rows[0]).size[BATCH] === 1) {
      [step, width, endM, endN, startB, endB] = [0, 0, 0, 0, 0, 0];
    } else if (best) {
      found.add(best.solution);
    }
  }
  for (const { solution } of rows.slice(0, startB).reverse()) {
    if (found.size < wanted && accepts(solution)) {
      found.add(solution);
    }
  }
  return [...found];
}

/** Undefined when a cell has no row of batch 1, or when a tie leaves it to the tree's shape. */
export function nearestCells(unsorted, request, wanted, accepts) {
  const rows = [...unsorted].sort(bySize);
  const cells = [...new Set(rows.map(({ size }) => `${size[M]} ${size[N]}`))].map((each) =>
    each.split(" ").map(Number),
  );
  const square = (value) => Math.fround(value * value);
  const distance = ([m, n]) => Math.fround(square(m - request[M]) + square(n - request[N]));
  const exceeds = (column) => cells.every((cell) => cell[column] < request[column]);
  const isTall = ([m]) => exceeds(M) || m >= request[M];
  const covering = cells.filter((cell) => isTall(cell) && (exceeds(N) || cell[N] >= request[N]));
  const near = (covering.length > 0 ? covering : cells.filter(([m]) => m >= request[M])).sort(
    (left, right) => distance(left) - distance(right),
  );
  const tallest = cells.filter((cell) => cell[N] >= request[N]);
  if (
    tallest.length === 1 ||
    (near[wanted] && distance(near[wanted]) === distance(near[wanted - 1]))
  ) {
    return undefined;
  }
  const found = new Set();
  for (const [m, n] of near.slice(0, wanted)) {
    const singles = rows.filter(({ size }) => size[M] === m && size[N] === n && size[BATCH] === 1);
    const [best] = singles.sort(
      (left, right) => Math.abs(left.size[K] - request[K]) - Math.abs(right.size[K] - request[K]),
    );
    if (!best) {
      return undefined;
    }
    if (accepts(best.solution)) {
      found.add(best.solution);
    }
  }
  return found.size > 0 ? [...found] : hierarchical(rows, request, wanted, accepts);
}

/** The least Euclidean distance of an accepted row. */
export function leastDistance(rows, request, accepts) {
  const distances = rows
    .filter(({ solution }) => accepts(solution))
    .map(({ size }) => squaredDistance(size, request));
  return distances.length > 0 ? Math.min(...distances) : undefined;
}

export const squaredDistance = (size, request) =>
  [M, N, K].reduce((sum, column) => sum + (size[column] - request[column]) ** 2, 0);
