// The lines that `audit` writes, run by Debian's real bench programs on the stand-in for HIP.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { audit, runAudit } from "../support/logs.js";
import { run } from "../support/programs.js";
import { seeded } from "../support/tables.js";
import { ASK, DEBIAN, DEBIAN_LIBRARIES, needsDebian } from "../support/wheel.js";

const HIPBLASLT = {
  name: "hipblaslt",
  gpu: "9070xt",
  package: "libhipblaslt1",
  file: "libhipblaslt.so.1",
  logging: { HIPBLASLT_LOG_MASK: "32" },
};
const ROCBLAS = {
  name: "rocblas",
  gpu: "6900xt",
  package: "librocblas4",
  file: "librocblas.so.4",
  logging: { ROCBLAS_LAYER: "2" },
};

const optionsOf = ({ name, gpu }) => `--db ${DEBIAN_LIBRARIES}/${name} --gpu ${gpu}`;

function runBench(library, words) {
  const program = join(DEBIAN, `usr/libexec/rocm/${library.package}-bench/${library.name}-bench`);
  const commandLine = [
    "--verbose",
    `--gpu=${library.gpu}`,
    join(DEBIAN_LIBRARIES, library.file),
    "--",
    program,
    ...words,
  ];
  const { status, stdout, stderr } = run(ASK, commandLine, { env: library.logging });
  return { status, output: stdout + stderr };
}

function untunedLines(library, problems) {
  const { stdout } = runAudit({ log: problems.join("\n") }, `${optionsOf(library)} --untuned-to -`);
  return stdout.trimEnd().split("\n");
}

/** Gives how many lines ran a kernel, and so were logged. */
function countRoundTrips(library, problems) {
  const lines = untunedLines(library, problems);
  const problemsOf = (log) =>
    audit({ log }, `${optionsOf(library)} --brief`).problems.map(({ problem }) => problem);
  assert.deepEqual(problemsOf(lines.join("\n")).sort(), problemsOf(problems.join("\n")).sort());
  return lines.filter((line) => {
    const [program, ...words] = line.split(" ");
    const { status, output } = runBench(library, [...words, "-i", "1", "-j", "0"]);
    assert.equal(program, `${library.name}-bench`);
    assert.ok(
      status === 0 && !/Invalid|Unknown option|rror: (?!NO solution)/.test(output),
      `${line}\n${output}`,
    );
    const logged = output.split("\n").find((each) => /^(hipblaslt|\.\/rocblas)-bench -/.test(each));
    if (logged !== undefined) {
      assert.deepEqual(problemsOf(`${logged}\n`), problemsOf(line), logged);
      assert.equal(logged.match(/ -f \S+/)?.[0], line.match(/ -f \S+/)?.[0]);
    }
    return logged !== undefined;
  }).length;
}

function randomSizes({ below, choose }) {
  const padding = choose(["", "", "lda=208", "ldb=216", "ldc=200 ldd=200"]);
  return `m=${33 + below(160)} n=${33 + below(160)} k=${33 + below(160)} g=${choose([1, 1, 3])} transA=${below(2)} transB=${below(2)} beta=${below(2)} ${padding}`;
}

test("hipblaslt-bench takes every line, and logs the same problem", needsDebian, () => {
  const random = seeded(21);
  const kinds = [
    "f16",
    "bf16 bias=f32 activation=gelu",
    "f16 out=f32",
    "i8",
    "f16 gsu=2",
    "bf16 bias=bf16 alpha_vector=1",
    "f16 activation=relu",
    "fp8 out=f16 scaleA=scalar scaleB=scalar",
    "fp8_bf8 out=f16 scaleA=scalar scaleB=scalar scaleC=1 scaleD=1",
    "fp8 out=bf16 scaleA=vector scaleB=vector",
    "f32 compute=xf32",
    "f32 compute=f32_bf16",
    "f16 compute=f32_fp8",
    "f16 aux=f16 activation=gelu bias=f16",
    "f16 grouped=1 g=1",
    "f16 amax=1",
  ];
  const problems = kinds.map(
    (kind) =>
      `gemm ${kind} ${randomSizes(random).replace(/g=\d/, (batch) => (kind.includes("grouped") ? "" : batch))}`,
  );
  assert.ok(countRoundTrips(HIPBLASLT, problems) >= 8);
});

test("so does rocblas-bench, with its function, flags and atomics", needsDebian, () => {
  const random = seeded(22);
  const kinds = [
    "f16",
    "f16 flags=2",
    "f32 atomics_not_allowed=1",
    "bf16 out=f32",
    "f64c",
    "i8",
    "f16 compute=f16",
    "f32 pointer_array=1",
  ];
  const typed = [
    "-f gemm -r s --atomics_not_allowed",
    "-f gemm_strided_batched -r h --batch_count 3",
    "-f gemm_batched -r z --batch_count 2 --transposeA C",
  ];
  const problems = [
    ...kinds.map((kind) => `gemm ${kind} ${randomSizes(random)}`),
    ...typed.map((flags) => `rocblas-bench ${flags} -m 131 -n 37 -k 135 --beta -1`),
  ];
  assert.equal(countRoundTrips(ROCBLAS, problems), problems.length);
  // The stand-in's GPU has no xf32, so the log has no mode.
  const [line] = untunedLines(ROCBLAS, ["gemm xf32 m=131 n=37 k=135"]);
  assert.match(runBench(ROCBLAS, line.split(" ").slice(1)).output, /rocblas-Gflops/);
});

test("every option in the programs' help is known", needsDebian, () => {
  for (const library of [HIPBLASLT, ROCBLAS]) {
    const flags = [
      ...runBench(library, ["--help"]).output.matchAll(/(?:^|\|)(--?[A-Za-z]\w*)/gm),
    ].map(([, flag]) => flag);
    assert.ok(flags.length > 60);
    const log = flags.map((flag) => `${library.name}-bench -m 1 -n 1 -k 1 ${flag} 1`).join("\n");
    const { notes, skipped_examples } = audit({ log });
    const said = [...notes, ...skipped_examples.map(({ reason }) => reason)];
    assert.deepEqual(
      said.filter((text) => /not known|does not belong/.test(text)),
      [],
    );
  }
});

test("hipBLASLt's lines have the order of its log, on which upstream's tuning scripts rely", () => {
  const log =
    "gemm bf16 m=7 n=8 k=9 transA=1 bias=f32 activation=relu\ngemm f16 m=7 n=8 k=9 sparse=a";
  const { stdout, stderr } = runAudit({ log }, "--db blas --gpu mi300x --untuned-to -");
  assert.deepEqual(stdout.trimEnd().split("\n").sort(), [
    "gemm f16 m=7 n=8 k=9 sparse=a",
    "hipblaslt-bench --api_method c -m 7 -n 8 -k 9 --lda 9 --ldb 9 --ldc 7 --ldd 7 --stride_a 63 --stride_b 72 --stride_c 56 --stride_d 56 --alpha 1.000000 --beta 0.000000 --transA T --transB N --batch_count 1 --scaleA 0 --scaleB 0 --bias_vector --bias_source d --a_type bf16_r --b_type bf16_r --c_type bf16_r --d_type bf16_r --scale_type f32_r --bias_type f32_r --compute_type f32_r --algo_method heuristic --solution_index 0 --activation_type relu --any_stride",
  ]);
  assert.match(stderr, /bench program cannot run 1 of the untuned/);
});

test("TunableOp's untuned lines are written as it writes them", () => {
  const lines = [
    "GemmAndBiasTunableOp_BFloat16_TN,tn_96_50_64_ld_64_64_96",
    "GemmStridedBatchedTunableOp_Half_NT,nt_64_96_32_B_12_ld_64_96_64",
    "GemmTunableOp_tf32_NN,nn_8_9_10_ld_16_10_8",
    "ScaledGemmTunableOp_Float8_e4m3fnuz_Float8_e5m2fnuz_BFloat16_TN,tn_128_16_64_ld_64_64_128_rw_1_bias_None",
  ];
  const { stdout, stderr } = runAudit(
    { log: `${lines.join("\n")}\ngemm i8 m=1 n=2 k=3` },
    "--db blas --gpu mi300x --untuned-as tunableop --untuned-to -",
  );
  assert.deepEqual(stdout.trimEnd().split("\n").sort(), lines);
  assert.match(stderr, /TunableOp cannot run 1 of the untuned/);
});
