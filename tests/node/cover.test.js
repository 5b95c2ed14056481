// The cover's size, against CBC.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { debugFile } from "../support/measurements.js";
import { corpus, generate, groupBy, needsCorpus, scratch, succeed } from "../support/programs.js";
import { seeded } from "../support/tables.js";

/** `rows` lists the configs that cover each problem. */
function smallestByCbc(rows) {
  const configs = [...new Set(rows.flat())];
  const names = new Map(configs.map((config, number) => [config, `x${number}`]));
  const sum = (members) => members.map((config) => names.get(config)).join("\n + ");
  const constraints = rows.map((row, number) => ` p${number}: ${sum(row)} >= 1`).join("\n");
  const model = `Minimize\n size: ${sum(configs)}\nSubject To\n${constraints}\nBinary\n ${[...names.values()].join("\n ")}\nEnd\n`;
  const log = succeed(["cbc"], ["cover.lp", "solve"], { cwd: scratch({ "cover.lp": model }) });
  assert.match(log, /Optimal solution found/);
  return Math.round(Number(log.match(/Objective value: +(\S+)/)[1]));
}

function assertCovers(cover, rows) {
  assert.ok(rows.every((row) => row.some((config) => cover.includes(config))));
}

function randomRows(seed, problemCount, configCount, most) {
  const { below } = seeded(seed);
  return Array.from({ length: problemCount }, () => [
    ...new Set(Array.from({ length: 2 + below(most - 1) }, () => `c:${below(configCount)}`)),
  ]);
}

const fileOf = (rows) => ({
  "a.debug": debugFile(
    rows.flatMap((row, number) =>
      row.map((PerfConfig) => ({ M: number + 1, PerfConfig, TFlops: 1 })),
    ),
  ),
});

test("seeded random instances", () => {
  const shapes = [
    [12, 8, 3],
    [40, 30, 4],
    [80, 40, 8],
    [120, 50, 3],
    [60, 120, 20],
    [150, 60, 10],
  ];
  for (let seed = 0; seed < 30; seed++) {
    const rows = randomRows(seed, ...shapes[seed % shapes.length]);
    const [{ cover, gap }] = generate(fileOf(rows)).tables;
    assertCovers(cover, rows);
    assert.deepEqual([cover.length, gap], [smallestByCbc(rows), 0], `seed ${seed}`);
  }
});

test("clustered instances with long covers", () => {
  const { below } = seeded(40);
  const near = (count, configOf) =>
    Array.from({ length: count }, (_, number) => [
      ...new Set([0, 1, 2, 3].slice(below(3)).map(() => `c:${configOf(number)}`)),
    ]);
  const apart = near(1000, (number) => 10 * (number % 20) + below(10));
  const chained = near(800, (number) => (number + below(12)) % 150);
  for (const [rows, options] of [
    [apart, []],
    [chained, ["--max-nodes=100"]],
  ]) {
    const [{ cover, gap }] = generate(fileOf(rows), ...options).tables;
    assertCovers(cover, rows);
    assert.equal(cover.length, smallestByCbc(rows));
    assert.ok(gap === 0 || rows === chained);
  }
});

test("at the node limit, the gap to a true bound is reported", () => {
  const rows = randomRows(1, 300, 50, 8);
  const { tables, stderr } = generate(fileOf(rows), "--max-nodes=1");
  const [{ cover, gap }] = tables;
  assertCovers(cover, rows);
  assert.ok(gap > 0 && cover.length - gap <= smallestByCbc(rows));
  assert.match(stderr, new RegExp(`node limit.* a gap of ${gap} to the lower bound`));
});

for (const [name, size] of [
  ["gfx906-f16-megatron", 7],
  ["gfx906-f32-sweep", 6],
]) {
  test(name, needsCorpus, () => {
    const packed = readFileSync(corpus(`measurements/${name}.debug.gz`));
    const cells = gunzipSync(packed)
      .toString()
      .trimEnd()
      .split("\n")
      .slice(1)
      .map((line) => line.split("\t"));
    const rows = [...groupBy(cells, (row) => row.slice(4, 10).join()).values()].map((timings) => {
      const best = Math.max(...timings.map((row) => Number(row[12])));
      return timings.filter((row) => Number(row[12]) >= 0.93 * best).map((row) => row[10]);
    });
    const [{ cover, library }] = generate({ "a.debug.gz": packed }).tables;
    assertCovers(cover, rows);
    assert.deepEqual([library, cover.length, smallestByCbc(rows)], ["custom", size, size]);
  });
}
