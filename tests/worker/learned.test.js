// `--space learned`: what it saves, when it gives up, and how it resumes.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { debugFile, modelledSpeed, randomShapes, shortForm } from "../support/measurements.js";
import { corpus, needsCorpus, ROOT, run, scratch } from "../support/programs.js";
import { seeded } from "../support/tables.js";
import { DEBIAN, needsDebian } from "../support/wheel.js";
import { assertNoRepeats, refuse, tune, WORKER } from "../support/worker.js";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const timed = ({ candidates }) => Object.values(candidates).reduce((sum, count) => sum + count);
const meanLoss = (run, whole) =>
  mean(run.problems.map(({ ns }, number) => 1 - whole.problems[number].ns / ns));

function replay(file, space) {
  const command = ["--replay", file, "--space", space, "-o", "out.debug", "--json"];
  const { status, stdout, stderr } = run([WORKER], command, { cwd: scratch() });
  assert.equal(status, 0, stderr);
  return { ...JSON.parse(stdout), stderr };
}

for (const [name, file, loss, options] of [
  ["the H200's rows", () => join(ROOT, "db/measurements/gemm-h200.debug.gz"), 0.007, {}],
  ["megatron", () => corpus("measurements/gfx906-f16-megatron.debug.gz"), 0.003, needsCorpus],
]) {
  test(`replayed on ${name}, it times under a tenth of the candidates`, options, () => {
    const [learned, whole] = ["learned", "exhaustive"].map((space) => replay(file(), space));
    assert.ok(learned.rows < whole.rows / 10, `${learned.rows} of ${whole.rows}`);
    assert.ok(meanLoss(learned, whole) < loss, `${meanLoss(learned, whole)}`);
    assert.deepEqual(
      learned.problems.map((problem) => timed(problem) + problem.untimed),
      whole.problems.map(timed),
    );
  });
}

const SIZES = [16, 32, 48, 64, 96, 128, 192, 256];
const TILES = SIZES.flatMap((m) =>
  SIZES.flatMap((n) => [1, 2, 4, 8].map((split) => [m, n, split])),
);
const SHAPES = randomShapes(31, 24);

function measurements(speedOf) {
  const rows = SHAPES.flatMap((shape) =>
    TILES.map((sizes) => ({
      ...shape,
      PerfConfig: `tile_m=${sizes[0]},tile_n=${sizes[1]},split_k=${sizes[2]}`,
      TFlops: speedOf(sizes, shape).toFixed(10),
    })),
  );
  return join(scratch({ "a.debug": debugFile(rows) }), "a.debug");
}

const MODELLED = measurements(modelledSpeed);
const LEARNED = ["--replay", MODELLED, "--space=learned"];

test("where nothing can be learned, it says so and times much more", () => {
  const { below } = seeded(1);
  const file = measurements(() => 1 + (below(1000) / 1000) ** 40);
  const [learned, whole] = ["learned", "exhaustive"].map((space) => replay(file, space));
  assert.match(learned.stderr, /these problems teach little about each other/);
  assert.ok(learned.rows > whole.rows / 2 && meanLoss(learned, whole) < 0.03);
});

test("cut off anywhere, it goes on to the same rows, and then adds none", () => {
  const cwd = scratch();
  const path = join(cwd, "out.debug");
  assert.ok(tune(cwd, LEARNED).added < (SHAPES.length * TILES.length) / 3);
  const whole = readFileSync(path);
  for (const share of [0.2, 0.7, 0.85, 0.97, 1]) {
    writeFileSync(path, whole.subarray(0, Math.floor(share * whole.length)));
    tune(cwd, LEARNED);
    assert.ok(readFileSync(path).equals(whole), `${share}`);
  }
});

test("each shard learns for itself, and a later exhaustive search times only the rest", () => {
  const shards = [0, 1].map((shard) => tune(scratch(), [...LEARNED, `--shard=${shard}/2`]));
  assert.ok(
    shards.every(({ problems }) => problems.filter(({ untimed }) => untimed > 0).length === 9),
  );
  const cwd = scratch();
  tune(cwd, LEARNED);
  const { rows } = tune(cwd, ["--replay", MODELLED, "--space=exhaustive"]);
  assertNoRepeats(rows);
  assert.equal(rows.length, SHAPES.length * TILES.length);
  refuse(cwd, [...LEARNED, "--dry-run"], /has no dry run/);
});

test(
  "on two GPUs, hipBLASLt's pick is always timed and nothing is timed twice",
  needsDebian,
  () => {
    const problems = randomShapes(5, 12).map(
      ({ M, N }) => `${shortForm({ M: 8 + (M % 900), N: 8 + (N % 900), K: 64 })} transA=true`,
    );
    const blas = [
      "--backend=blas",
      `--db=${DEBIAN}`,
      "--stand-in",
      "--gpu=7900xt",
      "--problems=list",
    ];
    const cwd = scratch({ list: problems.join("\n") });
    const learned = tune(cwd, [...blas, "--space=learned", "--devices=0,1"]);
    assert.doesNotMatch(learned.stderr, /without knowing/);
    assert.ok(learned.problems.every(({ pick, verified }) => pick === "default" && verified));
    assert.equal(tune(cwd, [...blas, "--space=learned"]).added, 0);
    const whole = tune(cwd, [...blas, "--space=exhaustive"]);
    assertNoRepeats(whole.rows);
    assert.deepEqual(
      learned.problems.map((problem) => timed(problem) + problem.untimed),
      whole.problems.map(timed),
    );
    refuse(cwd, [...blas, "--space=greedy"], /takes learned or exhaustive/);
  },
);
