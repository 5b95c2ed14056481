// The rocmlir back end, against stand-ins for rocMLIR's programs.
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NATIVE, picks, scratch, succeed } from "../support/programs.js";
import { makeBuild } from "../support/rocmlir-build.js";
import { shard } from "../support/tables.js";
import * as worker from "../support/worker.js";

const { GEMM, firstRows, statusesOf } = worker;
const config = (m, n) => `v4:${m},${n},4,${m / 2},${n / 2},16,8,1,1,2,0,0,1,1`;
const [A, B, C, D, E, F] = [32, 64, 128].flatMap((m) => [config(m, 32), config(m, 64)]);
const BUILD = ["--rocmlir-build", "build", "--gpu", "mi300x"];

const callsOf = (cwd, program) =>
  readFileSync(join(cwd, "calls.log"), "utf8")
    .trim()
    .split("\n")
    .map(JSON.parse)
    .filter((call) => call.program === program && call.words[0] !== "--help");
const asked = (cwd) => callsOf(cwd, "rocmlir-tuning-driver").map((call) => call.words.at(-1));

for (const [vintage, option] of [
  ["old", "--num-iterations=10"],
  ["new", "--rep=100"],
]) {
  test(`the ${vintage} driver sweeps a space in one pipeline, and its winner is verified`, () => {
    const cwd = makeBuild({ vintage, results: { [A]: 2000, [B]: 1000.5, [C]: "N/A", [D]: 1020 } });
    const command = [...BUILD, "--space", "exhaustive", GEMM];
    const { rows, problems } = worker.tune(cwd, command);
    assert.deepEqual(asked(cwd), [
      "--tuning-space=exhaustive",
      `--benchmark-config=${B}`,
      `--benchmark-config=${D}`,
    ]);
    assert.ok(callsOf(cwd, "rocmlir-tuning-driver")[0].words.includes(option));
    assert.deepEqual(
      rows.map((row) =>
        [row.PerfConfig, row.Status, row.Round, row.Verified, row.MedianNs].join(" "),
      ),
      [
        `${A} ok 1 False 2000`,
        `${B} ok 1 False 1000.5`,
        `${C} invalid 1 False `,
        `${D} ok 1 False 1020`,
        `${B} ok 2 False 1000.5`,
        `${D} ok 2 False 1020`,
        `${B} ok 3 True 1000.5`,
      ],
    );
    assert.deepEqual(
      [rows[0].Samples, rows[0].Spread],
      vintage === "old" ? ["3", "0.100"] : ["", ""],
    );
    assert.equal(Number(rows[0].TFlops), (2 * 64 ** 3) / 2000 / 1000);
    assert.deepEqual([problems[0].winner, problems[0].verified], [B, true]);
    assert.match(
      callsOf(cwd, "mlir-runner")[0].words[1],
      /rocm_runtime.so,.*wrappers.so,.*utils.so$/,
    );
    assert.equal(worker.tune(cwd, command).added, 0);

    succeed(NATIVE, ["gen", "out.debug", "-o", "out.tdb"], { cwd });
    const [answer] = picks(NATIVE, ["--db", "out.tdb", "--gpu", "mi300x", GEMM], { cwd });
    assert.deepEqual([answer.library, answer.match, answer.pick], ["rocmlir", "exact", B]);
  });
}

test("rocmlir-gen is told each kind of problem, and the rows read back as the same problems", () => {
  const device = "--arch gfx942 --num_cu 304 --num_chiplets 8";
  const attention = "attn:v3:32,32,32,32,32,32,16,8,1,1,2,0,1";
  const cases = [
    [
      "gemm i8 m=1 n=2 k=3 g=4 transA=true",
      `-operation gemm -t i8 -out_datatype i32 ${device} -g 4 -m 1 -k 3 -n 2 -transA=True -transB=False`,
      2 * 24,
    ],
    [
      "conv f16 wrw n=2 c=8 h=9 w=7 k=6 y=3 x=1 g=2 pad_h=1 stride_w=2 layout=nhwc",
      `--operation conv_bwd_weight -t f16 ${device} --fil_layout gk01c --in_layout n01gc ` +
        "--out_layout n01gk --batchsize 2 --in_channels 8 --in_h 9 --in_w 7 --out_channels 6 " +
        "--fil_h 3 --fil_w 1 --dilation_h 1 --dilation_w 1 --conv_stride_h 1 --conv_stride_w 2 " +
        "--padding_h 1 --padding_w 0 --groupsize 2",
      2 * 2 * 4 * 6 * 9 * 4 * 3,
    ],
    [
      "attention bf16 g=2 seq_len_q=3 seq_len_k=5 head_dim_qk=16 head_dim_v=32 heads_q=4 heads_kv=2 causal",
      `-operation attention -t bf16 ${device} -g 2 -seq_len_q 3 -seq_len_k 5 -num_heads_q 4 ` +
        "-num_heads_kv 2 -head_dim_qk 16 -head_dim_v 32 -causal=True",
      2 * 2 * 4 * 3 * 5 * 48,
    ],
  ];
  for (const [problem, expected, flops] of cases) {
    const cwd = makeBuild({ results: { [problem.startsWith("att") ? attention : A]: 1000 } });
    const command = [...BUILD, "--no-retime", "--verify", "none", problem];
    const { rows } = worker.tune(cwd, command);
    assert.equal(callsOf(cwd, "rocmlir-gen")[0].words.join(" "), `${expected} --perf_config=`);
    assert.equal(Number(rows[0].TFlops), flops / 1e6);
    assert.equal(worker.tune(cwd, command).added, 0);
  }
});

test("after a failure the rest is timed one by one, and a cut-off line is not believed", () => {
  const results = {
    [A]: 900,
    [B]: "compile",
    [C]: "fault",
    [D]: "gpu-timeout",
    [E]: "hang",
    [F]: 500,
  };
  const cwd = makeBuild({ results });
  const env = { TEST_MARK: cwd };
  const { rows, stderr } = worker.tune(cwd, [...BUILD, "--timeout", "3", GEMM], { env });
  assert.match(stderr, /the sweep ended early \(exit status 1: error: lowering failed\)/);
  assert.deepEqual(Object.values(statusesOf(firstRows(rows))), [
    "ok",
    "compile_error",
    "crashed",
    "timeout",
    "timeout",
    "ok",
  ]);
  assert.ok(!asked(cwd).includes(`--benchmark-config=${A}`));
  assert.deepEqual(worker.markedProcesses(cwd), []);
});

test("rows are saved as they stream in, and a killed sweep is finished from the list", async () => {
  const cwd = makeBuild({ results: { [A]: 900, [B]: 800, [C]: "hang", [D]: 700 } });
  const child = worker.start(cwd, [...BUILD, GEMM], { TEST_MARK: cwd });
  await worker.until("two rows", () => worker.readRows(join(cwd, "out.debug")).length === 2);
  child.kill("SIGKILL");
  await worker.until("all have ended", () => worker.markedProcesses(cwd).length === 0);
  const results = { [A]: 1, [B]: 1, [C]: 750, [D]: 700 };
  writeFileSync(join(cwd, "script.json"), JSON.stringify({ vintage: "new", results }));
  const { rows } = worker.tune(cwd, [...BUILD, GEMM]);
  assert.deepEqual(
    firstRows(rows).map((row) => row.MedianNs),
    ["900", "800", "750", "700"],
  );
});

test("a greedy sweep that fails goes on through the core's phases 2 and 3", () => {
  const tile = "v4:16,16,4,16,16,16,8,1,1,2,0,0,1,1";
  const inner = "v4:16,16,8,16,16,16,4,1,2,2,0,0,1,1";
  const fine = "v4:16,16,8,16,16,16,4,1,2,1,4,8,1,1";
  const results = { [A]: "compile", [tile]: 900, [inner]: 800, [fine]: 700 };
  const cwd = makeBuild({ results, listed: [A, tile], otherwise: 5000 });
  const command = ["--rocmlir-build", "build", "--gpu", "rx 7900 xtx", "--no-splitk"];
  const { problems } = worker.tune(cwd, [...command, "--space", "greedy", GEMM]);
  assert.equal(problems[0].winner, fine);
  assert.equal(worker.tune(cwd, [...command, "--space", "greedy", GEMM]).added, 0);
});

test("a winner that fails verification is marked wrong, and the next one takes its place", () => {
  const cwd = makeBuild({ results: { [A]: 900, [B]: 500, [C]: 700 }, wrong: [B] });
  const { rows, problems } = worker.tune(cwd, [...BUILD, GEMM]);
  assert.deepEqual(statusesOf(rows), { [A]: "ok", [B]: "wrong", [C]: "ok" });
  assert.deepEqual(
    rows.filter((row) => row.Verified === "True").map((row) => row.PerfConfig),
    [C],
  );
  assert.equal(problems[0].winner, C);
});

test("without the verifier's programs winners stay unverified, until they are there", () => {
  const cwd = makeBuild({ results: { [A]: 900 } });
  const library = join(cwd, "build/lib/libconv-validation-wrappers.so");
  rmSync(library);
  const first = worker.tune(cwd, [...BUILD, GEMM]);
  assert.match(first.stderr, /no libconv-validation-wrappers.so, so winners stay unverified/);
  assert.equal(first.problems[0].verified, false);
  writeFileSync(library, "");
  const second = worker.tune(cwd, [...BUILD, GEMM]);
  assert.deepEqual([second.added, second.problems[0].verified], [1, true]);
});

test("quick times the core's list, and the gain is over the compiler's own pick", () => {
  const files = { "t.inc": shard("gfx942_gemm_f16", [F, D, A]), "list.txt": `${C}\n` };
  const cwd = makeBuild({ results: { [A]: 500, [C]: 400, [D]: 1000, [F]: 300 } }, files);
  const command = [...BUILD, "--db", "t.inc", "--no-retime", "--verify", "none", GEMM];
  const { problems } = worker.tune(cwd, [...command, "--top", "2"]);
  assert.deepEqual(
    asked(cwd),
    [D, A].map((text) => `--benchmark-config=${text}`),
  );
  assert.deepEqual([problems[0].pick, problems[0].winner, problems[0].gain_percent], [D, A, 100]);
  assert.equal(worker.tune(cwd, [...command, "--configs", "list.txt"]).problems[0].winner, C);
});

test("each GPU gets its own pipelines, within those that the scheduler has granted", () => {
  const problems = [1, 2, 3, 4].map((m) => `gemm f16 m=${m} n=8 k=8\n`).join("");
  const cwd = makeBuild({ results: { [A]: 900 } }, { "p.txt": problems });
  const env = { ROCR_VISIBLE_DEVICES: "4,5,6,7", HIP_VISIBLE_DEVICES: "3,1" };
  worker.tune(cwd, [...BUILD, "--devices", "0,1", "--verify", "none", "--problems", "p.txt"], {
    env,
  });
  const seen = callsOf(cwd, "rocmlir-tuning-driver").map(({ rocr, hip }) => `${rocr} ${hip}`);
  assert.deepEqual([...new Set(seen)].sort(), ["5 undefined", "7 undefined"]);
});

test("what rocMLIR cannot do is reported", () => {
  const cwd = makeBuild({ results: {}, generatorFails: true });
  const { problems } = worker.tune(cwd, [...BUILD, GEMM], { status: 1 });
  assert.match(problems[0].trouble, /listing its space failed: .* does not like this/);
  worker.refuse(cwd, [...BUILD, `${GEMM} transO`], /cannot pass transO to rocmlir-gen/);
  worker.refuse(cwd, ["--rocmlir-build", "nowhere", GEMM], /nowhere has no bin\/rocmlir-gen/);
  worker.refuse(cwd, ["--rocmlir-build", "build", GEMM], /no GPU was found.*Name the device/);
});

test("a dry run counts rocMLIR's space by rule, with no build", () => {
  const command = ["--backend", "rocmlir", "--dry-run", "--gpu", "rx 9070", "--space", "full"];
  const { removed, problems, rows } = worker.tune(scratch(), [
    ...command,
    "attention f16 seq_len=256 head_dim=64",
  ]);
  assert.ok(worker.countOf(removed, "rdna-occupancy") > 0);
  assert.equal(
    problems[0].removed,
    removed.reduce((sum, { count }) => sum + count, 0),
  );
  assert.ok(problems[0].configs.length > 1000 && problems[0].configs[0].startsWith("attn:v3:"));
  assert.deepEqual(rows, []);
});

for (const vintage of ["6.4", "7.0", "7.1", "7.2"]) {
  const onlySweeps = vintage < "7.1";
  test(`the programs of ROCm ${vintage} find the winner, and put it into MIGraphX's cache`, () => {
    const split = F.replace("8,1,1,2", "8,4,1,2");
    const problem = "-t f16 -out_datatype f16 -transA false -transB false -g 1 -m 64 -n 64 -k 64";
    const key = { name: "gpu::mlir_op", problem: `gfx942:sramecc+:xnack-\t304\t${problem}` };
    const original = JSON.stringify([[key, A]]);
    const results = { [A]: 2000, [B]: 1000, [D]: 1020, [split]: 500 };
    const cwd = makeBuild({ vintage, results }, { "cache.json": original });
    const report = JSON.parse(succeed(NATIVE, ["tune", "cache.json", ...BUILD, "--json"], { cwd }));
    assert.deepEqual([report.finished, report.unverified], [1, 0]);
    assert.deepEqual(JSON.parse(readFileSync(join(cwd, "cache.json"), "utf8")), [[key, B]]);
    assert.equal(
      asked(cwd).some((word) => word.startsWith("--benchmark-config")),
      !onlySweeps,
    );

    const timings = () => readFileSync(join(cwd, "cache.json.tuning/results.debug"), "utf8");
    const before = timings();
    succeed(NATIVE, ["tune", "cache.json", ...BUILD], { cwd });
    assert.equal(timings(), before);
    assert.equal(
      readFileSync(join(cwd, "cache.json.tuning/original-cache.json"), "utf8"),
      original,
    );
  });

  test(`the programs of ROCm ${vintage} tune attention, and refuse what they cannot do`, () => {
    const winner = "attn:v1:32,32,32,32,32,32,1,1";
    const cwd = makeBuild({ vintage, results: { [winner]: 1000 } }, { "list.txt": `${A}\n` });
    const attention = "attention f16 seq_len=64 head_dim=64";
    const { problems } = worker.tune(cwd, [...BUILD, attention]);
    assert.deepEqual([problems[0].winner, problems[0].verified], [winner, true]);
    if (onlySweeps) {
      worker.refuse(cwd, [...BUILD, "--configs", "list.txt", GEMM], /no --benchmark-config/);
      worker.refuse(cwd, [...BUILD, `${attention} split_kv=2`], /too old .* split_kv/);
    }
  });
}
