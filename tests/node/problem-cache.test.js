// `export --format migraphx-cache`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { debugFile } from "../support/measurements.js";
import { BUILDS, NATIVE, picks, run, SEEDS, scratch, succeed } from "../support/programs.js";

const v3 = (m, split = 1, schedule = 1) => `v3:${m},64,8,32,32,8,${split},${schedule},2,1,1`;
const keyOf = (m, device = "gfx942:sramecc+:xnack-\t304") =>
  `${device}\t-t f16 -out_datatype f16 -transA false -transB false -g 1 -m ${m} -n 64 -k 64`;
const entry = (problem, solution) => [{ name: "gpu::mlir_op", problem }, solution];

function update(build, rows, cache, ...options) {
  const text = typeof cache === "string" ? cache : JSON.stringify(cache, null, 4);
  const cwd = scratch({
    "a.debug": debugFile(rows),
    "cache.json": text,
    "trace.log": `x\nProblem: ${keyOf(77)}\n`,
  });
  succeed(build, ["gen", "a.debug", "-o", "a.tdb"], { cwd });
  const result = run(
    build,
    ["export", "--db", "a.tdb", "--format", "migraphx-cache", "-o", "cache.json", ...options],
    { cwd },
  );
  const written = readFileSync(join(cwd, "cache.json"), "utf8");
  return {
    ...result,
    written,
    solutions: () => JSON.parse(written).map(([, solution]) => solution),
  };
}

const ROWS = [
  { PerfConfig: v3(32, 4), TFlops: 11 },
  { PerfConfig: v3(64), TFlops: 10 },
  { PerfConfig: v3(128), TFlops: 7 },
];

for (const [name, build] of BUILDS) {
  test(`${name}: only solutions change, and nulls go`, () => {
    const foreign =
      '[{"name": "hipblaslt", "problem": {"lens": [9007199254740993, "1"], "b": true}}, {"solution": 5}]';
    const entries = [
      entry(keyOf(64), v3(128)),
      entry(keyOf(65), null),
      entry(keyOf(66), v3(32)),
      entry(keyOf(64, "gfx942\t228"), v3(32)),
    ];
    const { written, stderr } = update(
      build,
      ROWS,
      `[${entries.map((each) => JSON.stringify(each))},${foreign}]`,
    );
    assert.deepEqual(JSON.parse(written), [
      entry(keyOf(64), v3(64)),
      entries[2],
      entries[3],
      JSON.parse(foreign),
    ]);
    assert.ok(written.includes(foreign));
    assert.match(stderr, /1 got a measured winner\n +3 stayed .*\nRemoved 1 null/);
  });
}

test("split-K is written only where MIGraphX chose it too", () => {
  assert.deepEqual(update(NATIVE, ROWS, [entry(keyOf(64), v3(64, 2))]).solutions(), [v3(32, 4)]);
});

test("a Radeon's key has half its CUs", () => {
  const rows = ROWS.map((row) => ({ ...row, Chip: "gfx1100", numCU: 96 }));
  const cache = [48, 42].map((count) => entry(keyOf(64, `gfx1100\t${count}`), v3(128)));
  assert.deepEqual(update(NATIVE, rows, cache).solutions(), [v3(64), v3(128)]);
});

test("a config is never newer than the cache's compiler", () => {
  const old = [entry(keyOf(64), "v2:16,16,8,16,16,8,1,1,1")];
  assert.deepEqual(update(NATIVE, ROWS, old).solutions(), ["v2:64,64,8,32,32,8,1,1,1"]);
  const { solutions, stderr } = update(NATIVE, [{ PerfConfig: v3(64, 1, 2), TFlops: 1 }], old);
  assert.deepEqual(solutions(), [old[0][1]]);
  assert.match(stderr, /too new/);
});

test("--predict fills only problems with no winner, and says what that saves and loses", () => {
  const rows = [32, 64, 128, 256].flatMap((M) => ROWS.map((row) => ({ ...row, M })));
  const cache = [entry(keyOf(65), null), entry(keyOf(66), v3(256))];
  const tables = ["--db", join(SEEDS, "rocmlir/flat-v2.inc")];
  const { solutions, stderr } = update(NATIVE, rows, cache, "--predict", ...tables);
  assert.deepEqual(solutions(), [v3(64), v3(256)]);
  assert.match(stderr, /expected to run \d+\.\d% below.*\n.*timing 2 candidates/);
  const { written } = update(NATIVE, rows, [], "--predict", "--keys", "trace.log");
  assert.deepEqual(JSON.parse(written), [entry(keyOf(77), v3(64))]);
});

test("a file that is no cache is left as it is", () => {
  for (const text of ["", "{}", "[1]", '[[{"name": "a"}, 1]', "gfx942\t304\n"]) {
    const { status, written } = update(NATIVE, ROWS, text);
    assert.deepEqual([status, written], [2, text]);
  }
});

test("a cache is a file of problems, answered with the sweep", () => {
  const cwd = scratch({ "cache.json": JSON.stringify([entry(keyOf(64), null)]) });
  const commandLine = [
    "--db",
    join(SEEDS, "rocmlir/flat-v2.inc"),
    "--gpu",
    "mi300x",
    "--problems",
    "cache.json",
  ];
  assert.deepEqual(
    picks(NATIVE, commandLine, { cwd }).map(({ table }) => table),
    ["mfma_gemm_f16"],
  );
  assert.match(
    succeed(NATIVE, ["pick", ...commandLine, "--explain"], { cwd }),
    /compile and time 2 configs/,
  );
});
