// Picks and coverage through hipBLASLt's whole hierarchy.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bothBuilds } from "../support/both-builds.js";
import { listLogic, table } from "../support/logic.js";
import { corpus, NATIVE, needsCorpus, picks, scratch, succeed } from "../support/programs.js";
import { SMALL, shard } from "../support/tables.js";

const SIZE = "m=64 n=64 k=64";
const trailOf = ({ trail }) => trail.map(({ text }) => text).join("\n");

/** Each table's solutions are named after its key. */
function open(tables) {
  const files = Object.entries(tables).map(([name, each]) => ({
    name: `${name}.yaml`,
    contents: typeof each === "string" ? each : table({ name, ...each }),
  }));
  const database = bothBuilds.open([{ name: "tree", files }]);
  const ask = (problem, { arch = "gfx942", cus, gpu, top, policy, ...libraryOptions } = {}) =>
    database.pick(problem.includes("bench") ? problem : `gemm ${problem}`, {
      arch: gpu ? undefined : arch,
      cus,
      gpu,
      top,
      policy,
      libraryOptions,
    });
  const listed = (...question) =>
    ask(...question)
      .candidates.map(({ config }) => config)
      .join(" ");
  return { database, ask, listed };
}

test("a device tries its own CU count, then the generic tables, and never another count", () => {
  const { ask, listed } = open({
    any: { kind: "Equality" },
    c228: { CUCount: 228 },
    c80: { CUCount: 80 },
  });
  assert.equal(listed(`f16 ${SIZE}`, { cus: 228, top: 5 }), "c2280 any0");
  const partition = ask(`f16 ${SIZE}`, { cus: 38 });
  assert.deepEqual([partition.pick, partition.match, partition.borrowed], ["any0", "exact", false]);
  assert.match(
    trailOf(partition),
    /for 228 or 80 CUs are passed over.*\nNo table was tuned for 38 CUs/,
  );
  const missing = ask("f16 m=65 n=64 k=64", { cus: 38 });
  assert.deepEqual([missing.match, missing.pick, missing.route], ["default", "any0", "untuned"]);
  assert.match(trailOf(missing), /gfx942_Equality_NN_HHS_UserArgs serves only its 1 size/);
  assert.match(trailOf(ask(`f16 ${SIZE}`)), /no CU count is given/);
  assert.match(trailOf(ask(`f16 ${SIZE}`, { arch: "gfx90a" })), /no tables for gfx90a/);
});

test("device ids count only on gfx950, where each falls back to 75a0", () => {
  const ids = (...list) => ({
    ArchitectureName: "gfx950",
    DeviceNames: list.map((id) => `Device ${id}`),
  });
  const { ask, listed } = open({
    base: { ...ids("75a0"), CUCount: 256 },
    wide: ids("75a3", "75b3"),
    own: ids("75a3"),
    unknown: ids("1234"),
    old: { DeviceNames: ["Device 75a3"] },
    last: { ArchitectureName: "fallback" },
  });
  assert.equal(listed(`f16 ${SIZE}`, { gpu: "mi355x", top: 9 }), "own0 wide0 base0 unknown0 last0");
  assert.equal(
    listed(`f16 ${SIZE}`, { arch: "gfx950", "chip-id": "0x75B3", top: 9 }),
    "wide0 unknown0 last0",
  );
  assert.equal(ask(`f16 ${SIZE}`, { gpu: "mi350x" }).borrowed, false);
  assert.equal(ask(`f16 ${SIZE}`, { gpu: "mi350x", "chip-id": "75a8" }).borrowed, true);
  assert.equal(listed(`f16 ${SIZE}`), "old0");
  assert.throws(() => ask(`f16 ${SIZE}`, { "chip-id": "1234" }), /takes a gfx950's PCI id/);
});

test("plainer types go first, and kinds within a type", () => {
  const bias = { UseBias: 1, BiasDataTypeList: [4] };
  const { ask, listed } = open({
    rich: { kind: "Equality", type: { ...bias, ActivationType: "all" } },
    grid: { type: bias },
    range: { kind: "Range", type: bias, rows: [[[1, -1, 1, -1, 1, -1, 1, -1], 0]] },
    same: { kind: "Equality", type: bias },
    free: { kind: "FreeSize", rows: [] },
    vector: { type: { UseScaleAB: "Vector" } },
    stream: { PerfMetric: "ExperimentalStreamK", type: { ...bias, UseScaleCD: true } },
  });
  assert.equal(listed(`f16 ${SIZE}`, { top: 9 }), "same0 range0 grid0 vector0 rich0 free0");
  assert.match(trailOf(ask(`f16 ${SIZE}`)), /FreeSize.*never answers[\s\S]*SABV.* a tie/);
  assert.equal(listed(`f16 ${SIZE} bias=f16 activation=gelu`, { top: 9 }), "rich0");
  assert.equal(listed(`f16 ${SIZE} bias`, { "stream-k-tables": true }), "stream0");
  assert.equal(listed(`f16 ${SIZE} bias`, { "prediction-first": true }), "grid0");
  assert.equal(listed(`f16 ${SIZE} scaleA=vector`), "vector0");
  assert.match(trailOf(ask(`f16 ${SIZE} bias=f32`)), /takes no f32 bias, only f16/);
  for (const other of [
    "transA",
    "scaleA=scalar",
    "amax",
    "aux",
    "gradient",
    "grouped",
    "pointer_array",
    "swizzleA",
    "sparse=a",
    "type_c=f32",
    "out=f32",
    "compute=f16",
    "alpha_vector",
    "bias bias_source=a",
  ]) {
    assert.equal(ask(`f16 ${SIZE} ${other}`).match, "none", other);
  }
});

test("types: conjugates, encodings, mixed inputs, and xf32's retry", () => {
  const plain = { HighPrecisionAccumulate: false, ComputeDataType: undefined };
  const { ask, listed } = open({
    tn: { type: { ...plain, DataType: 3, TransposeA: true } },
    cn: { type: { ...plain, DataType: 3, TransposeA: true, ComplexConjugateA: true } },
    single: { type: { ...plain, DataType: 0 } },
    fast: { kind: "Equality", type: { ...plain, DataType: 0, F32XdlMathOp: 10 } },
    pair: { type: { DataType: 13, DestDataType: 7 } },
    mixed: { type: { DataTypeB: 11 } },
    ocp: { ArchitectureName: "gfx1201", type: { DataType: 15, DestDataType: 0 } },
  });
  assert.equal(listed(`f64c ${SIZE} transA=C`), "cn0");
  assert.equal(listed(`f64c ${SIZE} transA=T`), "tn0");
  assert.equal(ask(`f64c ${SIZE} transA=T transB=C`).match, "none");
  assert.equal(listed(`fp8_bf8 ${SIZE} out=bf16`), "pair0");
  assert.equal(listed(`fp8 ${SIZE}`, { arch: "gfx1201" }), "ocp0");
  assert.equal(listed(`fp8fnuz ${SIZE}`, { arch: "gfx1201" }), "");
  assert.equal(listed(`f16_fp8 ${SIZE} compute=f32_f16`), "mixed0");
  assert.equal(listed(`f16_fp8 ${SIZE} compute=f32_bf16`), "");
  assert.equal(listed(`xf32 ${SIZE}`, { top: 2 }), "fast0");
  const retried = ask("xf32 m=1 n=1 k=1");
  assert.deepEqual([retried.pick, retried.borrowed], ["single0", true]);
});

test("where the Prediction model decides, the grid is only a fallback", () => {
  const model = {
    kind: "Prediction",
    rows: [],
    solutions: [{ AssertSummationElementMultiple: 2 }],
  };
  const { ask } = open({ model, same: { kind: "Equality" }, grid: {} });
  const undecided = ask("f16 m=9 n=9 k=8");
  assert.deepEqual(
    [undecided.match, undecided.pick, undecided.pick_index],
    ["undetermined", null, null],
  );
  assert.deepEqual(
    undecided.candidates.map(({ config, remark }) => `${config}: ${remark}`),
    ["grid0: only a fallback"],
  );
  assert.deepEqual(
    ask(`f16 ${SIZE}`, { top: 5 }).candidates.map(({ config }) => config),
    ["same0"],
  );
  assert.equal(ask("f16 m=9 n=9 k=9").pick, "grid0");
});

const SPLIT = { GlobalSplitU: 4, _GlobalAccumulation: "MultipleBuffer", _WorkspaceSizePerElemC: 4 };
/** A solution; a problem that it takes; one that it refuses; the reason; and options. */
const REJECTIONS = [
  [{ AssertFree0ElementMultiple: 8 }, "m=8 n=1 k=1", "m=9 n=8 k=8", /M must be a multiple of 8/],
  [{ AssertFree1ElementMultiple: 2 }, "m=1 n=2 k=1", "m=2 n=3 k=2", /N must be a multiple of 2/],
  [
    { AssertSummationElementMultiple: 32 },
    "m=1 n=1 k=31 alpha=0",
    "m=1 n=1 k=31",
    /K must be a multiple/,
  ],
  [
    { GlobalReadVectorWidthA: 8, GlobalReadVectorWidthB: 8 },
    "m=8 n=1 k=1",
    "m=7 n=8 k=8",
    /read width, 8/,
  ],
  [SPLIT, "m=1 n=1 k=128", "m=1 n=1 k=127", /K must be at least 128/],
  [SPLIT, "m=1 n=1 k=64 gsu=2", "m=1 n=1 k=128 gsu=8", /at least 256/],
  [SPLIT, "m=2048 n=4096 k=128", "m=2049 n=4096 k=128", /limit of 128 MiB/],
  [
    { ...SPLIT, _WorkspaceSizePerElemC: 16 },
    "m=2048 n=4096 k=128",
    "m=2049 n=4096 k=128",
    /limit of 128 MiB/,
  ],
  [
    SPLIT,
    "m=8 n=8 k=128",
    "m=8 n=8 k=128 g=2",
    /2048 bytes, more than there is/,
    { workspace: 1024 },
  ],
  [{ BatchSizeEqual: 2 }, "m=1 n=1 k=1 g=2", "m=1 n=1 k=1", /batch must be 2/],
  [{ AssertSizeEqual: { 1: 2, 0: -1 } }, "m=5 n=2 k=1", "m=5 n=3 k=1", /N must be 2/],
  [{ AssertSizeGreaterThan: { 0: 8 } }, "m=9 n=1 k=1", "m=8 n=1 k=1", /M must be above 8/],
  [{ AssertSizeLessThan: { 3: 8 } }, "m=1 n=1 k=7", "m=1 n=1 k=8", /K must be below 8/],
  [
    { AssertStrideBEqual: { 0: 1, 1: 16 } },
    "m=1 n=1 k=8 ldb=16",
    "m=1 n=1 k=8",
    /stride 1 of B must be 16/,
  ],
  [
    { AssertAIGreaterThanEqual: 10 },
    "m=30 n=30 k=30",
    "m=30 n=30 k=30 beta=1",
    /at least 10.0 flops/,
  ],
  [{ AssertAILessThanEqual: 10 }, "m=30 n=30 k=30", "m=30 n=30 k=31", /at most 10.0 flops/],
  [{}, "m=4096 n=2048 k=1 g=4096", "m=4096 n=2048 k=1 g=4097", /2\^24 workgroups/],
  [{}, "m=1 n=1 k=1 lda=134217727", "m=1 n=1 k=1 lda=134217728", /tile of A would reach/],
  [{}, "m=1 n=1 k=1 ldb=67108863", "m=1 n=1 k=1 ldb=67108864", /tile of B would reach/],
  [{}, "m=1 n=1 k=1 ldc=67108864", "m=1 n=1 k=1 ldc=67108864 beta=-2", /tile of C would reach/],
  [
    { BufferLoad: false },
    "m=1 n=1 k=1 lda=999999999",
    "m=1 n=1 k=1 ldd=67108864",
    /tile of D would reach/,
  ],
];

test("each rule rejects on its own side of its bound", () => {
  for (const [solution, taken, refused, reason, options] of REJECTIONS) {
    const { ask } = open({ k: { solutions: [solution] } });
    assert.equal(ask(`f16 ${taken}`, options).pick, "k0", taken);
    assert.equal(ask(`f16 ${refused}`, options).match, "none", refused);
    assert.match(trailOf(ask(`f16 ${refused}`, options)), reason);
  }
});

test("the CU count, deterministic mode and the file's defaults reject too", () => {
  const solutions = [
    {},
    { WorkGroupMappingXCC: 8, WorkGroupMappingXCCGroup: 32 },
    { WorkGroupMappingXCC: -1, StreamK: 3, StreamKAtomic: 1 },
  ];
  const { listed } = open({
    k: {
      DefaultSolution: { WorkGroupMappingXCC: 8 },
      solutions,
      rows: solutions.map((_, each) => [[64 + each, 64, 1, 64], each]),
    },
  });
  assert.equal(listed(`f16 ${SIZE}`, { cus: 304, top: 3 }), "k0 k1 k2");
  assert.equal(listed(`f16 ${SIZE}`, { cus: 228, top: 3 }), "k1 k2");
  assert.equal(listed(`f16 ${SIZE}`, { cus: 228, top: 3, deterministic: true }), "k1");
});

test("files of one table are pooled in a tree, and replaced by a later source", () => {
  const tables = {
    a: {},
    b: {
      rows: [
        [[128, 64, 1, 64], 1],
        [[256, 64, 1, 64], 0],
      ],
    },
  };
  const answer = open(tables).ask("f16 m=100 n=64 k=64", { top: 3 });
  assert.deepEqual(
    answer.candidates.map(({ config, index }) => `${config} ${index}`),
    ["b1 1", "b0 0", "a0 0"],
  );
  assert.deepEqual(answer.row, {
    index: 0,
    file: "b.yaml",
    line: 27,
    m: 128,
    n: 64,
    batch: 1,
    k: 64,
  });
  assert.match(trailOf(answer), /M is 28 smaller \(x0.78\)\./);
  const later = bothBuilds.open([
    { name: "old.tdb", contents: open(tables).database.bytes() },
    { name: "c.yaml", contents: table({ name: "c" }) },
  ]);
  assert.deepEqual(
    later.tables().tables.map(({ origin }) => origin),
    ["c.yaml"],
  );
  assert.match(later.warnings[0], /c.yaml replaces a.yaml/);
});

test("a name of 1,000 letters stays whole, beside its tile", () => {
  const name = "Cijk_".repeat(200);
  const answer = open({
    k: {
      solutions: [{ SolutionNameMin: name, MatrixInstruction: [16, 16, 8, 1], GlobalSplitU: 2 }],
    },
  }).ask(`f16 ${SIZE}`);
  assert.deepEqual(
    [answer.pick, answer.label, answer.tile],
    [name, "MT64x32x16 MI16x16x8 GSU2", { m: 64, n: 32, k: 16 }],
  );
});

test("a bench line goes to its own library's tables, and is converted for another", () => {
  const type = {
    DataType: 3,
    TransposeA: true,
    TransposeB: true,
    HighPrecisionAccumulate: false,
    ComputeDataType: 3,
  };
  const { ask } = open({ lite: { type }, classic: listLogic({ kind: null }) });
  const rocblas = "rocblas-bench -f gemm -r z --transposeA T --transposeB T";
  assert.deepEqual([ask(rocblas).policy, ask(rocblas).pick], ["rocblas", "Cijk_Alik_Bjlk_ZB_0"]);
  assert.equal(ask(rocblas, { policy: "hipblaslt" }).pick, "lite0");
  assert.equal(ask("hipblaslt-bench -r f64_c --transA T --transB T").pick, "lite0");
  const mlir = bothBuilds.open([{ name: "one.inc", contents: shard("gfx942_gemm_f16", [SMALL]) }]);
  const converted = mlir.pick("hipblaslt-bench -m 11008 -n 77 -k 4096 --transA T --beta 1", {
    arch: "gfx942",
  });
  assert.equal(converted.problem, "gemm f16 m=77 n=11008 k=4096 transB=true beta=1");
  assert.deepEqual(
    converted.trail.slice(0, 2).map(({ step }) => step),
    ["converted", "assumption"],
  );
  const back = (flags) =>
    open({ k: {} }).database.pick(
      `-t f16 -transA false -transB true ${flags} -m 77 -n 11008 -k 4096`,
      { arch: "gfx942" },
    ).problem;
  assert.equal(back(""), "gemm f16 m=11008 n=77 k=4096 transA=true");
  assert.equal(back("-transO true"), "gemm f16 m=77 n=11008 k=4096 transA=true");
});

test("coverage tells listed sizes from a full grid, by CU count, transposes and epilogue", () => {
  const { database } = open({
    same: { kind: "Equality", type: { UseBias: 1 } },
    grid: { CUCount: 80 },
    model: { kind: "Prediction", rows: [], type: { TransposeB: true } },
  });
  const [{ devices, listed_only }] = database.coverage().libraries;
  const served = (cus) =>
    devices
      .find((row) => row.arch === "gfx942" && row.cus === cus)
      .cells.filter(({ state }) => state !== "missing")
      .map(({ type, transposes, epilogue, reach, table_cus }) =>
        [type, transposes, epilogue, reach, table_cus].join(),
      );
  assert.deepEqual(served(null), ["f16,NN,,listed,", "f16,NT,,model,", "f16,NN,bias,listed,"]);
  assert.deepEqual(served(80), ["f16,NN,,all,80", "f16,NT,,model,", "f16,NN,bias,listed,"]);
  assert.equal(listed_only, 3);
  const cwd = scratch({ "all.tdb": database.bytes() });
  assert.match(
    succeed(NATIVE, ["coverage", "all.tdb", "--arch=gfx942", "--cus=80"], { cwd }),
    /f16 +grid +model\* +missing +missing\n +f16 bias +listed only\*/,
  );
});

test("the corpus's tree answers as its files say", needsCorpus, () => {
  const ask = (device, ...lines) =>
    picks(NATIVE, ["--db", corpus("hipblaslt/asm_full"), ...device, "--problems=-"], {
      input: lines.join("\n"),
    });
  const [near, untuned] = ask(
    ["--arch=gfx942", "--cus=38"],
    "gemm xf32 m=1000 n=700 k=900",
    "gemm f16 m=11008 n=77 k=4096",
  );
  assert.deepEqual(
    [near.table, near.match],
    ["gfx942_GridBased_NN_S_MX_Bias_HAS_SAV_UserArgs", "nearest"],
  );
  assert.match(trailOf(near), /No table was tuned for 38 CUs/);
  assert.deepEqual([untuned.match, untuned.route], ["undetermined", "untuned"]);
  assert.match(trailOf(untuned), /gfx942_Equality_NN_HHS.* only its 33 sizes/);
  const [quoted] = ask(["--gpu=mi300x"], "gemm f16 m=512 n=15360 k=512 transA transB");
  assert.deepEqual([quoted.match, quoted.row.file.split("/")[1]], ["exact", "gfx942_80cu"]);
});

test("rocBLAS's tables for the alternate fp16 are passed over", () => {
  const type = { DataType: 4, TransposeA: false, TransposeB: false };
  const { ask } = open({ alternate: listLogic({ type, kind: "Fp16AltImpl" }) });
  const answer = ask("rocblas-bench -f gemm -r f16_r -m 64 -n 64 -k 32");
  assert.equal(answer.match, "none");
  assert.match(trailOf(answer), /Fp16Alt.* is passed over: it is for calls that ask/);
});

test("released files' own spellings are read as their builds read them", () => {
  const floats = { DataType: 0, TransposeA: false, TransposeB: false };
  const classic = (type, solution = {}) =>
    listLogic({ kind: "", type: { ...floats, ...type }, solutions: [solution] });
  const { ask } = open({
    xf32: classic({ F32XdlMathOp: 9, TransposeA: true }),
    wide: classic({}, { GlobalLoadVectorWidthA: 8 }),
    fast: {
      kind: "Equality",
      rows: [
        [[64, 64, 1, 64], 0, 9e99],
        [[64, 64, 1, 64], 1, ".inf"],
      ],
      solutions: [{}, { DepthU: 64, _DepthU: 32 }],
    },
    eight: { ArchitectureName: "gfx1201", CUCount: 32, type: { DataType: 11, DestDataType: 4 } },
  });
  const policy = "rocblas";
  assert.equal(ask(`xf32 ${SIZE} transA`, { policy }).match, "nearest");
  assert.equal(ask(`f32 ${SIZE} transA`, { policy }).match, "none");
  assert.equal(ask("f32 m=8 n=64 k=64", { policy }).match, "nearest");
  assert.match(trailOf(ask("f32 m=4 n=64 k=64", { policy })), /at least its read width, 8/);
  const fastest = ask(`f16 ${SIZE}`);
  assert.deepEqual([fastest.pick, fastest.tile.k], ["fast1", 32]);
  assert.equal(ask(`fp8 out=f16 ${SIZE}`, { arch: "gfx1201", cus: 64 }).pick, "eight0");
});
