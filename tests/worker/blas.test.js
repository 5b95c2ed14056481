// The back end `blas` with the real hipBLASLt and rocBLAS, on the stand-in and its made-up clock.
import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NATIVE, ROOT, run, scratch, succeed } from "../support/programs.js";
import { ASK, DEBIAN, DEBIAN_LIBRARIES, needsDebian } from "../support/wheel.js";
import {
  assertNoRepeats,
  markedProcesses,
  readRows,
  refuse,
  start,
  tune,
  until,
} from "../support/worker.js";

const RADEON = ["--arch", "gfx1100", "--cus", "48"];
const HIPBLASLT = ["--stand-in", "--db", DEBIAN, ...RADEON];
const ROCBLAS = [...HIPBLASLT, "--library", "rocblas"];
const layer = (m, n, k) => `gemm f16 m=${m} n=${n} k=${k} transA=true`;
const SMALL = layer(256, 77, 512);
/** A part of the name of the fastest kernel for that problem. */
const FASTEST_TILE = "MT96x96x32";
/** The same of kernels that are never the library's own pick in these tests. */
const UNPICKED_TILE = "MT128x128";

const onStandIn = (library, program) =>
  succeed(ASK, [...RADEON, join(DEBIAN_LIBRARIES, library), "--", ...program]);
const finals = (rows) => rows.filter((row) => row.Verified === "True");
const withStatus = (rows, status) => rows.filter((row) => row.Status === status);

test("it finds the solution that hipblaslt-bench finds among all", needsDebian, () => {
  for (const [m, n, k] of [
    [256, 77, 512],
    [1024, 300, 64],
  ]) {
    const printed = onStandIn("libhipblaslt.so.1", [
      join(DEBIAN, "usr/libexec/rocm/libhipblaslt1-bench/hipblaslt-bench"),
      ...`-m ${m} -n ${n} -k ${k} --transA T --precision f16_r -i 1 -j 0`.split(" "),
      ..."--algo_method all --use_gpu_timer --print_kernel_info".split(" "),
    ]);
    const [before, winner] = printed.split("Winner:");
    const { problems, rows } = tune(scratch(), [...HIPBLASLT, layer(m, n, k)]);
    assert.equal(problems[0].problem, layer(m, n, k));
    assert.equal(problems[0].candidates.ok, before.match(/--Solution index/g).length);
    assert.equal(
      (problems[0].ns / 1000).toFixed(2),
      Number(/,([\d.]+)\n/.exec(winner)[1]).toFixed(2),
    );
    assert.ok(problems[0].verified && problems[0].gain_percent > 1);
    assert.ok(finals(rows).some((row) => row.PerfConfig === "default"));
    assert.match(rows[0].Note, /^solution \d+$/);
    assert.deepEqual([rows[0].Kernel, rows[0].Backend], ["hipblaslt", "blas-stand-in"]);
    assert.match(rows[0].KernelHash, /^[0-9a-f]{16}$/);
  }
});

test("it finds the time that a plain loop over rocBLAS's solutions finds", needsDebian, () => {
  const cwd = scratch();
  const program = join(cwd, "fastest");
  succeed(
    ["g++", "-w", "-D__HIP_PLATFORM_AMD__", "-idirafter", join(DEBIAN, "usr/include")],
    [
      ...["-o", program, join(ROOT, "tests/support/rocblas_fastest.cpp")],
      ...[join(DEBIAN_LIBRARIES, "librocblas.so.4"), join(ASK[0], "../libtunedb_stand_in.so")],
      "-Wl,--allow-shlib-undefined",
    ],
  );
  const [own, fastest, count] = onStandIn("librocblas.so.4", [program, "512", "300", "256"])
    .split(" ")
    .map(Number);
  const [found] = tune(cwd, [...ROCBLAS, layer(512, 300, 256)]).problems;
  assert.equal(Math.round(found.ns), fastest);
  assert.equal(found.gain_percent.toFixed(1), (100 * (own / fastest - 1)).toFixed(1));
  assert.equal(found.candidates.ok, count + 1);
});

test("epilogues, batches and padding are timed as they are given", needsDebian, () => {
  const cwd = scratch({
    lt: [
      "gemm bf16 m=300 n=70 k=128 g=4 bias=f32 activation=gelu",
      "gemm f16 m=64 n=32 k=128 beta=1 lda=80 ldc=96 ldd=96",
      "gemm i8 m=256 n=72 k=512 transA=true",
    ].join("\n"),
    classic: [
      "gemm f16 m=200 n=77 k=64 g=3 transB=true pointer_array=true",
      "gemm f32c m=200 n=77 k=64 g=2 transA=true conjA=true beta=1",
    ].join("\n"),
  });
  for (const [library, file] of [
    [HIPBLASLT, "lt"],
    [ROCBLAS, "classic"],
  ]) {
    const { problems } = tune(cwd, [...library, "--problems", file, "--devices", "0,1"]);
    const texts = problems.map((entry) => entry.problem);
    assert.deepEqual(texts, readFileSync(join(cwd, file), "utf8").split("\n"));
    assert.ok(problems.every((entry) => entry.finished && entry.verified));
    assert.equal(tune(cwd, [...library, "--problems", file]).added, 0);
  }
});

test("a crash, a hang or a wrong result costs only its own solutions", needsDebian, () => {
  const sound = tune(scratch(), [...HIPBLASLT, SMALL]);
  for (const [variable, status, ...options] of [
    ["TUNEDB_STAND_IN_CRASHES", "crashed"],
    ["TUNEDB_STAND_IN_ERRS", "wrong"],
    ["TUNEDB_STAND_IN_HANGS", "timeout", "--timeout", "2", "--configs", "few"],
  ]) {
    const cwd = scratch({ few: `${sound.problems[0].winner}\n` });
    const env = { [variable]: FASTEST_TILE };
    const { problems, rows } = tune(cwd, [...HIPBLASLT, SMALL, ...options], { env });
    const failed = withStatus(rows, status).map((row) => row.PerfConfig);
    assert.ok(failed.includes(sound.problems[0].winner), variable);
    assert.ok(problems[0].verified && !failed.includes(problems[0].winner));
    if (options.length === 0) {
      const configs = (all) => new Set(all.map((row) => row.PerfConfig));
      assert.deepEqual(configs(rows), configs(sound.rows));
      assert.notEqual(problems[0].winner, "default");
    }
    const again = tune(cwd, [...HIPBLASLT, SMALL, "--retry"]);
    assert.equal(again.problems[0].winner, sound.problems[0].winner);
  }
});

test(
  "a killed run keeps its rows, and ends as one that was never stopped",
  needsDebian,
  async () => {
    const commandLine = [...HIPBLASLT, layer(1024, 32, 4096), "--range", "n=16..2048"];
    const whole = tune(scratch(), commandLine);
    const outcomes = ({ problems }) => problems.map((entry) => entry.problem + entry.winner).sort();
    const cwd = scratch();
    const path = join(cwd, "out.debug");
    const mark = `blas-${process.pid}`;
    const worker = start(cwd, commandLine, {
      TEST_MARK: mark,
      TUNEDB_STAND_IN_HANGS: UNPICKED_TILE,
    });
    await until("a row is written", () => readRows(path).length > 0).finally(() =>
      worker.kill("SIGKILL"),
    );
    await worker.ended;
    await until("its children have ended", () => markedProcesses(mark).length === 0);
    const kept = readRows(path);
    let resumed = tune(cwd, commandLine);
    assert.deepEqual(resumed.rows.slice(0, kept.length), kept);
    assert.deepEqual(outcomes(resumed), outcomes(whole));
    // The cut falls among the rungs that refining has added.
    truncateSync(path, readFileSync(path).length - 9000);
    resumed = tune(cwd, commandLine);
    assertNoRepeats(resumed.rows);
    assert.deepEqual(outcomes(resumed), outcomes(whole));
  },
);

test("shards take whole ladders, and together all of them", needsDebian, () => {
  const cwd = scratch({ p: [layer(512, 8, 64), layer(512, 9, 64), layer(640, 8, 64)].join("\n") });
  const weights = ["0/2", "1/2"].map((shard) => {
    const options = ["--problems", "p", "--range", "n=4..16", "--shard", shard];
    const { problems } = tune(cwd, [...HIPBLASLT, ...options]);
    return [...new Set(problems.map((entry) => /m=(\d+)/.exec(entry.problem)[1]))];
  });
  assert.deepEqual(weights, [["512"], ["640"]]);
});

test(
  "rows of another workspace are timed again, and all need --allow-emulated",
  needsDebian,
  () => {
    const cwd = scratch();
    tune(cwd, [...HIPBLASLT, SMALL]);
    const again = tune(cwd, [...HIPBLASLT, SMALL, "--workspace", "0"]);
    assert.match(again.stderr, /rows from another kernel, command or toolchain/);
    assert.ok(again.added > 0);
    const { status, stderr } = run(NATIVE, ["gen", "out.debug", "-o", "out.tdb"], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, /stand-in's made-up clock.*--allow-emulated/);
  },
);

test("what cannot be timed is named, and the rest is timed", needsDebian, () => {
  const cwd = scratch({
    p: `gemm fp8 m=256 n=80 k=512 transA=true out=f16\n${SMALL} grouped=true\n${SMALL}\n`,
    log: `./rocblas-bench -f gemm -r f32_r -m 64 -n 64 -k 64\n`,
  });
  const { problems } = tune(cwd, [...HIPBLASLT, "--problems", "p"], { status: 1 });
  assert.match(problems[0].trouble, /hipBLASLt has no solution for it/);
  assert.match(problems[1].trouble, /has no grouped GEMM/);
  assert.equal(problems[2].trouble, null);
  const { rows } = tune(scratch({ c: "7\nword\n" }), [...HIPBLASLT, SMALL, "--configs", "c"]);
  assert.equal(withStatus(rows, "invalid").length, 2);
  refuse(cwd, [...HIPBLASLT, "--problems", "log"], /calls of rocblas. Say with --library/);
  refuse(cwd, [...HIPBLASLT, "scan i32 n=64"], /takes only a gemm|no such operation/);
  refuse(cwd, [...HIPBLASLT, SMALL, "--space", "greedy"], /--space takes learned or exhaustive/);
  refuse(cwd, [...HIPBLASLT, SMALL, "--range", "n=9..2"], /as in n=1..8192/);
  refuse(cwd, ["--stand-in", "--db", DEBIAN, "--gpu", "mi50", SMALL], /no tables for gfx906/);
});

test("with no library or no GPU it says which is missing", () => {
  const cwd = scratch();
  refuse(cwd, ["--backend", "blas", SMALL], /no libhipblaslt.so was found to time/);
  refuse(cwd, ["--backend", "blas", "--library", "cublaslt", SMALL], /no GPU was found/);
  refuse(cwd, ["--backend", "blas", "--library", "miopen", SMALL], /rocblas or cublaslt/);
  refuse(cwd, ["--backend", "cpu", "--range", "n=1..8", SMALL], /--range is for --backend blas/);
});
