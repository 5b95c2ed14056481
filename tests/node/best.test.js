// Policy `best`: fallback by hardware, the predictor, and `eval`.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  debugFile,
  GEMM_HEADER,
  modelledRows,
  modelledSpeed,
  randomShapes,
  shortForm,
  TILES,
  tile,
} from "../support/measurements.js";
import {
  corpus,
  generate,
  NATIVE,
  needsCorpus,
  picks,
  scratch,
  succeed,
} from "../support/programs.js";
import { LARGE, SMALL, shardFiles } from "../support/tables.js";

const TINY = "gemm f16 m=1 n=1 k=1";
const NON_ACCEL = "v3:64,32,32,8,2,2,1,1,2";
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function askLists(lists, arch, problem = TINY) {
  return picks(NATIVE, [
    "--db",
    scratch(shardFiles(lists)),
    "--policy=best",
    "--arch",
    arch,
    problem,
  ])[0];
}

test("imported lists are borrowed by hardware, not by spelling", () => {
  const lenderOf = (arch, ...lenders) =>
    askLists(
      Object.fromEntries(lenders.map((lender) => [`${lender}_gemm_f16`, [LARGE]])),
      arch,
    ).table?.split("_")[0];
  assert.equal(lenderOf("gfx1102", "gfx1100", "gfx1103", "gfx1201"), "gfx1100");
  assert.equal(lenderOf("gfx1151", "gfx1100", "gfx1150", "gfx1201"), "gfx1150");
  assert.equal(lenderOf("gfx1200", "gfx1000", "gfx1100", "gfx1201"), "gfx1201");
  assert.equal(lenderOf("gfx942", "gfx908", "gfx90a", "gfx950"), "gfx90a");
  assert.equal(lenderOf("gfx942", "gfx1100"), undefined);
  assert.equal(lenderOf("gfx1030", "gfx1100"), undefined);
  assert.equal(lenderOf("gfx906", "gfx908"), undefined);
  assert.equal(askLists({ gfx1100_gemm_f32: [NON_ACCEL] }, "gfx1030").table, "gfx1100_gemm_f32");
  assert.equal(askLists({ gfx1100_gemm_f32: [NON_ACCEL] }, "gfx1201").match, "none");
  assert.equal(
    askLists({ gfx1100_gemm_f32: [NON_ACCEL] }, "gfx1100", "gemm fp4 m=1 n=1 k=1").match,
    "none",
  );
});

test("a config that the device cannot run is never lent", () => {
  const needsMoreLds = "v4:256,256,8,128,128,16,8,1,2,2,0,0,1,1";
  const needsDirectToLds = "v4:32,32,8,16,16,16,8,1,3,2,0,0,1,1";
  const configsOn = (arch) =>
    askLists({ gfx950_gemm_f16: [needsMoreLds, needsDirectToLds, SMALL] }, arch).candidates.map(
      ({ index }) => index,
    );
  assert.deepEqual(["gfx950", "gfx942", "gfx90a"].map(configsOn), [[2, 1, 0], [2, 1], [2]]);
  assert.equal(
    askLists({ gfx950_gemm_f16: [needsMoreLds], gfx908_gemm_f16: [SMALL] }, "gfx942").table,
    "gfx908_gemm_f16",
  );
});

test("measured tables go by CU count, then by product, then by arch", () => {
  const devices = [
    [304, "MI300X", 16],
    [304, "MI325X", 32],
    [228, "MI300A", 64],
    [80, "", 128],
  ];
  const rows = devices.map(([numCU, Product, size]) => ({
    numCU,
    Product,
    PerfConfig: tile(size, size),
    TFlops: 1,
  }));
  const { path } = generate({ "a.debug": debugFile(rows, [...GEMM_HEADER, "Product"]) });
  const ask = (...device) => {
    const [{ tile: picked, borrowed, evidence }] = picks(NATIVE, [
      "--db",
      path,
      ...device,
      "gemm f16 m=64 n=64 k=64",
    ]);
    return [picked.m, borrowed, evidence];
  };
  assert.deepEqual(ask("--gpu=mi325x"), [32, false, "measured"]);
  assert.deepEqual(ask("--gpu=mi300x"), [16, false, "measured"]);
  assert.deepEqual(ask("--gpu=mi308x"), [128, false, "measured"]);
  assert.deepEqual(ask("--arch=gfx942", "--cus=220"), [64, true, "measured"]);
  assert.deepEqual(ask("--gpu=mi210"), [128, true, "unmeasured"]);
});

const TRAINING = randomShapes(7, 150);
const UNSEEN = randomShapes(8, 100);

function regretsOf(answers, spell, length) {
  return answers.map(({ candidates }, position) => {
    const speeds = new Map(
      TILES.map((sizes) => [spell(...sizes), modelledSpeed(sizes, UNSEEN[position])]),
    );
    return (
      1 -
      Math.max(...candidates.slice(0, length).map(({ config }) => speeds.get(config))) /
        Math.max(...speeds.values())
    );
  });
}

const SPELLINGS = {
  rocmlir: tile,
  custom: (m, n, split) => `BLOCK_M=${m},BLOCK_N=${n},BLOCK_K=64,SPLIT_K=${split}`,
};

for (const [library, spell] of Object.entries(SPELLINGS)) {
  test(`${library}: predicted candidates beat as many from the cover on unseen problems`, () => {
    const { path } = generate({ "a.debug": debugFile(modelledRows(TRAINING, {}, spell)) });
    const ask = (...more) =>
      picks(NATIVE, ["--db", path, "--gpu=mi300x", "--problems=-", ...more], {
        input: UNSEEN.map(shortForm).join("\n"),
      });
    const [predicted, listed] = [ask("--top=7"), ask("--policy=monolith")];
    assert.deepEqual(
      [
        predicted[0].library,
        predicted[0].match,
        new Set(predicted[0].candidates.map(({ config }) => config)).size,
      ],
      [library, "predicted", 7],
    );
    assert.match(
      predicted[0].trail.find(({ step }) => step === "neighbour").text,
      /^On gemm f16 m=.* reached .* TFLOP\/s/,
    );
    for (const length of [1, 3]) {
      assert.ok(
        mean(regretsOf(predicted, spell, length)) < mean(regretsOf(listed, spell, length)) / 3,
      );
    }
  });
}

test("the predictor learns which configs apply", () => {
  const applies = ({ M, PerfConfig }) => PerfConfig.startsWith(M % 2 === 0 ? "v4:64," : "v4:32,");
  const { path } = generate({ "a.debug": debugFile(modelledRows(TRAINING).filter(applies)) });
  const answers = picks(NATIVE, ["--db", path, "--gpu=mi300x", "--problems=-"], {
    input: UNSEEN.map(shortForm).join("\n"),
  });
  assert.ok(
    answers.every(({ pick }, position) => applies({ ...UNSEEN[position], PerfConfig: pick })),
  );
});

const evaluate = (path, ...more) =>
  JSON.parse(succeed(NATIVE, ["eval", "--json", path, ...more])).tables[0].folds;

test("eval scores what gen and pick would do", () => {
  const shapes = randomShapes(9, 40);
  const regrets = [0, 1, 2, 3, 4].flatMap((fold) => {
    const { path } = generate({
      "a.debug": debugFile(modelledRows(shapes.filter((_, number) => number % 5 !== fold))),
    });
    const heldOut = shapes.filter((_, number) => number % 5 === fold);
    return picks(NATIVE, ["--db", path, "--gpu=mi300x", "--problems=-"], {
      input: heldOut.map(shortForm).join("\n"),
    }).map(({ pick }, position) => {
      const rows = modelledRows([heldOut[position]]);
      return (
        1 -
        rows.find(({ PerfConfig }) => PerfConfig === pick).TFlops /
          Math.max(...rows.map(({ TFlops }) => TFlops))
      );
    });
  });
  const { regret, shortest } = evaluate(
    `${scratch({ "a.debug": debugFile(modelledRows(shapes)) })}/a.debug`,
    "--loss=0.5",
  ).problem.methods.ours;
  assert.ok(Math.abs(regret[0] - 100 * mean(regrets)) < 1e-3);
  assert.equal(shortest, 1 + regret.findIndex((loss) => loss <= 0.5));
});

test("eval says so when nothing can be held out", () => {
  const folds = evaluate(
    `${scratch({
      "a.debug": debugFile(
        modelledRows([
          { M: 1, N: 1, K: 1 },
          { M: 1, N: 2, K: 1 },
        ]),
      ),
    })}/a.debug`,
  );
  assert.deepEqual([folds.problem.scored, folds.m.scored], [2, 0]);
});

// Mean regret in percent at k = 1, 3 and 5 with the standard folds, from separate Python programs.
const BASELINES = {
  "gfx906-f16-megatron": {
    portfolio: [7.77, 2.93, 1.68],
    lightGbm: [1.84, 1.25, 0.6],
    wholeCover: 1.31,
  },
  "gfx906-f32-sweep": {
    portfolio: [4.87, 0.99, 0.37],
    lightGbm: [1.77, 0.5, 0.31],
    wholeCover: 0.88,
  },
};

for (const [name, { portfolio, lightGbm, wholeCover }] of Object.entries(BASELINES)) {
  test(`${name}: no more regret than LightGBM, and at 3 than the whole cover`, needsCorpus, () => {
    const { methods } = evaluate(corpus(`measurements/${name}.debug.gz`)).problem;
    const regretsAt = (method) => [1, 3, 5].map((length) => methods[method].regret[length - 1]);
    assert.deepEqual(
      regretsAt("portfolio").map((value) => Number(value.toFixed(2))),
      portfolio,
    );
    assert.ok(
      regretsAt("ours").every((value, position) => value <= lightGbm[position]),
      String(regretsAt("ours")),
    );
    assert.ok(regretsAt("ours")[1] <= Math.min(wholeCover, methods["set-cover"].regret.at(-1)));
  });
}
