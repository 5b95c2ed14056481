import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { CONV, MIOPEN } from "../support/keyed.js";
import { table } from "../support/logic.js";
import { debugFile, tile } from "../support/measurements.js";
import { NATIVE, picks, report, run, scratch } from "../support/programs.js";
import { LARGE, SMALL, shard } from "../support/tables.js";

const folder = scratch({
  "one.inc": shard("gfx942_gemm_f16", [LARGE, SMALL]),
  "grid.yaml": table({
    rows: [
      [[64, 64, 1, 256], 0],
      [[1024, 64, 1, 256], 1],
      [[1024, 1024, 1, 4096], 0],
    ],
  }),
  "a.debug": debugFile([
    { M: 1, PerfConfig: tile(16, 16), TFlops: 4 },
    { M: 1, PerfConfig: tile(32, 32), TFlops: 1 },
    { M: 2, PerfConfig: tile(16, 16), TFlops: 2 },
  ]),
});
const at = (name) => join(folder, name);

for (const source of ["one.inc", "grid.yaml"]) {
  test(`each cell of a map of ${source} holds what pick answers`, () => {
    const asked = ["--db", at(source), "--gpu=mi300x"];
    const map = report(
      "map",
      ...asked,
      "--side=24",
      "--from=3",
      "--to=9000",
      "gemm f16 m=1 n=1 k=256",
    );
    const input = map.sizes
      .flatMap((n) => map.sizes.map((m) => `gemm f16 m=${m} n=${n} k=256\n`))
      .join("");
    assert.deepEqual(
      map.cells.map((cell) => map.picks[map.regions[cell].pick].pick),
      picks(NATIVE, [...asked, "--problems=-"], { input }).map(({ pick }) => pick),
    );
    assert.equal(map.picks.length, 2);
    assert.ok(Math.abs(map.picks[0].area_percent + map.picks[1].area_percent - 100) < 0.11);
  });
}

test("a map has the tuned points, and each cell's doublings from the nearest", () => {
  const map = report(
    "map",
    "--db",
    at("grid.yaml"),
    "--gpu=mi300x",
    "--side=16",
    "gemm f16 m=1 n=1 k=256",
  );
  assert.deepEqual(
    map.points.map(({ x, y, distance }) => [x, y, distance]),
    [
      [64, 64, 0],
      [1024, 64, 0],
      [1024, 1024, 4],
    ],
  );
  assert.deepEqual([map.distances[6 * 16 + 6], map.distances[0]], [0, 12]);
});

test("a map needs a plane and a range", () => {
  assert.match(run(NATIVE, ["map", "--gpu=h200", "scan int"]).stderr, /no plane of sizes/);
  assert.equal(
    run(NATIVE, ["map", "--gpu=h200", "--from=9", "--to=8", "gemm f16 m=1 n=1 k=1"]).status,
    2,
  );
});

test("timings gives each config's share of its problem's best speed", () => {
  const [{ configs, problems }] = report("timings", at("a.debug")).sheets;
  assert.deepEqual(
    configs.map(({ config, wins }) => [config, wins]),
    [
      [tile(16, 16), 2],
      [tile(32, 32), 0],
    ],
  );
  assert.deepEqual(
    problems.map(({ speed, cells }) => [speed, cells]),
    [
      [4, [100, 25]],
      [2, [100, null]],
    ],
  );
});

test("a map samples the typed, the tuned and round sizes, and answers each point itself", () => {
  const rows = [1000, 1002, 3000].map((m, row) => [[m, 333, 1, 64], row]);
  const source = join(scratch({ "a.yaml": table({ kind: "Equality", rows }) }), "a.yaml");
  const map = report(
    "map",
    "--db",
    source,
    "--gpu=mi300x",
    "--to=64K",
    "gemm f16 m=77 n=5001 k=64",
  );
  for (const size of [1, 77, 333, 1000, 1024, 3000, 4096, 5001, 65536]) {
    assert.ok(map.sizes.includes(size), `${size}`);
  }
  assert.deepEqual(
    map.sizes,
    map.sizes.toSorted((left, right) => left - right),
  );
  assert.deepEqual(
    map.points.map(
      ({ x, region }) => `${x} ${map.regions[region].match} ${map.regions[region].row.m}`,
    ),
    ["1000 exact 1000", "1002 exact 1002", "3000 exact 3000"],
  );
  assert.equal(new Set(map.picks.map(({ title }) => title)).size, map.picks.length);
});

test("a map tells what is undetermined from what has no kernel", () => {
  const asked = ["--db", scratch(MIOPEN), "--gpu=mi300x", "--side=8", CONV.replace("c=64", "c=3")];
  assert.ok(report("map", ...asked).picks.some(({ title }) => title === "undetermined"));
  assert.match(run(NATIVE, ["map", ...asked]).stdout, / \? \?/);
});
