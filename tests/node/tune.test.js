// `tunedb tune` from a log to the real hipBLASLt and rocBLAS, on the stand-in's made-up clock.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { UNSET } from "../support/machine.js";
import { NATIVE, run, scratch, succeed, WASM } from "../support/programs.js";
import { ASK, DEBIAN, DEBIAN_LIBRARIES, needsDebian } from "../support/wheel.js";
import { readRows, until } from "../support/worker.js";

const GPU = "--gpu=7900xt";
const STAND_IN = [`--db=${DEBIAN}`, "--stand-in", "--allow-emulated"];
const layer = (m, n, k) => `gemm f16 m=${m} n=${n} k=${k} transA=true`;
const flags = (m, n, k) => `-m ${m} -n ${n} -k ${k} --lda ${k} --ldb ${k} --ldc ${m} --ldd ${m}`;
const lt = (m, n, k) => `hipblaslt-bench ${flags(m, n, k)} --transA T -r f16_r\n`;
const classic = (m, n, k) =>
  `rocblas-bench -f gemm_ex ${flags(m, n, k)} --transposeA T -r f16_r --compute_type f32_r\n`;
const LOG = lt(512, 9, 64) + lt(256, 77, 512).repeat(50) + classic(512, 300, 256).repeat(3);
/** Its kernels are among the solutions of every layer, and are not hipBLASLt's pick at 256 x 77. */
const HANGING = { TUNEDB_STAND_IN_HANGS: "MT96x96x32" };

const commandLine = (more) => ["tune", "-o", "tuned", "--json", GPU, ...STAND_IN, ...more];
const rowsIn = (cwd) => readRows(join(cwd, "tuned/results.debug"));

function tune(cwd, more, { status = 0, env } = {}) {
  const result = run(NATIVE, commandLine(more), { cwd, env: { ...UNSET, ...env } });
  assert.equal(result.status, status, result.stderr);
  return { ...JSON.parse(result.stdout), stderr: result.stderr };
}

/** What the real library replies for each problem, in a shell that has run `setup`. */
function ask(cwd, setup, library, problems) {
  const program = [...ASK, GPU, join(DEBIAN_LIBRARIES, `lib${library}.so`)];
  const input = problems.map((problem) => `index=1 ${problem}\n`).join("");
  const replies = succeed(["sh"], ["-c", `${setup}; "$@"`, "-", ...program], {
    cwd,
    input,
    env: UNSET,
  });
  return replies
    .trim()
    .split("\n")
    .map((line) => ({ index: line.match(/(?<=\t)\S+/)[0], kernel: line.match(/Cijk\S+/)[0] }));
}

test("after env.sh, both libraries run the winners of a mixed log", needsDebian, () => {
  const cwd = scratch({ log: LOG });
  const report = tune(cwd, ["log"]);
  assert.doesNotMatch(report.stderr, /warning/);
  assert.deepEqual(
    report.problems.map(({ library, problem, calls }) => [library, problem, calls]),
    [
      ["hipblaslt", layer(256, 77, 512), 50],
      ["rocblas", layer(512, 300, 256), 3],
      ["hipblaslt", layer(512, 9, 64), 1],
    ],
  );
  const total = (side) => report.problems.reduce((sum, each) => sum + each.calls * each[side], 0);
  assert.ok(Math.abs(report.before_us - total("before_us")) < 0.01);
  assert.ok(Math.abs(report.after_us - total("after_us")) < 0.01);
  assert.deepEqual([report.emulated, report.left, report.verified], [true, 0, 2003]);
  for (const { library, problem, solution, before_us, after_us } of report.problems) {
    const variable =
      library === "rocblas"
        ? "ROCBLAS_TENSILE_GEMM_OVERRIDE_PATH"
        : "HIPBLASLT_TUNING_OVERRIDE_FILE";
    const [own, byFile, byScript] = [
      ":",
      `export ${variable}=tuned/${library}-override.csv`,
      ". tuned/env.sh",
    ].map((setup) => ask(cwd, setup, library, [problem])[0]);
    assert.ok(after_us < before_us && own.index !== solution);
    assert.equal(byFile.index, solution);
    assert.equal(byScript.kernel, byFile.kernel);
  }
});

test("a second log adds to the folder, and nothing is timed twice", needsDebian, () => {
  const cwd = scratch({ first: lt(256, 77, 512), second: lt(256, 77, 512) + lt(512, 9, 64) });
  tune(cwd, ["first"]);
  const rows = rowsIn(cwd);
  tune(cwd, ["second"]);
  assert.deepEqual(rowsIn(cwd).slice(0, rows.length), rows);
  assert.ok(rowsIn(cwd).every((row, position) => position < rows.length || row.K === "64"));
  const count = rowsIn(cwd).length;
  tune(cwd, ["first"]);
  assert.equal(rowsIn(cwd).length, count);
  const winners = readFileSync(join(cwd, "tuned/hipblaslt/hipblaslt-winners.txt"), "utf8");
  assert.equal(winners.match(/^\d+/gm).length, 2);
});

test(
  "a budget or Ctrl-C leaves problems, which the same command finishes",
  needsDebian,
  async () => {
    const whole = tune(scratch({ log: LOG }), ["log", "--library=hipblaslt"]);
    const cwd = scratch({ log: LOG });
    const cut = tune(cwd, ["log", "--library=hipblaslt", "--budget=1", "--timeout=1"], {
      env: HANGING,
    });
    assert.deepEqual([cut.stopped_by, cut.left], ["budget", 3]);
    assert.deepEqual(ask(cwd, ". tuned/env.sh", "hipblaslt", [layer(256, 77, 512)]), [
      ask(cwd, ":", "hipblaslt", [layer(256, 77, 512)])[0],
    ]);

    const other = scratch({ log: LOG });
    const child = spawn(NATIVE[0], commandLine(["log", "--library=hipblaslt"]), {
      cwd: other,
      env: { ...process.env, ...UNSET, ...HANGING },
      stdio: ["ignore", "pipe", "ignore"],
    });
    const printed = child.stdout.toArray();
    await until("a row is written", () => rowsIn(other).length > 0).finally(() =>
      child.kill("SIGINT"),
    );
    assert.equal((await once(child, "close"))[0], 1);
    assert.equal(JSON.parse((await printed).join("")).stopped_by, "signal");
    for (const stopped of [cwd, other]) {
      const resumed = tune(stopped, ["log", "--library=hipblaslt", "--retry"]);
      assert.deepEqual(resumed.problems, whole.problems);
    }
  },
);

test(
  "a size between rungs runs a solution that won at both, or keeps its pick",
  needsDebian,
  () => {
    const cwd = scratch({ log: lt(1024, 32, 4096) });
    const { rungs, between } = tune(cwd, ["log", "--range=n=16..2048"]);
    const sizeOf = (problem) => Number(/ n=(\d+)/.exec(problem)[1]);
    const expected = new Map(rungs.map((rung) => [sizeOf(rung.problem), rung.solution]));
    const rows = rowsIn(cwd).filter((row) => row.Verified === "True");
    const timeOf = (size, config) =>
      Number(rows.findLast((row) => row.M === `${size}` && row.PerfConfig === config).MedianNs);
    assert.ok(between.length > 0 && [...expected.values()].includes(null));
    for (const { lower, upper, solution } of between) {
      for (const size of [sizeOf(lower), sizeOf(upper)]) {
        assert.ok(timeOf(size, solution) < 0.99 * timeOf(size, "default"));
      }
      for (let size = sizeOf(lower) + 1; size < sizeOf(upper); size++) {
        expected.set(size, solution);
      }
    }
    const problems = Array.from({ length: 2100 }, (_, size) => layer(1024, size + 1, 4096));
    const [own, byFile, byScript] = [
      ":",
      "export HIPBLASLT_TUNING_OVERRIDE_FILE=tuned/hipblaslt-override.csv",
      ". tuned/env.sh",
    ].map((setup) => ask(cwd, setup, "hipblaslt", problems));
    for (const [position, reply] of byFile.entries()) {
      assert.equal(reply.index, expected.get(position + 1) ?? own[position].index);
      assert.equal(byScript[position].kernel, reply.kernel);
    }
  },
);

test("a model's layers go to rocBLAS on a GPU that hipBLASLt lacks", needsDebian, () => {
  const config = {
    ...{ model_type: "llama", hidden_size: 256, intermediate_size: 512, vocab_size: 1000 },
    ...{ num_attention_heads: 4, num_hidden_layers: 2, torch_dtype: "float16" },
  };
  const cwd = scratch({ "config.json": JSON.stringify(config) });
  const words = ["tune", "-o", "tuned/", "--gpu=6900xt", "--model=config.json", "--tokens=8"];
  const text = succeed(NATIVE, [...words, ...STAND_IN], { cwd, env: UNSET });
  assert.match(text, /\d+% +rocBLAS \d+ +gemm f16 m=1024 n=8 k=256/);
  assert.match(text, /made-up.* source tuned\/env.sh\n$/s);
});

test("what cannot be tuned is named, and an earlier build's file is emptied", needsDebian, () => {
  const fp8 = "hipblaslt-bench -m 64 -n 64 -k 64 --a_type f8_r --b_type f8_r\n";
  const cwd = scratch({
    log: `${fp8}${lt(256, 77, 512)}MIOpenDriver conv -n 1 -c 8 -H 8 -W 8 -k 8 -y 3 -x 3 -F 1\n`,
    "tuned/rocblas-override.csv": "T,N,1,1,1,1,1,0,1,1,1,f32_r,f32_r,f32_r,7\n",
  });
  const { problems, skipped } = tune(cwd, ["log"], { status: 1 });
  assert.match(problems.find((each) => !each.finished).trouble, /has no solution for it/);
  assert.equal(skipped, 1);
  assert.equal(readFileSync(join(cwd, "tuned/rocblas-override.csv"), "utf8"), "");
  assert.ok(existsSync(join(cwd, "tuned/hipblaslt")));
});

test("a TunableOp file needs validators of this arch", needsDebian, () => {
  const validators = (arch) =>
    ["PT_VERSION,2.9.1", "HIP_VERSION,701", "HIPBLASLT_VERSION,100100-", "ROCBLAS_VERSION,4.4"]
      .concat(`GCN_ARCH_NAME,${arch}`)
      .map((line) => `Validator,${line}\n`)
      .join("");
  const cwd = scratch({ log: LOG, mine: validators("gfx942") });
  assert.match(tune(cwd, ["log", "--validators=mine"]).stderr, /wrote no .* PyTorch on gfx942/);
  writeFileSync(join(cwd, "mine"), validators("gfx1100"));
  const { problems, outputs } = tune(cwd, ["log", "--validators=mine"]);
  const written = readFileSync(join(cwd, outputs.at(-1)), "utf8");
  assert.match(
    written,
    RegExp(`tn_256_77_512_ld_512_512_256,Gemm_Hipblaslt_${problems[0].solution},`),
  );
  assert.match(written, RegExp(`,Gemm_Rocblas_${problems[1].solution},`));
});

test("wrong use is refused before anything is timed", () => {
  const cwd = scratch({ log: LOG, conv: "conv f16 n=1 c=8 h=8 w=8 k=8 y=3 x=3\n" });
  for (const [words, message, program = NATIVE] of [
    [["log"], /as in -o tuned/],
    [["log", "-o", "conv"], /conv is a file/],
    [["log", "-o", "tuned"], /finds none here/],
    [["log", "-o", "tuned", GPU], /no hipBLASLt or rocBLAS with kernels for gfx1100/],
    [["log", "-o", "tuned", GPU, "--stand-in"], /--allow-emulated/],
    [["log", "-o", "tuned", "--budget=soon"], /--budget/],
    [["log", "-o", "tuned", "--range=n=9"], /n=1..8192/],
    [["conv", "-o", "tuned", "--library=cublaslt"], /it is no GEMM/],
    [["log", "-o", "tuned"], /only the native tunedb/, WASM],
  ]) {
    const env = { ...UNSET, TUNEDB_SYSROOT: cwd };
    const { status, stderr } = run(program, ["tune", ...words], { cwd, env });
    assert.equal(status, 2, stderr);
    assert.match(stderr, message);
  }
  assert.ok(!existsSync(join(cwd, "tuned")));
});
