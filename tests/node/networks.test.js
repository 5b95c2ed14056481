// The predictor's networks: what they gain, what they read, and that every build agrees.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { debugFile, modelledRows, randomShapes, shortForm, tile } from "../support/measurements.js";
import {
  corpus,
  generate,
  NATIVE,
  needsCorpus,
  picks,
  ROOT,
  run,
  scratch,
  succeed,
  WASM,
} from "../support/programs.js";
import { seeded } from "../support/tables.js";

const SHAPES = randomShapes(21, 24);
const UNSEEN = randomShapes(22, 20).map(shortForm).join("\n");
const ask = (build, path, ...more) =>
  picks(build, ["--db", path, "--gpu=mi300x", "--problems=-", ...more], { input: UNSEEN });
const foldsOf = (path, ...more) =>
  JSON.parse(succeed(NATIVE, ["eval", "--json", path, ...more])).tables[0].folds;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The H200's f16 rows as cells, and where a column is. */
function readH200() {
  const text = gunzipSync(readFileSync(join(ROOT, "db/measurements/gemm-h200.debug.gz")));
  const [header, ...lines] = text.toString().split("\n");
  const rows = lines.filter((line) => line.startsWith("f16"));
  return { header, rows, column: (name) => header.split("\t").indexOf(name) };
}

test("vectors, no vectors and WebAssembly write the same bytes and give the same answers", () => {
  const { below } = seeded(3);
  const cwd = scratch({ "a.debug": debugFile(modelledRows(SHAPES).filter(() => below(4) > 0)) });
  const builds = [NATIVE, [join(ROOT, "build/tests/tunedb_scalar")], WASM];
  const [first, ...others] = builds.map((build) => {
    succeed(build, ["gen", "a.debug", "-o", "a.tdb"], { cwd });
    return [readFileSync(join(cwd, "a.tdb")), ask(build, join(cwd, "a.tdb"), "--top=32")];
  });
  assert.ok(first[0].includes("networks-1"));
  assert.deepEqual(others, [first, first]);
});

test("a longer list starts with the shorter one, and has every config once", () => {
  const { path } = generate({ "a.debug": debugFile(modelledRows(SHAPES)) });
  const lists = (top) =>
    ask(NATIVE, path, `--top=${top}`).map(({ candidates }) =>
      candidates.map(({ config }) => config),
    );
  const long = lists(100);
  assert.deepEqual(
    lists(5),
    long.map((list) => list.slice(0, 5)),
  );
  assert.ok(long.every((list) => list.length === 32 && new Set(list).size === 32));
});

test("the forest stands alone when it is asked for, and for a handful of problems", () => {
  const methodOf = (shapes, ...options) =>
    /(forest|networks)-1/.exec(
      generate({ "a.debug": debugFile(modelledRows(shapes)) }, ...options).bytes.toString("latin1"),
    )[1];
  assert.equal(methodOf(SHAPES, "--predictor=forest"), "forest");
  assert.equal(methodOf(SHAPES.slice(0, 7)), "forest");
  assert.equal(methodOf(SHAPES.slice(0, 8), "--predictor", "Networks"), "networks");
  const { status, stderr } = run(NATIVE, ["eval", "a.debug", "--predictor=tree"]);
  assert.equal(status, 2);
  assert.match(stderr, /takes networks or forest, not 'tree'/);
});

for (const [name, spell, fields] of [
  [
    "Tensile's solution names",
    (m, n, split) => `Cijk_Ailk_Bljk_HHS_BH_MT${m}x${n}x64_SN_1LDSB0_GSU${split}_WG16_8_1_WGMn1`,
    ["MT0", "MT1", "MT2", "1LDSB", "GSU", "WG0", "WG1", "WG2", "WGM"],
  ],
  [
    "Triton's printed configs",
    (m, n, split) =>
      `BLOCK_M: ${m}, BLOCK_N: ${n}, BLOCK_K: 64, SPLIT_K: ${split}, EVEN: True, maxnreg: None`,
    ["BLOCK_M", "BLOCK_N", "BLOCK_K", "SPLIT_K", "EVEN"],
  ],
  [
    "Triton's dictionaries",
    (m, n, split) =>
      `{'BLOCK_SIZE_M': ${m}, 'BLOCK_SIZE_N':${n}, 'BLOCK_SIZE_K': 64, 'SPLIT_K': ${split}}`,
    ["BLOCK_SIZE_M", "BLOCK_SIZE_N", "BLOCK_SIZE_K", "SPLIT_K"],
  ],
]) {
  test(`${name} predict as their settings do`, () => {
    const answers = (spelling) =>
      ask(
        NATIVE,
        generate({ "a.debug": debugFile(modelledRows(SHAPES, {}, spelling)) }, "--predictor=forest")
          .path,
      );
    const [plain, spelled] = [
      (m, n, split) => `tile_m=${m},tile_n=${n},tile_k=64,split_k=${split}`,
      spell,
    ].map(answers);
    assert.deepEqual(Object.keys(spelled[0].fields), fields);
    assert.deepEqual(
      spelled.map(({ pick }) => pick),
      plain.map(({ fields }) => spell(fields.tile_m, fields.tile_n, fields.split_k)),
    );
  });
}

test("a config that was not timed may be picked, and one that failed is not", () => {
  const star = tile(64, 64);
  const pickedWhen = (change) => {
    const rows = modelledRows(SHAPES).flatMap((row, number) =>
      row.PerfConfig !== star
        ? [row]
        : Math.floor(number / 32) % 4 === 0
          ? [{ ...row, TFlops: 10 }]
          : change(row),
    );
    const { below } = seeded(5);
    const thinned = rows.filter((row) => row.PerfConfig === star || below(4) === 0);
    return ask(NATIVE, generate({ "a.debug": debugFile(thinned) }).path).filter(
      ({ pick }) => pick === star,
    ).length;
  };
  const [untimed, failed] = [() => [], (row) => [{ ...row, TFlops: "nan" }]].map(pickedWhen);
  assert.ok(untimed >= 15 && failed <= untimed / 2, `${untimed} and ${failed} of 20`);
});

test("on the H200 the first pick loses under 1.4%, and its expected speed is honest", () => {
  const { header, rows } = readH200();
  const { problem } = foldsOf(join(scratch({ f16: `${[header, ...rows].join("\n")}\n` }), "f16"));
  assert.ok(problem.methods.ours.regret[0] < 1.4, `${problem.methods.ours.regret[0]}`);
  assert.ok(problem.expected_error < 2 && Math.abs(problem.expected_bias) < 1);
});

test("trained on a random quarter of the rows, it loses under 6.5%", (context) => {
  const { header, rows, column } = readH200();
  const [first, config, speed] = ["TransA", "PerfConfig", "TFlops"].map(column);
  const problems = new Map();
  for (const row of rows) {
    const cells = row.split("\t", speed + 1);
    const [transA, transB, g, m, k, n] = cells.slice(first, config);
    const text = `gemm f16 m=${m} n=${n} k=${k} g=${g} transA=${transA} transB=${transB}`;
    const problem = problems.get(text) ?? { text, rows: [], speeds: new Map() };
    problems.set(text, problem);
    problem.rows.push(row);
    problem.speeds.set(cells[config], Number(cells[speed]) || 0);
  }
  const { below } = seeded(8);
  const regrets = [0, 1, 2, 3, 4].flatMap((fold) => {
    const part = (isHeldOut) =>
      [...problems.values()].filter((_, number) => (number % 5 === fold) === isHeldOut);
    const kept = part(false)
      .flatMap((problem) => problem.rows)
      .filter(() => below(4) === 0);
    const { path } = generate({ "a.debug": `${[header, ...kept].join("\n")}\n` });
    const heldOut = part(true);
    const input = heldOut.map(({ text }) => text).join("\n");
    return picks(NATIVE, ["--db", path, "--gpu=h200", "--problems=-"], { input }).map(
      ({ pick }, number) => {
        const { speeds } = heldOut[number];
        return 100 * (1 - (speeds.get(pick) ?? 0) / Math.max(...speeds.values()));
      },
    );
  });
  context.diagnostic(`regret@1 ${mean(regrets).toFixed(2)}`);
  assert.ok(mean(regrets) < 6.5);
});

test("on megatron it meets its marks with both kinds of folds", needsCorpus, () => {
  const { problem, m } = foldsOf(corpus("measurements/gfx906-f16-megatron.debug.gz"));
  assert.ok(problem.methods.ours.regret[0] < 1.15 && m.methods.ours.regret[2] < 3);
  assert.ok(m.informed.regret[0] <= m.methods.ours.regret[0]);
});
