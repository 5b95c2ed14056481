import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { audit, SOURCES, weights } from "../support/logs.js";
import { BUILDS, NATIVE, picks, run, scratch } from "../support/programs.js";
import { LARGE, SMALL } from "../support/tables.js";

const bench = (m, n, k, more = "") =>
  `hipblaslt-bench --api_method c -m ${m} -n ${n} -k ${k} --transA N --transB N -r f16_r --compute_type f32_r ${more}`;
const configs = (m, n, k) =>
  `-t f16 -out_datatype f16 -transA false -transB false -g 1 -m ${m} -n ${n} -k ${k}`;

const ONE_PRODUCT = [
  "hipblaslt-bench --api_method c -m 11008 -n 77 -k 4096 --lda 4096 --ldb 4096 --ldc 11008 --ldd 11008  --stride_a 0 --stride_b 0 --stride_c 0 --stride_d 0  --alpha 1.000000 --beta 0.000000 --transA T --transB N --batch_count 1  --a_type bf16_r --b_type bf16_r --c_type bf16_r --d_type bf16_r --scale_type f32_r --bias_type f32_r --compute_type f32_r --algo_method index --solution_index 12 --activation_type none",
  "./rocblas-bench -f gemm_ex --transposeA T --transposeB N -m 11008 -n 77 -k 4096 --alpha 1 --a_type bf16_r --lda 4096 --b_type bf16_r --ldb 4096 --beta 0 --c_type bf16_r --ldc 11008 --d_type bf16_r --ldd 11008 --compute_type f32_r --algo 0 --solution_index 0 --flags 0",
  "GemmTunableOp_BFloat16_TN,tn_11008_77_4096_ld_4096_4096_11008,Gemm_Hipblaslt_12,0.04",
  "-t bf16 -out_datatype bf16 -transA false -transB true -g 1 -m 77 -n 11008 -k 4096",
].join("\n");

for (const [name, build] of BUILDS) {
  test(`${name}: one product in four dialects is one problem, in the asked library's order`, () => {
    const blas = audit({ log: ONE_PRODUCT }, "--db blas --gpu mi300x", { build });
    assert.deepEqual(weights(blas), { "gemm bf16 m=11008 n=77 k=4096 transA=true": 4 });
    const compiler = audit({ log: ONE_PRODUCT }, "--db gfx942.inc --gpu mi300x", { build });
    assert.deepEqual(weights(compiler), { "gemm bf16 m=77 n=11008 k=4096 transB=true": 4 });
  });

  test(`${name}: gzip and standard input give the plain file's result`, () => {
    const log = `${bench(1, 2, 3)}\n`.repeat(5000);
    const expected = { "gemm f16 m=1 n=2 k=3": 5000 };
    assert.deepEqual(weights(audit({ "log.gz": gzipSync(log) }, undefined, { build })), expected);
    assert.deepEqual(
      weights(audit({}, "--db blas --gpu mi300x -", { build, input: log })),
      expected,
    );
  });
}

test("records are found behind prefixes, colours and counts, among other output", () => {
  const line = bench(100, 30, 64);
  const log = [
    "Loading checkpoint shards: 100% 4/4",
    `(RayWorkerWrapper pid=812) ${line}`,
    `\x1b[1;36m(VllmWorker rank=1 pid=7)\x1b[0;0m ${line}\x1b[0m`,
    `    250 ${line}`,
    `[rank3]: ${line} # a comment`,
    `1735000000 ${line}`,
    "INFO 12-01 10:00:01 engine.py:77] -m is for model",
  ].join("\r\n");
  const report = audit({ log });
  assert.deepEqual(weights(report), { "gemm f16 m=100 n=30 k=64": 254 });
  assert.deepEqual([report.calls, report.skipped, report.other_lines], [254, 0, 2]);
});

test("a date or a process id is no count, but one behind grep's file name is", () => {
  const line = bench(1, 2, 3);
  for (const [prefix, calls] of [
    ["20261201 10:00:01 ", 1],
    ["4242 INFO ", 1],
    ["INFO   812 ", 1],
    ["counted.log:     12 ", 12],
    ["     12 20261201 10:00:01 ", 12],
  ]) {
    assert.equal(audit({ log: prefix + line }).calls, calls, prefix);
  }
});

test("two processes that wrote into one line are both counted", () => {
  assert.deepEqual(weights(audit({ log: `${bench(1, 2, 3)}${bench(4, 5, 6)}` })), {
    "gemm f16 m=1 n=2 k=3": 1,
    "gemm f16 m=4 n=5 k=6": 1,
  });
});

test("a bench line that is not whole is skipped, and never given default sizes", () => {
  for (const [line, reason] of [
    ["hipblaslt-bench --api_method c -m 64 -n 6", /cut short/],
    ["./rocblas-bench -f gemm_ex --transposeA T -m 64", /cut short/],
    ["./rocblas-bench -f gemv -r f32_r -m 64 -n 64", /gemv/],
    ["hipblaslt-bench -m 64 -n 64 -k 64 \\", /backslash/],
    ["hipblaslt-bench --yaml problems.yaml", /another file/],
    ["hipblaslt-bench -m4096 -n 64 -k 64", /needs a blank/],
  ]) {
    const report = audit({ log: `${bench(1, 2, 3)}\n${line}\n` });
    assert.deepEqual([report.calls, report.skipped], [1, 1], line);
    assert.match(report.skipped_examples[0].reason, reason);
  }
});

test("other programs' flags and prose are not taken for records", () => {
  const log = `+ python run.py -m 5 -n 6 -k 7\nSweeping M N K\nthis may take a good while\n${bench(1, 2, 3)}`;
  const report = audit({ log });
  assert.deepEqual([report.calls, report.skipped], [1, 0]);
});

test("a record's own perfconfig is what runs", () => {
  const log = `${configs(64, 64, 64)} -perf_config ${LARGE}\n${configs(64, 64, 64)}`;
  const { problems } = audit({ log }, "--db gfx942.inc --gpu mi300x");
  assert.deepEqual(
    problems.map(({ pick }) => pick === LARGE),
    [true, false],
  );
});

test("zero bytes in a log are passed over, but UTF-16 is named", () => {
  const line = bench(1, 2, 3);
  assert.equal(audit({ log: `\0\0\0${line}\ncut sh\0\0${line}\n` }).calls, 2);
  const cwd = scratch({ ...SOURCES, log: Buffer.from(line, "utf16le") });
  assert.match(
    run(NATIVE, ["audit", "--db", "blas", "--gpu", "mi300x", "log"], { cwd }).stderr,
    /UTF-16/,
  );
});

test("a configs line is found with no-break spaces or equals signs", () => {
  const log = `[0] ${configs(1, 2, 3).replaceAll(" ", "\u00a0")}\n[1] --t=f16 -transA=0 -transB=0 -m=1 -n=2 -k=3`;
  assert.deepEqual(weights(audit({ log }, "--db gfx942.inc --gpu mi300x")), {
    "gemm f16 m=1 n=2 k=3": 2,
  });
});

test("problems that differ in a type or the epilogue stay apart", () => {
  const mores = [
    "",
    "--bias_vector --bias_type f16_r",
    "--bias_vector --bias_type f32_r",
    "--activation_type gelu",
    "--d_type f32_r --c_type f32_r",
    "--scaleA 1",
  ];
  const report = audit({ log: mores.map((more) => bench(8, 8, 8, more)).join("\n") });
  assert.equal(report.problems.length, mores.length);
  assert.equal(report.status, 1);
});

test("shares are of calls and of FLOPs, and offenders have the nearest size and the padding", () => {
  const report = audit({ log: `3 ${bench(512, 256, 128)}\n${bench(96, 64, 64)}\n` });
  assert.deepEqual(report.shares.exact, {
    problems: 1,
    calls: 3,
    flops: 100663000,
    time_us: 17.1145,
    calls_percent: 75,
    flops_percent: 99.22,
    time_percent: report.shares.exact.time_percent,
  });
  assert.deepEqual(report.shares.nearest, {
    problems: 1,
    calls: 1,
    flops: 786432,
    time_us: 5.35241,
    calls_percent: 25,
    flops_percent: 0.78,
    time_percent: report.shares.nearest.time_percent,
  });
  assert.deepEqual(report.offenders, [
    {
      index: 1,
      nearest: "m=128 n=64 k=64",
      why: "has the kernel of m=128 n=64 k=64",
      padding_percent: 25,
    },
  ]);
  const { time_us, time_percent } = report.problems[1];
  const [answer] = picks(NATIVE, ["--db", "blas", "--gpu", "mi300x", bench(96, 64, 64)], {
    cwd: report.cwd,
  });
  assert.deepEqual(report.problems[1], {
    ...answer,
    calls: 1,
    flops: 786432,
    time_us,
    time_percent,
    time_source: "estimate",
    flops_percent: 0.7752,
    grade: "nearest",
  });
});

test("profile items bring their call counts", () => {
  const log = [
    "- { function: matmul, M: 64, N: 32, K: 16, lda: 64, ldb: 16, ldc: 64, ldd: 64, alpha: 1, beta: 0, transA: N, transB: N, batch_count: 1, a_type: f16_r, b_type: f16_r, c_type: f16_r, d_type: f16_r, compute_type: c_f32_r, call_count: 12 }",
    "- { rocblas_function: \"rocblas_sgemm\", transA: 'T', transB: 'N', M: 8, N: 4, K: 2, alpha: 1, lda: 2, ldb: 2, beta: 0, ldc: 8, call_count: 7 }",
    '- { rocblas_function: "rocblas_saxpy", N: 4, incx: 1, incy: 1, call_count: 9 }',
  ].join("\n");
  const report = audit({ log });
  assert.deepEqual(weights(report), {
    "gemm f16 m=64 n=32 k=16": 12,
    "gemm f32 m=8 n=4 k=2 transA=true": 7,
  });
  assert.equal(report.skipped, 1);
});

test("MIOpenDriver's mask gives the directions, and what is skipped is counted with examples", () => {
  const conv =
    "./bin/MIOpenDriver convfp16 -n 2 -c 8 -H 9 -W 7 -k 4 -y 1 -x 1 -p 0 -q 0 -u 1 -v 1 -l 1 -j 1 -m conv -g 1 -t 1";
  const log = [
    `MIOpen(HIP): Command [LogCmdConvolution] ${conv} -F 0`,
    `MIOpen(HIP): Command [LogCmdConvolution] ${conv} -F 4`,
    `MIOpen(HIP): Command [LogCmdFindConvolution] ${conv} -F 1`,
    "./rocblas-bench -f axpy -r f32_r -n 100",
    bench("many", 1, 1),
  ].join("\n");
  const report = audit({ log }, "--db gfx942.inc --gpu mi300x");
  assert.deepEqual(
    report.problems.map(({ problem, calls }) => [problem.match(/bwd|wrw/)?.[0], calls]),
    [
      ["wrw", 2],
      [undefined, 1],
      ["bwd", 1],
    ],
  );
  assert.equal(report.skipped, 3);
  assert.deepEqual(
    report.skipped_examples.map(({ line }) => line),
    [3, 4, 5],
  );
  assert.match(report.skipped_examples[2].reason, /many/);
});

test("the device comes from the file that names one", () => {
  const log = [
    "# arch\tnumCUs\tnumChiplets\ttestVector\tperfConfig\tTFlops",
    `amdgcn-amd-amdhsa:gfx942:sramecc+:xnack-\t304\t${configs(1024, 1024, 1024)}\t${LARGE}`,
    `gfx90a\t104\t1\t${configs(1024, 1024, 1024)}\tN/A\t0`,
  ].join("\n");
  const report = audit({ log }, "--db gfx942.inc");
  assert.deepEqual(
    report.problems.map(({ arch, cus, grade }) => [arch, cus, grade]),
    [
      ["gfx942", 304, "exact"],
      ["gfx90a", 104, "borrowed"],
    ],
  );
  assert.equal(
    audit({ log }, "--db gfx942.inc --arch gfx950 --override-device").problems.length,
    1,
  );
  const nameless = run(NATIVE, ["audit", "--db", "blas", "-"], {
    cwd: report.cwd,
    input: bench(1, 1, 1),
  });
  assert.match(nameless.stderr, /does not say which GPU/);
});

test("tables for another CU count, and a count off by two, are explained once", () => {
  const log = [1, 2, 3].map((m) => bench(m, 64, 64)).join("\n");
  const { warnings } = audit({ log }, "--db scoped.yaml --gpu mi300a");
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /3 calls: all that could are for another CU count \(80 CUs\).* 228/);
  const doubled = audit({ log }, "--db rdna.yaml --arch gfx1100 --cus 48").warnings;
  assert.equal(
    doubled.filter((text) => /factor of two.*workgroup processors.*--cus 96/.test(text)).length,
    1,
  );
});

const tunable = (validators) =>
  `${Object.entries(validators)
    .map(([key, value]) => `Validator,${key},${value}\n`)
    .join("")}GemmTunableOp_Half_NN,nn_512_256_128,Default,0.1\n`;

test("each difference between TunableOp files' validators is listed", () => {
  const shared = { PT_VERSION: "2.5.0", GCN_ARCH_NAME: "gfx942:sramecc+:xnack-" };
  const report = audit(
    {
      "a.csv": tunable({ ...shared, ROCM_VERSION: "6.2", ROCBLAS_VERSION: "4.2" }),
      "b.csv": tunable({ ...shared, ROCM_VERSION: "6.3" }),
    },
    "--db blas",
  );
  assert.deepEqual(
    report.warnings.map((text) => text.split(". Py")[0]),
    [
      "The validator ROCM_VERSION is 6.2 in a.csv, but 6.3 in b.csv",
      "The validator ROCBLAS_VERSION is 4.2 in a.csv, but absent in b.csv",
    ],
  );
  assert.equal(report.shares.exact.calls, 2);
});

test("a problem cache is read on one line or many, and its null placeholders are told", () => {
  const entry = (m, solution) => [
    { name: "gpu::mlir_op", problem: `gfx942\t304\t${configs(m, 8, 8)}` },
    solution,
  ];
  const cache = [
    entry(1, SMALL),
    entry(2, null),
    [{ name: "gpu::gemm", problem: { lens: [1] } }, 3],
  ];
  for (const text of [JSON.stringify(cache), JSON.stringify(cache, null, 4)]) {
    const report = audit({ "cache.json": text }, "--db gfx942.inc");
    assert.deepEqual([report.calls, report.skipped], [2, 1]);
    assert.match(report.warnings.join(), /1 null placeholder/);
  }
});

test("a spreadsheet's table gives one result, however it was saved", () => {
  const expected = { "gemm f16 m=1024 n=8 k=64": 3, "gemm f16 m=5 n=6 k=7 g=2": 1200 };
  for (const text of [
    "type,m,n,k,batch,calls\nf16,1024,8,64,1,3\nf16,5,6,7,2,1200\n",
    '\ufeffShapes of "my model";;\r\n\r\nLayer;M;N;K;Batch;Count;Time;Type\r\n"up; down";1024;8;64;1;3;0,5;FP16\r\n;;;;;;;\r\nout; 5 ;6;7;2;1200,0;1,25;FP16\r\n',
    ",type,m,n,k,batch,Calls (total)\n,f16,1024,8,64,1,3\n,f16,5,6,7,2,1200\n,Total,,,,,1203\n",
    "TYPE\tM\tN\tK\tBATCH\tCALLS\rf16\t1024\t8\t64\t\t3\rf16\t5\t6\t7\t2\t1200",
  ]) {
    const report = audit({ "shapes.csv": text });
    assert.deepEqual([weights(report), report.skipped], [expected, 0]);
  }
});

test("untuned problems are written in each library's dialect, and read back as themselves", () => {
  const log = [
    bench(512, 256, 128),
    bench(96, 64, 64, "--bias_vector --bias_type f32_r --activation_type relu"),
    configs(1024, 1024, 1024),
    configs(5, 6, 7),
  ].join("\n");
  const options = "--db blas --db gfx942.inc --gpu mi300x";
  const report = audit({ log }, `${options} --untuned-to untuned.txt`);
  const untuned = readFileSync(join(report.cwd, "untuned.txt"), "utf8");
  assert.match(untuned, /^hipblaslt-bench --api_method c -m 96 .*\n-t f16 .* -m 5 -n 6 -k 7\n$/);
  const withoutShares = (problems) =>
    problems.map((each) => ({ ...each, flops_percent: 0, time_percent: 0 }));
  assert.deepEqual(
    withoutShares(audit({ untuned }, options).problems),
    withoutShares(report.problems.filter(({ match }) => match !== "exact")),
  );
  assert.match(report.next_steps[0], /hipBLASLt.*tunedb tune untuned.txt -o tuned/);
  assert.match(report.next_steps[1], /rocMLIR.*tunedb-worker --problems untuned.txt/);
});

test("a log is never overwritten, and one with no record says how to make one", () => {
  const cwd = scratch({ ...SOURCES, log: "nothing here\n" });
  const audited = (...more) =>
    run(NATIVE, ["audit", "--db", "blas", "--gpu", "mi300x", "log", ...more], { cwd });
  assert.match(audited().stderr, /log: no problem is in this log. HIPBLASLT_LOG_MASK/);
  assert.equal(audited("--untuned-to", "./log").status, 2);
  assert.equal(readFileSync(join(cwd, "log"), "utf8"), "nothing here\n");
});
