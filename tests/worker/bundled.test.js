// The bundled database, and searches replayed on its measurements.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { BUILDS, generate, NATIVE, picks, ROOT, run, scratch } from "../support/programs.js";
import { GEMM, refuse, tune, WORKER } from "../support/worker.js";

const MEASUREMENTS = join(ROOT, "db/measurements/gemm-h200.debug.gz");
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function replay(...options) {
  const command = ["--replay", MEASUREMENTS, "-o", "out.debug", "--json", ...options];
  const { status, stdout, stderr } = run([WORKER], command, { cwd: scratch() });
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

/** For each problem, the latest speed of each config. */
function readSpeeds() {
  const [header, ...lines] = gunzipSync(readFileSync(MEASUREMENTS))
    .toString()
    .trimEnd()
    .split("\n");
  const [config, speed] = ["PerfConfig", "TFlops"].map((name) => header.split("\t").indexOf(name));
  const problems = new Map();
  for (const cells of lines.map((line) => line.split("\t", speed + 1))) {
    const key = cells.slice(0, config).join();
    problems
      .set(key, problems.get(key) ?? new Map())
      .get(key)
      .set(cells[config], Number(cells[speed]));
  }
  return [...problems].map(([key, speeds]) => ({ key, speeds: [...speeds.values()] }));
}

test("replayed, greedy times under a third of the candidates and comes within 3%", () => {
  const measured = readSpeeds();
  const f16 = measured.filter(({ key }) => key.startsWith("f16"));
  assert.ok(f16.length >= 150 && f16.every(({ speeds }) => speeds.filter(Boolean).length >= 200));
  const best = measured.map(({ speeds }) => Math.max(...speeds));
  const greedy = replay("--space", "greedy").problems;
  const shares = measured.map(
    ({ speeds }, each) =>
      (greedy[each].candidates.ok + greedy[each].candidates.invalid) / speeds.length,
  );
  const losses = best.map((tflops, each) => 1 - greedy[each].tflops / tflops);
  assert.ok(Math.max(...shares) < 1 / 3, `${Math.max(...shares)}`);
  assert.ok(Math.min(...losses) > -1e-5 && mean(losses) < 0.03, `${mean(losses)}`);
  const [all] = replay("--space", "exhaustive", greedy[0].problem).problems;
  assert.equal(all.candidates.ok + all.candidates.invalid, measured[0].speeds.length);
  assert.ok(Math.abs(all.tflops / best[0] - 1) < 1e-5 && all.verified);
  const quick = replay("--top", "1").problems;
  assert.ok(best.every((tflops, each) => Math.abs(quick[each].tflops / tflops - 1) < 1e-5));
});

test("db/ stays under 8 MB", () => {
  const folder = join(ROOT, "db");
  const sizes = readdirSync(folder, { recursive: true }).map(
    (name) => statSync(join(folder, name)).size,
  );
  assert.ok(mean(sizes) * sizes.length < 8e6);
});

for (const [name, build] of BUILDS) {
  test(`${name}: with no source, pick answers from the bundled database`, () => {
    const ask = (device, problem) => {
      const [{ match, evidence, borrowed, tile }] = picks(build, ["--gpu", device, problem]);
      return { summary: [match, evidence, borrowed].join(), tile };
    };
    assert.equal(ask("h200", "gemm f16 m=1024 n=1024 k=1024").summary, "exact,measured,false");
    assert.equal(
      ask("NVIDIA H100 80GB HBM3", "gemm i8 m=7 n=999 k=64").summary,
      "predicted,measured,true",
    );
    assert.equal(ask("mi355x", GEMM).summary, "general,unmeasured,true");
    for (const device of ["mi250", "mi300x", "rx 7900 xtx", "rx 9070"]) {
      const [large, thin] = [8192, 1].map((m) => ask(device, `gemm bf16 m=${m} n=8192 k=8192`));
      assert.equal(large.summary, "general,unmeasured,false");
      assert.ok(large.tile.m >= 64 && thin.tile.m === 16, JSON.stringify([large, thin]));
    }
    assert.match(
      run(build, ["pick", "--gpu", "mi300x", GEMM]).stderr,
      /bundled database.*own kernels/,
    );
  });
}

test("starting lists are a source like any other", () => {
  const ask = (text) =>
    run(NATIVE, ["pick", "--db", "lists.txt", "--arch", "gfx942", "--json", GEMM], {
      cwd: scratch({ "lists.txt": text }),
    });
  const { stdout } = ask(
    "\uFEFF# Tunedb starting lists\r\n\r\n[ GFX942  GEMM  half  my kernel ]\r\n a \r\nb",
  );
  assert.deepEqual(
    JSON.parse(stdout).candidates.map(({ config }) => config),
    ["a", "b"],
  );
  assert.match(
    ask("# tunedb starting lists\na\n").stderr,
    /lists.txt:2: a heading .* must come first/,
  );
  assert.match(
    ask("# tunedb starting lists\n[gfx942 f16]\n").stderr,
    /lists.txt:2: a heading names/,
  );
});

test("measurements take the place of a starting list", () => {
  const header = "DataType\tChip\tnumCU\tM\tN\tK\tKernel\tPerfConfig\tTFlops\n";
  for (const cus of ["", "304"]) {
    const files = { "a.debug": `${header}f16\tgfx942\t${cus}\t64\t64\t64\tgemm\tstages=1\t1.5\n` };
    const { path } = generate(files, "--base", join(ROOT, "db/starting-lists.txt"));
    const [answer] = picks(NATIVE, ["--db", path, "--gpu", "mi300x", GEMM]);
    assert.deepEqual([answer.pick, answer.evidence], ["stages=1", "measured"]);
  }
});

test("replay takes upstream's files, and says what they lack", () => {
  const rows = ["gfx942", "gfx90a"].flatMap((chip) =>
    [32, 64].map(
      (tile) => `f16\t${chip}\t64\t64\t64\tv4:${tile},32,4,16,16,16,8,1,1,2,0,0,1,1\t${tile}\n`,
    ),
  );
  const cwd = scratch({
    "in.debug": `DataType\tChip\tM\tN\tK\tPerfConfig\tTFlops\n${rows.join("")}`,
  });
  refuse(cwd, ["--replay", "in.debug"], /several devices or kernels. Choose one/);
  const command = ["--replay", "in.debug", "--arch", "gfx90a"];
  refuse(cwd, [...command, "gemm f16 m=1 n=1 k=1"], /do not have this problem/);
  const result = tune(cwd, [...command, "--space", "greedy"]);
  assert.deepEqual([result.problems[0].tflops, result.rows[0].Backend], [64, "replay"]);
});
