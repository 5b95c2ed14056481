// Logs and tables as programs and people really write them: each is read rightly, or said not to be.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { audit, LOGGED, runAudit, SOURCES, weights } from "../support/logs.js";
import { corpus, NATIVE, needsCorpus, picks, run, scratch } from "../support/programs.js";
import { SMALL } from "../support/tables.js";

const BOTH = "--db blas --db gfx942.inc --gpu mi300x";
const problemsOf = (log, options = BOTH) => Object.keys(weights(audit({ log }, options)));
const TYPED = "hipblaslt-bench -m 8 -n 9 -k 10 --transA T --transB N -r bf16_r";
const TYPED_PROBLEM = "gemm bf16 m=8 n=9 k=10 transA=true";

test("each of the libraries' logs is read with all that changes its problem", () => {
  const read = Object.fromEntries(
    Object.entries(LOGGED).map(([name, line]) => [name, problemsOf(line).join()]),
  );
  assert.deepEqual(read, {
    hipblaslt:
      "gemm bf16 m=320 n=75 k=1280 g=12 transA=true compute=f32_bf16 bias=f32 activation=gelu scaleA=scalar scaleB=scalar scaleD=true beta=1",
    rocblas: "gemm f16 m=130 n=75 k=48 g=24 transB=true out=f32 beta=1 flags=4",
    typed: "gemm f64 m=130 n=75 k=48 transA=true",
    profile: "gemm bf16 m=320 n=75 k=1280 transA=true bias=f32 activation=relu",
    rocblasTrace:
      "gemm f32c m=130 n=75 k=48 g=24 transA=true conjA=true beta=1 atomics_not_allowed=true beta_value=other",
    hipblasltTrace: "gemm bf16 m=320 n=75 k=1280 g=12 transA=true out=f32 bias=f32 activation=gelu",
    miopen:
      "conv bf16 n=12 c=64 h=56 w=40 k=128 y=3 x=3 g=16 pad_h=1 pad_w=1 stride_h=2 stride_w=2 fil_layout=GN01C in_layout=N01GC out_layout=N01GC direction=wrw",
  });
});

test("options that change the problem do so", () => {
  const conv = "MIOpenDriver conv -n 1 -c 4 -H 9 -W 8 -k 4 -y 3 -x 5 -F 1";
  for (const [line, pattern] of [
    ["rocblas-bench -f gemm -r s -m 1 -n 2 -k 3 --math_mode 1", /compute=xf32/],
    [`${TYPED} --compute_input_typeA f8_r --compute_input_typeB bf8_r`, /compute=f32_fp8_bf8/],
    [`${TYPED} --compute_input_typeA bf16_r --compute_input_typeB bf16_r`, /transA=true$/],
    ["rocblas-bench -f gemm -r s -m 1 -n 2 -k 3 --beta -1.0", /beta=1 beta_value=minus_one/],
    [`${TYPED} --scaleA 1001 --scaleB 6`, /scaleA=block scaleB=block/],
    [`${TYPED} -m 16 -n 9 -k 10`, /m=8 .*grouped=true/],
    [`${conv} -z same`, /pad_h=1 pad_w=2$/],
    [`${conv} -z same -u 2 -v 2`, /pad_h=1 pad_w=1 stride/],
    [`${conv} -p 1 -q 1 --pad_mode valid`, /x=5$/],
  ]) {
    assert.match(problemsOf(line).join(), pattern, line);
  }
});

test("what is not known or was assumed is said once", () => {
  const line = "hipblaslt-bench -m 8 -n 9 -k 10 --transA T --novel 3 --wgm 4 --iters 5";
  const { notes, calls } = audit({
    log: `${line}\n${line.replace("-m 8", "-m 7")}\n`,
    "a.csv": "m,n,k,type,colour\n1,2,3,f16,red\n",
  });
  assert.equal(calls, 3);
  for (const pattern of [
    /--novel is not known/,
    /--wgm .* not applied/,
    /no transB.* N/,
    /no a_type.* f16/,
    /'colour'/,
    /taken as NN/,
    /row-major/,
  ]) {
    assert.equal(notes.filter((note) => pattern.test(note)).length, 1, `${pattern} in ${notes}`);
  }
  assert.ok(!notes.some((note) => /iters|transA,/.test(note)));
  assert.deepEqual(audit({ log: `${Object.values(LOGGED).join("\n")}\n` }, BOTH).notes, []);
});

test("a record is found inside quoting and wrappers, and across lines", () => {
  const words = TYPED.split(" ");
  for (const [name, wrapped] of Object.entries({
    docker: JSON.stringify({ log: `\x1b[1m${TYPED}\x1b[0m\n`, stream: "stderr" }),
    markdown: `1. Run \`${TYPED}\` twice`,
    cell: `| ${TYPED} | 12 us |`,
    spreadsheet: `"${TYPED}",12.5`,
    shell: `$ ./${TYPED} 2>&1 | tee out.txt`,
    numbered: `    17\t${TYPED}`,
    continued: `${words.slice(0, 3).join(" ")} \\\n  ${words.slice(3, 8).join(" ")} \\\r\n  ${words.slice(8).join(" ")}`,
    wrapped: `${words.slice(0, 7).join(" ")}\n${words.slice(7).join(" ")}`,
    folded: TYPED.replace(/.{23}/g, "$&\n"),
  })) {
    const report = audit({ log: `${wrapped}\n` });
    assert.deepEqual([weights(report), report.skipped], [{ [TYPED_PROBLEM]: 1 }, 0], name);
    const cwd = scratch({ ...SOURCES, log: `${wrapped}\nINFO done\n` });
    const answers = picks(NATIVE, ["--db=blas", "--gpu=mi300x", "--problems=log"], { cwd });
    assert.deepEqual(
      answers.map(({ problem }) => problem),
      [TYPED_PROBLEM],
      name,
    );
  }
  assert.equal(audit({ log: [1, 2, 3].map((number) => `${number} ${TYPED}\n`).join("") }).calls, 3);
  assert.equal(
    audit({ log: [1, 2, 3].map((count) => `      ${count} ${TYPED}\n`).join("") }).calls,
    6,
  );
});

const INTRUSIONS = [
  "INFO 12-27 10:00:01 engine.py:7] step 5, 3 running\n",
  "Loading: 45%|###| 9/20 [00:01<00:02]\r",
  "done\n",
  " warning: low memory ",
];

/** The line cut, wrapped and broken into at each byte. */
function damage(line) {
  return Array.from({ length: line.length - 1 }, (_, each) => [
    line.slice(0, each + 1),
    line.slice(each + 1),
  ]).flatMap(([head, tail]) => [
    head,
    `${head}${LOGGED.typed}`,
    `${head}\n${tail}`,
    `${head.trimEnd()}\n${tail.trimStart()}`,
    ...INTRUSIONS.map((text) => `${head}${text}${tail}`),
  ]);
}

function inventedFrom(line) {
  const whole = new Set(problemsOf(`${line}\n${LOGGED.typed}\n`));
  return problemsOf(`${damage(line).join("\n\n")}\n`, `${BOTH} --brief`).filter(
    (problem) => !whole.has(problem),
  );
}

for (const [name, line] of Object.entries(LOGGED)) {
  test(`no damage to a record of ${name} invents a problem`, () => {
    assert.deepEqual(inventedFrom(line), []);
  });
}

test("nor does any to the real libraries' logs", needsCorpus, () => {
  const logs = readdirSync(corpus("installed")).filter((name) => name.endsWith(".log"));
  const lines = logs.flatMap((name) =>
    readFileSync(corpus(`installed/${name}`), "utf8").split("\n"),
  );
  const records = [...new Set(lines)].filter((line) => /gemm|-bench|^- |\[Trace\]/.test(line));
  assert.ok(records.length > 20);
  // Cut just before its last flag, this line of rocBLAS's is another whole line.
  const undecidable = "gemm f32 m=256 n=77 k=512 transA=true beta=1";
  assert.deepEqual([...new Set(records.flatMap(inventedFrom))], [undecidable]);
});

test("a damaged record is counted as skipped, and not as other output", () => {
  const { hipblaslt, rocblas, miopen } = LOGGED;
  for (const line of [
    hipblaslt.slice(0, 50),
    hipblaslt.slice(0, hipblaslt.indexOf(" --algo_method")),
    hipblaslt.slice(20),
    hipblaslt.replace("--lda", "INFO started\n--lda"),
    rocblas.slice(0, rocblas.indexOf(" --alpha")),
    miopen.slice(0, -10),
    "x".repeat(2 ** 21),
  ]) {
    const report = audit({ log: `${line}\n${TYPED}\n` }, BOTH);
    assert.deepEqual(
      [report.calls, report.skipped, report.other_lines],
      [1, 1, 0],
      line.slice(0, 200),
    );
  }
});

test("calls that one file has in two forms are said to count twice", () => {
  const traced = "rocblas_dgemm,T,N,130,75,48,1,0x10,48,0x20,48,0,0x30,130,atomics_allowed";
  assert.match(audit({ log: `${traced}\n${LOGGED.typed}\n` }).warnings.join(), /counts them twice/);
  assert.deepEqual(audit({ traced, logged: `${LOGGED.typed}\n${LOGGED.typed}\n` }).warnings, []);
});

test("a compressed file that cannot be read is called that", () => {
  const log = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 1, 2]);
  assert.match(runAudit({ log }, BOTH).stderr, /log.*compressed with zstd/);
});

test("a table's columns and types go by their usual names", () => {
  for (const [text, problem, options = ""] of [
    ["M,N,K,dtype,opA,opB\n8,9,10,torch.bfloat16,T,N", TYPED_PROBLEM],
    ["m;n;k;Data Type;Layout\n8;9;10;bf16;tn", TYPED_PROBLEM],
    ["m,n,k,type\n8,9,10,bf16", TYPED_PROBLEM, " --trans TN"],
    ["m,n,k,type\n9,8,10,bf16", TYPED_PROBLEM, " --trans NT --order row"],
    [
      "B,M,N,K,dtype,outdtype\n16,1,2,3,torch.float16,torch.float32",
      "gemm f16 m=1 n=2 k=3 g=16 out=f32",
    ],
    ["m,n,k,a_type,d_type\n1,2,3,f8_r,bf16_r", "gemm fp8 m=1 n=2 k=3 out=bf16"],
    ["layer,m,n,k,type\n#1,1,2,3,f16\n#old,4,5,6,f16", "gemm f16 m=1 n=2 k=3"],
  ]) {
    assert.deepEqual(problemsOf(text, `--db blas --gpu mi300x${options}`), [problem], text);
  }
});

const HEADER =
  "transA,transB,batch_count,m,n,k,a_type,b_type,c_type,d_type,compute_type,bias_vector,bias_type,hipblaslt-Gflops,us";
const ROW = "    T,N,1,8,9,10,bf16_r,bf16_r,bf16_r,bf16_r,f32_r,1,f32_r,100";

test("hipblaslt-bench's output is one call for each problem, at its first solution's time", () => {
  const log = `Device ID 0 : AMD Instinct MI308X gfx942:sramecc+\n[0]:${HEADER}\n${ROW},50\n    --Solution index: 7\n[1]:${HEADER}\n${ROW},40\nWinner: \n[1]:${HEADER}\n${ROW},40\n[0]:${HEADER}\n${ROW}`;
  const { problems, skipped } = audit({ log }, "--db blas");
  assert.deepEqual(
    problems.map(({ problem, calls, time_us, cus, tuned_by_file }) => [
      problem,
      calls,
      time_us,
      cus,
      tuned_by_file,
    ]),
    [[`${TYPED_PROBLEM} bias=f32`, 1, 50, 80, undefined]],
  );
  assert.equal(skipped, 1);
});

test("a file's own device, winners and times count", () => {
  const summary = (log, options) =>
    audit({ log }, options).problems.map(({ arch, cus, grade, time_us, time_source }) => [
      arch,
      cus,
      grade === "exact",
      time_source === "measured" && time_us,
    ]);
  const override = `Git Version: \n${HEADER},solution_index,gcnArchName,CUs\n${ROW},50,7,gfx1201,32\n`;
  assert.deepEqual(summary(override, "--db blas"), [["gfx1201", 64, true, 50]]);
  assert.deepEqual(
    summary("gfx,cu_num,m,n,k,type,calls,Time (ms)\ngfx950,256,1,2,3,f16,4,0.5", "--db blas"),
    [["gfx950", 256, false, 2000]],
  );
  const results =
    "GemmTunableOp_Half_NN,nn_9_9_9,Gemm_Rocblas_-5,0.25\nGemmTunableOp_Half_NN(nn_8_8_8) -> Default,0.5\nfinding fastest for GemmTunableOp_Half_NN(nn_7_7_7) out of 9 candidates";
  assert.deepEqual(
    summary(results).map((row) => row.slice(2)),
    [
      [true, 250],
      [false, 500],
      [false, false],
    ],
  );
  const entry = (m, solution) => [
    { problem: `gfx942\t304\t-t f16 -transA false -transB false -g 1 -m ${m} -n 8 -k 8` },
    solution,
  ];
  const cache = JSON.stringify([entry(2, SMALL), entry(1, null)]);
  assert.deepEqual(
    summary(cache, "--db gfx942.inc").map((row) => row[2]),
    [true, false],
  );
});

test("devices go by the names that programs print", () => {
  const cwd = scratch(SOURCES);
  const ask = (...options) =>
    run(NATIVE, ["pick", "--json", "--db=gfx942.inc", ...options, "gemm f16 m=1 n=2 k=3"], { cwd });
  for (const [options, expected] of [
    [["--gpu=Strix Halo"], ["gfx1151", 40]],
    [["--gpu=Ryzen AI Max+ 395"], ["gfx1151", 40]],
    [["--gpu=AMD RYZEN AI MAX 390 w/ Radeon 8050S"], ["gfx1151", 32]],
    [["--gpu=Aqua Vanjaram [Instinct MI300X]"], ["gfx942", 304]],
    [
      ["--gpu=AMD Instinct MI250X/MI250", "--cus=104"],
      ["gfx90a", 104],
    ],
    [
      ["--gpu=rx 7800 xt", "--arch=gfx1100"],
      ["gfx1100", 60],
    ],
  ]) {
    const { arch, cus } = JSON.parse(ask(...options).stdout);
    assert.deepEqual([arch, cus], expected, options.join());
  }
  assert.match(
    ask("--gpu=AMD Instinct MI250X/MI250").stderr,
    /MI250X, with 110.*MI250, with 104.*--cus/,
  );
});

test("a record that is put to another library is a what-if, and is skipped where none has its operation", () => {
  assert.equal(audit({ log: TYPED }).what_if, null);
  assert.match(audit({ log: LOGGED.typed }).what_if, /of rocBLAS was put to hipBLASLt/);
  assert.match(
    runAudit({ log: LOGGED.miopen }, "--db gfx942.inc --gpu mi300x").stdout.split("\n")[1],
    /what-if.*of MIOpen was put to rocMLIR/,
  );
  const report = audit({ log: LOGGED.miopen });
  assert.deepEqual(
    [report.problems, report.skipped, report.unserved.length, report.status],
    [[], 1, 1, 1],
  );
});

test("layers that a log announces as untuned are not hidden behind a tuned GEMM", () => {
  const log = [
    "(Worker pid=1) [aiter] shape is M:8, N:64, K:128, not found tuned config in /c/a8w8_tuned_gemm.csv, will use default config!",
    "WARNING Using default MoE config. Performance might be sub-optimal! Config file not found at /c/E=8,N=64,device_name=X.json",
    "WARNING Using default MoE config. Config file not found at /c/E=8,N=64_down.json, down_moe=False",
    "hipblaslt-bench -m 512 -n 256 -k 128",
  ].join("\n");
  const report = audit({ log });
  assert.deepEqual([report.announced_misses, report.skipped, report.other_lines], [2, 2, 1]);
  assert.match(runAudit({ log }, BOTH).stdout.split("\n")[1], /announces 2 untuned layers/);
});

test("no kernel has its reason, and no nearest size from a table that could not serve", () => {
  const report = audit({ log: "hipblaslt-bench -m 8 -n 8 -k 8 --scaleA 2 --scaleB 2" });
  assert.equal(report.problems[0].grade, "none");
  assert.doesNotMatch(report.problems[0].reason, /^Assumed|^$/);
  assert.equal(report.offenders[0].nearest, null);
});
