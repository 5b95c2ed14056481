// Audits by time: estimates, traces, models, and the comparison of two runs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { table } from "../support/logic.js";
import { audit, runAudit, weights } from "../support/logs.js";
import { corpus, NATIVE, needsCorpus, run, scratch } from "../support/programs.js";
import { LLAMA, linear, tensor, trace } from "../support/traces.js";
import { DEBIAN_LIBRARIES, needsDebian } from "../support/wheel.js";

const BOTH = "--db blas --db gfx942.inc";
const near = (actual, expected) =>
  assert.ok(Math.abs(actual / expected - 1) < 1e-3, `${actual} is not ${expected}`);

test("with no time in the log, that of the picked tile is estimated", () => {
  const files = {
    "tiles.yaml": table({ solutions: [{ MacroTile0: 64, MacroTile1: 32, DepthU: 16 }] }),
  };
  const [problem] = audit(
    { log: "3 gemm f16 m=6400 n=320 k=1000" },
    "--db tiles.yaml --gpu mi300x",
    { files },
  ).problems;
  // 1,000 tiles take 4 rounds on 304 CUs, over a K of 1,008, and their edges bound each step.
  near(problem.time_us, 3 * (5 + (4 * 1008 * 304 * (64 + 32) * 2) / (2 * 5.3e6)));
  assert.deepEqual([problem.time_source, problem.time_percent], ["estimate", 100]);
});

test("the text ranks by time and starts with the answer, and the JSON keeps its order", () => {
  const log = "m,n,k,type,us\n512,256,128,f16,10\n4000,4000,4000,f16,20\n1,2,3,f16,70\n";
  const lines = runAudit({ "my log": log }, "--db blas --gpu mi300x").stdout.split("\n");
  assert.deepEqual(lines.slice(0, 4), [
    "3 calls of 3 problems on gfx942 (MI300X, 304 CUs): 10.0% of their measured time is tuned.",
    " 70.0%  gemm f16 m=1 n=2 k=3 has the kernel of m=128 n=64 k=64",
    " 20.0%  gemm f16 m=4000 n=4000 k=4000 has the kernel of m=4096 n=4096 k=4096",
    "Next: tunedb audit --db blas --gpu mi300x --untuned-to untuned.txt 'my log'",
  ]);
  const times = (options) =>
    audit({ log }, `--db blas --gpu mi300x${options}`).problems.map(({ time_us }) => time_us);
  assert.deepEqual(
    [times(""), times(" --by time")],
    [
      [20, 10, 70],
      [70, 20, 10],
    ],
  );
});

test("the first tenth of an MI250's workload holds 83% of what tuning saved", {
  skip: needsCorpus.skip || needsDebian.skip,
}, (context) => {
  const rowsOf = (name) =>
    readFileSync(corpus(`measurements/emugemm/gfx90a-workload_${name}.csv`), "utf8")
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(","));
  const calls = new Map(
    rowsOf("counts").map((cells) => [cells.slice(0, 7).join(), Number(cells[7])]),
  );
  const shapes = new Map();
  for (const cells of rowsOf("gain")) {
    const [, m, n, k, type, a, b] = cells;
    const problem = `gemm ${type} m=${n} n=${m} k=${k}${b === "T" ? " transA=true" : ""}${a === "T" ? " transB=true" : ""}`;
    const count = calls.get(cells.slice(0, 7).join());
    const known = shapes.get(problem) ?? { calls: 0, saved: 0 };
    shapes.set(problem, {
      calls: known.calls + count,
      saved: known.saved + count * Math.max(0, cells[10] - cells[9]),
    });
  }
  const log = [...shapes]
    .map(([problem, { calls }]) => `${String(calls).padStart(7)} ${problem} out=f32`)
    .join("\n");
  const { problems } = audit(
    { log },
    `--db ${DEBIAN_LIBRARIES}/rocblas --gpu mi250 --by time --brief`,
  );
  const saved = problems.map(
    ({ problem }) =>
      shapes.get(problem.replace(" out=f32", "").replace("gemm f32", "gemm fp32")).saved,
  );
  const sum = (values) => values.reduce((total, value) => total + value);
  const share = sum(saved.slice(0, Math.round(saved.length / 10))) / sum(saved);
  context.diagnostic(
    `the first tenth of ${saved.length} problems holds ${(100 * share).toFixed(1)}%`,
  );
  assert.ok(share >= 0.83);
});

test("rocBLAS's fallback kernels have a grade of their own", needsDebian, () => {
  const { problems } = audit(
    { log: "gemm f32 m=512 n=77 k=64" },
    `--db ${DEBIAN_LIBRARIES}/rocblas --arch gfx1010 --cus 40`,
  );
  assert.deepEqual([problems[0].grade, problems[0].route], ["fallback", "fallback"]);
});

test(
  "a line that falls to the installed library is a what-if unless it is that one's",
  needsDebian,
  () => {
    const env = {
      TUNEDB_SYSROOT: undefined,
      HIPBLASLT_TENSILE_LIBPATH: `${DEBIAN_LIBRARIES}/hipblaslt/library`,
    };
    const whatIf = (log) => audit({ log }, "--gpu 8060s", { env }).what_if;
    assert.match(
      whatIf("-t f16 -transA false -transB false -g 1 -m 8 -n 8 -k 8"),
      /of rocMLIR was put to hipBLASLt/,
    );
    assert.equal(whatIf("GemmTunableOp_Half_NN,nn_8_8_8"), null);
  },
);

test("a trace gives each operator's problem, with transposes from the strides", () => {
  const fp8 = (sizes, strides) => tensor(sizes, strides, "c10::Float8_e4m3fnuz");
  const scale = (sizes) => tensor(sizes, undefined, "float");
  const image = tensor([2, 8, 9, 9]);
  const filter = tensor([4, 8, 3, 3]);
  const settings = (isTransposed) => ["[2, 2]", "[1, 1]", "[1, 1]", isTransposed, "[0, 0]", "1"];
  for (const [name, inputs, ...expected] of [
    ["mm", [tensor([5, 7]), tensor([7, 9])], "gemm f16 m=9 n=5 k=7"],
    [
      "mm",
      [tensor([5, 7], [1, 5]), tensor([7, 9], [1, 8])],
      "gemm f16 m=9 n=5 k=7 transA=true transB=true lda=8",
    ],
    ["mm", [tensor([5, 7], [14, 2]), tensor([7, 9])], "gemm f16 m=9 n=5 k=7"],
    [
      "addmm",
      [tensor([9]), tensor([5, 7]), tensor([7, 9], [1, 7]), "1", "1"],
      "gemm f16 m=9 n=5 k=7 transA=true bias=f16",
    ],
    [
      "addmm",
      [tensor([5, 9]), tensor([5, 7]), tensor([7, 9]), "1", "1"],
      "gemm f16 m=9 n=5 k=7 beta=1",
    ],
    [
      "bmm",
      [tensor([3, 5, 7]), tensor([3, 7, 9], [63, 1, 7])],
      "gemm f16 m=9 n=5 k=7 g=3 transA=true",
    ],
    [
      "baddbmm",
      [tensor([3, 5, 9]), tensor([3, 5, 7]), tensor([3, 7, 9]), "0", "0.5"],
      "gemm f16 m=9 n=5 k=7 g=3",
    ],
    [
      "_scaled_mm",
      [
        fp8([16, 32]),
        fp8([32, 48], [1, 32]),
        scale([16, 1]),
        scale([1, 48]),
        "",
        "",
        "15",
        "False",
      ],
      "gemm fp8 m=48 n=16 k=32 transA=true out=bf16 scaleA=vector scaleB=vector",
    ],
    [
      "convolution",
      [image, filter, "", ...settings("False")],
      "conv f16 n=2 c=8 h=9 w=9 k=4 y=3 x=3 pad_h=1 pad_w=1 stride_h=2 stride_w=2",
    ],
    [
      "convolution",
      [tensor([2, 4, 5, 5]), filter, "", ...settings("True")],
      "conv f16 n=2 c=8 h=9 w=9 k=4 y=3 x=3 pad_h=1 pad_w=1 stride_h=2 stride_w=2 direction=bwd",
    ],
    [
      "convolution_backward",
      [tensor([2, 4, 5, 5]), image, filter, "[0]", ...settings("False"), "[False, True, False]"],
      "conv f16 n=2 c=8 h=9 w=9 k=4 y=3 x=3 pad_h=1 pad_w=1 stride_h=2 stride_w=2 direction=wrw",
    ],
  ]) {
    const report = audit({ trace: trace([[`aten::${name}`, inputs, ["kernel", 1]]]) }, BOTH);
    assert.deepEqual(Object.keys(weights(report)), expected, name);
  }
});

test("a trace gives the device, each problem's time and kernel, and their share of the GPU", () => {
  const text = trace([
    linear(5, 9, 7, 10),
    linear(5, 9, 7, 20),
    ["aten::relu", [tensor([5])], ["elementwise", 70]],
  ]);
  for (const contents of [text, gzipSync(text), JSON.stringify(JSON.parse(text))]) {
    const { problems, gpu_time_percent } = audit({ contents }, BOTH);
    assert.deepEqual(
      problems.map(({ cus, calls, time_us, time_source, ran, ran_pick }) => [
        cus,
        calls,
        time_us,
        time_source,
        ran,
        ran_pick,
      ]),
      [[304, 2, 30, "measured", "Cijk_Alik_Bljk_UserArgs_MT64x32x16_SN", false]],
    );
    assert.equal(gpu_time_percent, 30);
  }
  const radeon = trace([linear(5, 9, 7, 10)], { name: "AMD Radeon RX 7900 XTX", numSms: 48 });
  assert.equal(audit({ radeon }, BOTH).problems[0].cus, 96);
  assert.match(audit({ cut: text.slice(0, -100) }, BOTH).warnings.join(), /cut short/);
  assert.match(
    runAudit({ broken: text.replace('"ph"', "ph") }, BOTH).stderr,
    /broken: this is not valid JSON/,
  );
});

test("kernels with no shapes say how to get some, and time a log's problems by name", () => {
  const graph = trace([["aten::copy_", [], ["k0", 30], ["k1", 60]]]);
  assert.match(runAudit({ graph }, BOTH).stderr, /no shapes.*record_shapes=True/);
  const rocprof =
    '"Kind","Kernel_Name","Start_Timestamp","End_Timestamp"\n"KERNEL_DISPATCH","k0.kd",1000,31000\n"KERNEL_DISPATCH","f<a, b>",0,60000\n';
  for (const kernels of [graph, rocprof]) {
    const report = audit(
      { kernels, log: "2 gemm f16 m=96 n=64 k=64\ngemm f16 m=512 n=256 k=128" },
      "--db blas --gpu mi300x",
    );
    assert.deepEqual(
      report.problems.map(({ time_source }) => time_source),
      ["estimate", "kernel"],
    );
    assert.deepEqual([report.problems[1].time_us, report.gpu_time_us], [30, 90]);
  }
});

test("in real traces, each GEMM's transposes are those of the kernel that ran", needsCorpus, () => {
  for (const [name, calls] of [
    ["bert", 26],
    ["qwen", 169],
    ["resnet", 9],
  ]) {
    const report = audit({}, `--db blas --brief ${corpus(`traces/mi300x-${name}.json.gz`)}`);
    assert.equal(report.calls, calls);
    for (const { problem, ran } of report.problems) {
      assert.ok(
        ran.startsWith(
          `Cijk_A${/transA/.test(problem) ? "lik" : "ilk"}_B${/transB/.test(problem) ? "jlk" : "ljk"}`,
        ),
        problem,
      );
    }
  }
});

const layersOf = (config, options = "--tp 4 --tokens 32") =>
  weights(
    audit({}, `--db blas --gpu mi300x --model model ${options}`, {
      files: { "model/config.json": JSON.stringify(config) },
    }),
  );

test("a model's config gives the layers of one rank", () => {
  assert.deepEqual(layersOf(LLAMA), {
    "gemm f16 m=384 n=32 k=1024 transA=true": 10,
    "gemm f16 m=1024 n=32 k=256 transA=true": 10,
    "gemm f16 m=1408 n=32 k=1024 transA=true": 10,
    "gemm f16 m=1024 n=32 k=704 transA=true": 10,
    "gemm f16 m=256 n=32 k=1024 transA=true": 1,
  });
  assert.equal(
    layersOf({ ...LLAMA, architectures: ["Qwen2ForCausalLM"] })[
      "gemm f16 m=384 n=32 k=1024 transA=true bias=f16"
    ],
    10,
  );
  const mixtral = {
    ...LLAMA,
    architectures: ["MixtralForCausalLM"],
    num_local_experts: 8,
    num_experts_per_tok: 2,
  };
  assert.equal(layersOf(mixtral)["moe f16 tokens=32 experts=8 inter=704 hidden=1024 topk=2"], 10);
});

test("DeepSeek's latent attention, experts and block scales are there", () => {
  const layers = layersOf(
    {
      architectures: ["DeepseekV3ForCausalLM"],
      hidden_size: 7168,
      intermediate_size: 18432,
      num_attention_heads: 128,
      num_hidden_layers: 61,
      vocab_size: 129280,
      torch_dtype: "bfloat16",
      q_lora_rank: 1536,
      kv_lora_rank: 512,
      qk_rope_head_dim: 64,
      qk_nope_head_dim: 128,
      v_head_dim: 128,
      first_k_dense_replace: 3,
      n_routed_experts: 256,
      n_shared_experts: 1,
      num_experts_per_tok: 8,
      moe_intermediate_size: 2048,
      quantization_config: { quant_method: "fp8", weight_block_size: [128, 128] },
    },
    "--tp 8 --tokens 72",
  );
  const calls = (pattern) =>
    Object.entries(layers)
      .filter(([problem]) => pattern.test(problem))
      .map(([, count]) => count);
  assert.deepEqual(
    [
      /fp8 m=2112 n=72 k=7168 .*scaleA=block/,
      /m=3072 n=72 k=1536/,
      /m=4608 n=72 k=7168/,
      /m=512 n=72 k=7168/,
      /bf16 m=256 /,
      /^moe fp8 tokens=72 experts=256 inter=256 .*per_1x128/,
    ].map(calls),
    [[61], [61], [3], [58], [58], [58]],
  );
});

test("a model that cannot be laid out gets a clear message", () => {
  for (const [config, options, message] of [
    [
      { ...LLAMA, architectures: ["GPT2LMHeadModel"] },
      "--model c",
      /GPT2LMHeadModel are not known.*Llama/,
    ],
    [LLAMA, "--model c --tp 3", /16 attention heads cannot be split over --tp 3/],
    [{ ...LLAMA, hidden_size: undefined }, "--model c", /needs hidden_size/],
    [{ ...LLAMA, quantization_config: { quant_method: "novel" } }, "--model c", /novel.*not known/],
    [LLAMA, "--model c --tokens 1,,2", /--tokens takes/],
    [LLAMA, "c", /Give it with --model/],
  ]) {
    assert.match(
      runAudit({}, `--db blas --gpu mi300x ${options}`, { files: { c: JSON.stringify(config) } })
        .stderr,
      message,
    );
  }
});

function compare(before, after, ...options) {
  return run(NATIVE, ["compare", "before", "after", ...options], {
    cwd: scratch({ before, after }),
  });
}

test("compare tells what became of each problem and of all, whatever the count of steps", () => {
  const before = trace([
    linear(5, 9, 7, 30),
    linear(5, 9, 7, 30),
    linear(1, 2, 3, 40),
    linear(4, 4, 4, 7),
  ]);
  const after = trace([
    linear(5, 9, 7, 10, "Cijk_Alik_Bljk_UserArgs_MT16x16x64_SN"),
    linear(1, 2, 3, 50),
  ]);
  const change = JSON.parse(compare(before, after, "--json").stdout);
  assert.deepEqual(
    [change.before.time_us, change.after.time_us, change.before.unmatched_us],
    [100, 70, 7],
  );
  assert.deepEqual(
    change.problems.map(({ saved_us, kernel_changed, after }) => [
      saved_us,
      kernel_changed,
      after?.call_us,
    ]),
    [
      [40, true, 10],
      [-10, false, 50],
      [0, false, undefined],
    ],
  );
  assert.match(
    compare(before, after).stdout,
    /100 us before and 70.0 us after:\s+30.0%\s+less time[\s\S]*-66.7% +MT64x32x16 to MT16x16x64/,
  );
});

test("compare takes timed logs and bare kernels, and refuses a log with no times", () => {
  const results = (time) => `GemmTunableOp_Half_NN,nn_9_9_9,Default,${time}\n`;
  assert.equal(JSON.parse(compare(results(0.5), results(0.25), "--json").stdout).speedup, 2);
  const graph = (time) => trace([["aten::copy_", [], ["k", time]]]);
  const { by, speedup } = JSON.parse(compare(graph(9), graph(3), "--json").stdout);
  assert.deepEqual([by, speedup], ["kernel", 3]);
  assert.match(compare(results(1), "gemm f16 m=1 n=2 k=3").stderr, /after: this has no times/);
});
