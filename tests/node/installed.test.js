// Picks from the tables of an installed hipBLASLt or rocBLAS, on small made-up ones.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { bothBuilds } from "../support/both-builds.js";
import {
  ALWAYS,
  all,
  below,
  FLOAT,
  file,
  grid,
  half,
  is,
  library,
  master,
  masterName,
  matching,
  nearest,
  on,
  pack,
  placeholder,
  rows,
  solution,
  untransposed,
} from "../support/installed.js";
import { table } from "../support/logic.js";
import {
  BUILDS,
  corpus,
  NATIVE,
  needsCorpus,
  picks,
  ROOT,
  report,
  run,
  scratch,
  succeed,
} from "../support/programs.js";

const SIZE = "m=64 n=64 k=64";
const trailOf = ({ trail }) => trail.map(({ text }) => text).join("\n");
const namesOf = ({ candidates }) => candidates.map(({ config }) => config).join(" ");

/** WebAssembly reads every file, and the native program only those that a question reaches. */
function open(files) {
  const listed = Object.entries(files).map(([name, contents]) => ({ name, contents }));
  const database = bothBuilds.open([{ name: "rocm", files: listed }]);
  return (problem, { arch = "gfx90a", cus, top, policy, ...libraryOptions } = {}) =>
    database.pick(problem.includes("bench") ? problem : `gemm ${problem}`, {
      arch,
      cus,
      top,
      policy,
      libraryOptions,
    });
}

function pickFrom(folder, problem, options = [], env = {}) {
  const commandLine = [
    "pick",
    "--json",
    "--db",
    folder,
    "--arch=gfx90a",
    ...options,
    `gemm ${problem}`,
  ];
  const { status, stdout, stderr } = run(NATIVE, commandLine, { env });
  return { status, stderr, ...JSON.parse(stdout || "{}") };
}

const plain = (index, arch = "gfx90a") => library(arch, half(), grid(index), solution(index));
const classic = (index, arch = "gfx90a") => library(arch, FLOAT, nearest(index), solution(index));

test("rows are asked in their stored order, and a pick has the library's own index", () => {
  const ask = open({
    [masterName("gfx90a")]: master(
      [on("gfx90a", 104), untransposed([half(), placeholder("scoped")])],
      [
        on("gfx90a"),
        untransposed(
          [half(is("UseBias", 1)), placeholder("rich")],
          [half(is("UseBias", 0)), placeholder("plain")],
        ),
      ],
    ),
    "scoped.dat": file(matching("Equality", [[[64, 64, 1, 64], 7, 1]]), solution(7)),
    "rich.dat": file(grid(900), solution(900, [is("BiasDataTypeWhiteList", ["Half"])])),
    "plain.dat": file({ type: "Single", index: 3 }, solution(3)),
  });
  const first = ask(`f16 ${SIZE}`, { cus: 104, top: 3 });
  assert.deepEqual(
    [first.match, first.pick, first.solution_index, first.pick_index],
    ["exact", "k7", 7, 0],
  );
  assert.deepEqual(
    first.candidates.map((each) => each.solution_index),
    [7, 900, 3],
  );
  assert.equal(ask(`f16 ${SIZE}`, { cus: 110 }).table, "gfx90a_GridBased_NN_H_Bias");
  assert.match(trailOf(ask(`f16 ${SIZE} bias`)), /takes it to be f16/);
  assert.match(
    trailOf(ask(`f16 ${SIZE} bias=f32`)),
    /rich.dat is passed over: it takes no f32 bias/,
  );
  assert.equal(ask(`f16 ${SIZE} transA`).match, "none");
});

test("each predicate accepts up to its bound, and no further", () => {
  const split = { globalSplitU: 4, workspaceSizePerElemC: 4 };
  const loads = { DUorMT0: 16, DUorMT1: 16, ShiftPtrElemA: 16, ShiftPtrElemB: 0 };
  const cases = [
    [is("Free0SizeMultiple", 8, 0), "m=8", "m=9"],
    [is("Free1SizeMultiple", 8, 0), "n=8", "n=9"],
    [is("BoundSizeMultiple", 8, -1), "k=8", "k=9"],
    [is("BatchSizeMultiple", 2), "g=4", "g=3"],
    [is("BatchSizeEqual", 2), "g=2", "g=4"],
    [is("LeadingFree0SizesGreaterOrEqual", 8), "m=8", "m=7"],
    [is("LeadingFree1SizesGreaterOrEqual", 8), "n=8", "n=7"],
    [is("SizeEqual", 5, 3), "k=5", "k=6"],
    [is("SizeGreaterThan", 5, 1), "n=6", "n=5"],
    [is("SizeLessThan", 5, 0), "m=4", "m=5"],
    [is("SizeMultiple", 3, 2), "g=6", "g=4"],
    [is("SizeInRange", { min: 4, max: 9 }, 0), "m=4", "m=9"],
    [is("StrideBEqual", 128, 1), "ldb=128", "ldb=129"],
    [is("LDCEqualsLDD"), "ldc=70 ldd=70", "ldc=70"],
    [is("CDStridesEqual"), "g=2", "g=2 stride_c=9000"],
    [is("AIGreaterThanEqual", 16.5), "k=128", "k=64"],
    [is("AILessThanEqual", 16.5), "k=64", "k=128"],
    [is("BufferLoadOffsetLimitCheck", loads), `lda=${2 ** 27 - 2}`, `lda=${2 ** 27 - 1}`],
    [is("BufferLoadOffsetLimitCheck_Beta", 16), `ldc=${2 ** 27 - 1}`, `ldc=${2 ** 27}`],
    [is("BufferStoreOffsetLimitCheck", 16), `ldd=${2 ** 27 - 1}`, `ldd=${2 ** 27}`],
    [is("GlobalSplitUCheckMinK", [32, 4]), "k=128", "k=127"],
    [is("WorkgroupNumberCheck", [64, 32, 2], 0), `g=${2 ** 22}`, `g=${2 ** 22 + 1}`],
    [is("SynchronizerSizeCheck", [64, 32, 2, 2, 4, 2]), "g=12800", "g=12801"],
    [is("SynchronizerSizeCheck", [64, 32, 10, 10, 256]), "m=32768 g=9", "m=32769"],
    [is("LaunchLimits"), `g=${2 ** 23 - 1}`, `g=${2 ** 23}`],
    [is("WorkspaceCheck"), "m=4096 n=2048", "m=4097 n=2047", split],
    [is("WorkspaceCheck", [4, 0, 4]), "m=4097 n=2047", "m=4097 n=2048", split],
    [is("ActivationEnumWhiteList", ["None", "Silu"]), "activation=swish", "activation=gelu"],
    [is("ActivationEnumWhiteList", ["Dgelu"]), "activation=gelu gradient", "activation=gelu"],
    [is("Activation", "None"), "", "activation=relu"],
    [is("BiasSrcWhiteList", [0]), "bias bias_source=a", "bias"],
    [is("UseScaleAB", "Vector"), "scaleA=vector scaleB=vector", "scaleA=scalar scaleB=scalar"],
    [is("UseScaleAlphaVec", 2), "", "alpha_vector"],
    [is("DataTypeE", "Float"), "aux=f32", "aux"],
    [is("AmaxDCheck", true), "amax", ""],
    [is("StridedBatched", false), "pointer_array", ""],
    [is("MXBlockA", 32), "scaleA=block", ""],
    [is("Not", is("SizeEqual", 5, 0)), "m=6", "m=5"],
    [
      is("Or", [all(is("SizeEqual", 5, 0), is("SizeEqual", 6, 1)), is("FalsePred")]),
      "m=5 n=6",
      "m=5",
    ],
    [
      is("Or", [is("SizeEqual", 5, 0), is("Not", is("SizeInRange", { min: 2, max: 99 }, 3))]),
      "k=1",
      "",
    ],
  ];
  const sized = (options) =>
    `gemm f16 ${["m", "n", "k"]
      .filter((name) => !options.match(`\\b${name}=`))
      .map((name) => `${name}=64`)
      .join(" ")} ${options}`;
  for (const [predicate, accepted, rejected, sizes] of cases) {
    const folder = scratch(library("gfx90a", half(), grid(1), solution(1, [predicate], sizes)));
    const input = [accepted, rejected].map(sized).join("\n");
    const answers = picks(NATIVE, ["--db", folder, "--arch=gfx90a", "--problems=-"], { input });
    assert.deepEqual(
      answers.map(({ pick }) => pick),
      ["k1", null],
      JSON.stringify(predicate),
    );
  }
});

test("--cus is the real count, of which HIP reports half on RDNA", () => {
  const files = {
    ...plain(1, "gfx1100"),
    [masterName("gfx1100")]: master([
      on("gfx1100", 48),
      untransposed([half(), placeholder("one_gfx1100")]),
    ]),
  };
  const ask = open(files);
  assert.equal(
    ask(`f16 ${SIZE}`, { arch: "gfx1100", cus: 96 }).table,
    "gfx1100_96cu_GridBased_NN_H",
  );
  assert.equal(ask(`f16 ${SIZE}`, { arch: "gfx1100", cus: 48 }).match, "none");
  const commandLine = ["--db", scratch(files), "--arch=gfx1100", "--cus=48", `gemm f16 ${SIZE}`];
  assert.equal(picks(NATIVE, commandLine, { env: { GPU_ENABLE_WGP_MODE: "0" } })[0].pick, "k1");
});

test("a list that the tables leave short is filled from all solutions", () => {
  const listed = matching(
    "Equality",
    [1, 2, 3].map((index) => [[64 * index, 64, 1, 64], index, 1]),
  );
  const even = [is("Free0SizeMultiple", 2, 0)];
  const ask = open(
    library("gfx90a", half(), listed, solution(1), solution(2, even), solution(3, even)),
  );
  const several = ask("f16 m=10 n=1 k=1");
  assert.deepEqual(
    [several.match, several.route, several.pick, several.untuned_count],
    ["undetermined", "untuned", null, 3],
  );
  assert.match(several.summary, /untuned kernel: one of these 3/);
  assert.equal(namesOf(ask("f16 m=10 n=1 k=1", { "all-untuned": true })), "k1 k2 k3");
  const lone = ask("f16 m=11 n=1 k=1");
  assert.deepEqual([lone.match, lone.route, lone.solution_index], ["default", "untuned", 1]);
  const filled = ask("f16 m=128 n=64 k=64", { top: 8 });
  assert.deepEqual([filled.match, namesOf(filled), filled.ordered_count], ["exact", "k2 k1 k3", 1]);
});

test("an unknown node or predicate makes an answer undetermined only when it is reached", () => {
  const tree = rows(
    "Problem",
    [is("SizeEqual", 1, 0), { type: "GranularitySelection" }],
    [all(is("SizeEqual", 2, 0), is("PhaseOfMoon", 3)), grid(1)],
    [is("SizeEqual", 3, 0), grid(2)],
    [is("SizeEqual", 4, 0), { type: "Prediction", table: [1] }],
    [is("Or", [is("PhaseOfMoon"), is("SizeGreaterThan", 4, 0)]), grid(1)],
  );
  const ask = open(
    library("gfx90a", half(), tree, solution(1), solution(2, [is("ClusterDimCheck")])),
  );
  for (const [m, named] of [
    [1, /node 'GranularitySelection'/],
    [2, /predicate 'PhaseOfMoon'/],
    [3, /predicate 'ClusterDimCheck'/],
    [4, /model of the hardware/],
  ]) {
    const answer = ask(`f16 m=${m} n=64 k=64`);
    assert.deepEqual([answer.match, answer.pick], ["undetermined", null]);
    assert.match(trailOf(answer), named);
  }
  assert.equal(ask(`f16 ${SIZE}`).pick, "k1");
});

test("the early kd-tree takes batches, and a later one leaves them to the hierarchy", () => {
  const cells = [
    [[64, 64, 1, 64], 1],
    [[64, 64, 1, 128], 2],
    [[64, 256, 1, 64], 3],
  ];
  const solutions = [1, 2, 3].map((index) => solution(index));
  const ask = (extra) =>
    open(library("gfx90a", half(), matching("GridBased", cells, extra), ...solutions))(
      `f16 ${SIZE} g=4`,
      { "kd-tree": "on" },
    ).pick;
  assert.deepEqual([ask({}), ask({ useKdTree: false })], ["k1", "k3"]);
});

const ROCBLAS = {
  [masterName("gfx90a")]: master(
    [
      on("gfx90a"),
      untransposed(
        [all(is("CUEfficiency"), FLOAT), placeholder("thrifty")],
        [FLOAT, placeholder("tuned")],
      ),
    ],
    [ALWAYS, untransposed([FLOAT, placeholder("any_fallback")])],
  ),
  "thrifty.dat": file(nearest(40), solution(40)),
  "tuned.dat": file(
    matching("Euclidean", [
      [[64, 64, 64], 10, 3],
      [[64, 64, 64], 20, 2],
      [[64, 64, 64], 25, 9],
    ]),
    solution(10, [is("DeterministicMode", false), is("Free0SizeMultiple", 2, 0)]),
    solution(
      20,
      [is("Free0SizeMultiple", 2, 0)],
      { workspaceSizePerElemC: 8 },
      is("WorkspaceCheck"),
    ),
    solution(25, [is("BetaValue", 1), is("CEqualsD")]),
  ),
  "any_fallback.dat": file(nearest(30), solution(30)),
};

test("rocBLAS goes by atomics, flags, beta and its handle's workspace, and then falls back", () => {
  const ask = open(below("rocblas/4.4.1/library", ROCBLAS));
  const pick = (problem) => ask(problem).pick;
  assert.equal(pick(`f32 ${SIZE}`), "k10");
  assert.equal(pick("rocblas-bench -f gemm -r s -m 64 -n 64 -k 64 --atomics_not_allowed"), "k20");
  assert.equal(pick("rocblas-bench -f gemm_ex -r s -m 64 -n 64 -k 64 --flags 2"), "k40");
  assert.equal(pick(`f32 ${SIZE} beta=1`), "k25");
  assert.equal(pick(`f32 ${SIZE} beta=1 outofplace`), "k10");
  assert.equal(pick(`f32 ${SIZE} beta=1 beta_value=other`), "k10");
  assert.equal(pick("f32 m=2048 n=2048 k=64 atomics_not_allowed"), "k20");
  assert.equal(pick("f32 m=2048 n=2049 k=64 atomics_not_allowed"), "k30");
  assert.equal(pick(`f32 ${SIZE} bias`), null);
  const odd = ask("f32 m=63 n=64 k=64");
  assert.deepEqual([odd.match, odd.route, odd.solution_index], ["default", "fallback", 31]);
  assert.match(trailOf(ask(`f32 ${SIZE}`, { arch: "gfx1031" })), /aborts the process/);
});

test("rocBLAS's release is told by the files around it, and sets its atomics, numbers and gemv", () => {
  const ask = (files, options, env) => {
    const answer = pickFrom(
      scratch({ ...below("lib/rocblas/library", ROCBLAS), ...files }),
      "f32 m=64 n=1 k=64",
      options,
      env,
    );
    return [
      answer.solution_index,
      answer.may_be_gemv ?? false,
      /files do not tell/.test(trailOf(answer)),
    ];
  };
  assert.deepEqual(ask({ "lib/librocblas.so.4": "" }), [11, false, false]);
  assert.deepEqual(ask({ ".info/version": "7.1.1-38\n" }), [-31, true, false]);
  assert.deepEqual(ask({ "version.py": "__version__ = '2.8'\nhip: Optional[str] = '6.4.4'\n" }), [
    11,
    false,
    false,
  ]);
  assert.deepEqual(ask({}), [-31, true, true]);
  assert.deepEqual(ask({}, ["--rocm-release=6.4"]), [11, false, false]);
  assert.deepEqual(ask({}, [], { ROCBLAS_DEFAULT_ATOMICS_MODE: "1" }), [-21, true, true]);
  assert.match(
    pickFrom(scratch(ROCBLAS), `f32 ${SIZE}`, ["--rocm-release=new"]).stderr,
    /such as 6.4/,
  );
});

test("rocBLAS hands calls to hipBLASLt on gfx12, and takes back those that find nothing", () => {
  const own = below("lib/rocblas/library", classic(5, "gfx1201"));
  const floats = is("TypesEqual", Array(5).fill("Float"));
  const other = library("gfx1201", floats, grid(9), solution(9, [is("SizeEqual", 64, 0)]));
  const ask = open({ ...own, ...below("lib/hipblaslt/library", other) });
  const options = { arch: "gfx1201", policy: "rocblas" };
  const outcome = ({ pick, is_forwarded }) => [pick, is_forwarded];
  assert.deepEqual(outcome(ask(`f32 ${SIZE}`, options)), ["k9", true]);
  assert.deepEqual(outcome(ask("f32 m=65 n=64 k=64", options)), ["k5", undefined]);
  assert.deepEqual(outcome(ask(`f32 ${SIZE}`, { ...options, "use-hipblaslt": "0" })), [
    "k5",
    undefined,
  ]);
  assert.equal(open(own)(`f32 ${SIZE}`, options).match, "undetermined");
});

test("packed files and an arch's own folder win, and a damaged packed file yields to a plain one", () => {
  const packed = (files) =>
    Object.fromEntries(
      Object.entries(files).map(([name, each]) => [`${name}.zlib`, deflateSync(each)]),
    );
  assert.equal(open({ ...plain(1), ...packed(plain(2)) })(`f16 ${SIZE}`).pick, "k2");
  assert.equal(
    open({ ...plain(1), ...below("gfx90a", packed(plain(3))) })(`f16 ${SIZE}`).pick,
    "k3",
  );
  const cut = deflateSync(plain(2)["one_gfx90a.dat"]).subarray(0, 30);
  const answer = pickFrom(scratch({ ...plain(1), "one_gfx90a.dat.zlib": cut }), `f16 ${SIZE}`);
  assert.equal(answer.pick, "k1");
  assert.match(answer.stderr, /one_gfx90a.dat.zlib: the zlib data is damaged/);
});

test("a source is a prefix, a site-packages folder, a master or a whole library in one file", () => {
  const whole = file(
    rows(
      "Hardware",
      [on("gfx908"), untransposed([FLOAT, nearest(1)])],
      [ALWAYS, untransposed([FLOAT, nearest(2)])],
    ),
    solution(1),
    solution(2),
  );
  const folder = scratch({
    ...below("site-packages/torch/lib/hipblaslt/library", plain(1)),
    "site-packages/other/broken.yaml": "a: [",
    ...below("rocm/lib/hipblaslt/library", plain(2)),
    "old/TensileLibrary.dat": whole,
  });
  const ask = (path, ...options) => pickFrom(join(folder, path), `f16 ${SIZE}`, options);
  assert.deepEqual([ask("site-packages").pick, ask("site-packages").stderr], ["k1", ""]);
  assert.equal(ask(`rocm/lib/hipblaslt/library/${masterName("gfx90a")}`).pick, "k2");
  assert.equal(namesOf(ask("site-packages", "--db", join(folder, "rocm"), "--top=2")), "k2");
  assert.match(ask(".").stderr, /two installations of hipblaslt have tables for gfx90a/);
  assert.match(
    ask("rocm/lib/hipblaslt/library/one_gfx90a.dat").stderr,
    /only a part of an installed library/,
  );
  assert.equal(pickFrom(join(folder, "old"), `f32 ${SIZE}`).route, "fallback");
});

test("a missing or damaged file is named, and only when a question reaches it", () => {
  const top = master([
    on("gfx90a"),
    untransposed([half(), placeholder("first")], [half(), placeholder("second")]),
  ]);
  const first = file(grid(1), solution(1, [is("SizeEqual", 64, 0)]));
  const nested = (depth) => (depth === 0 ? ALWAYS : is("Not", nested(depth - 1)));
  const faults = [
    [undefined, /is missing/],
    [first.subarray(0, 40), /is cut short/],
    [Buffer.from([0xc1]), /not MessagePack from byte 0/],
    [file(grid(2), solution(1)), /names the solution 2/],
    [
      file(matching("GridBased", [[[64, -1, 1, 64], 1]]), solution(1)),
      /row 0 of a table of GridBased/,
    ],
    [file(grid(1), solution(1, [nested(24)])), /limit of 24/],
    [pack({ library: nested(70) }), /limit of 64/],
  ];
  for (const [second, fault] of faults) {
    const folder = scratch({
      [masterName("gfx90a")]: top,
      "first.dat": first,
      ...(second && { "second.dat": second }),
    });
    assert.equal(pickFrom(folder, `f16 ${SIZE}`).stderr, "");
    const answer = pickFrom(folder, "f16 m=1 n=1 k=1");
    assert.deepEqual([answer.status, answer.match], [1, "none"]);
    assert.match(answer.stderr, new RegExp(`second.dat: .*${fault.source}`));
    assert.match(trailOf(answer), /needs second.dat, but .*hipBLASLt crashes/);
    assert.equal(run(NATIVE, ["check", folder]).status, 1);
  }
  const escaping = master([on("gfx90a"), untransposed([half(), placeholder("../first")])]);
  assert.match(
    pickFrom(scratch({ [masterName("gfx90a")]: escaping }), `f16 ${SIZE}`).stderr,
    /names no file of its folder/,
  );
});

test("a logic file beside installed tables takes the place that a rebuild would give it", () => {
  const wide = is("HighPrecisionAccumulate", true);
  const folder = scratch({
    ...below(
      "rocm",
      library("gfx90a", half(wide, is("SupportDeviceUserArguments", true)), grid(1), solution(1)),
    ),
    "new.yaml": table({ kind: "Equality", name: "new", ArchitectureName: "gfx90a" }),
  });
  const ask = (size) =>
    pickFrom(join(folder, "rocm"), `f16 ${size}`, ["--db", join(folder, "new.yaml")]);
  assert.deepEqual([ask(SIZE).pick, ask("m=1 n=1 k=1").pick], ["new0", "k1"]);
});

test("the other commands work on installed tables, and both builds import the same bytes", () => {
  const cwd = scratch({
    ...below("old/hipblaslt/library", plain(1)),
    ...below("new/hipblaslt/library", plain(2)),
    ...below("new/rocblas/4.4.1/library", ROCBLAS),
    "model.log":
      "hipblaslt-bench -m 64 -n 64 -k 64 -r f16_r\nrocblas-bench -f gemm -r s -m 63 -n 64 -k 64\n",
  });
  const [old, current, log] = ["old", "new", "model.log"].map((name) => join(cwd, name));
  const [native, wasm] = BUILDS.map(([name, build]) => {
    succeed(build, ["import", "new", "-o", `${name}.tdb`], { cwd });
    return readFileSync(join(cwd, `${name}.tdb`));
  });
  assert.deepEqual(native, wasm);
  const audits = [current, join(cwd, "native.tdb")].map((db) =>
    report("audit", "--db", db, "--arch=gfx90a", log),
  );
  assert.deepEqual(audits[0], audits[1]);
  assert.match(
    succeed(NATIVE, ["audit", "--db", current, "--arch=gfx90a", log]),
    /exact +\S+ +50.0%[\s\S]*fallback +\S+ +50.0%/,
  );
  assert.match(
    succeed(NATIVE, ["diff", old, current, "--arch=gfx90a", "--problems", log, "--json"]),
    /"k1".*"k2"/,
  );
  assert.equal(report("tables", current).tables.length, 4);
  assert.match(succeed(NATIVE, ["coverage", old, "--all"]), /f16 +grid/);
  assert.match(succeed(NATIVE, ["check", current]), /0 errors/);
  assert.match(
    succeed(NATIVE, ["map", "--db", old, "--arch=gfx90a", "--json", `gemm f16 ${SIZE}`]),
    /"k1"/,
  );
});

const DEBIAN = join(process.env.TUNEDB_DEBIAN_ROCM ?? join(ROOT, "build/debian-rocm"), "usr/lib");
const needsRecordings = {
  skip: needsCorpus.skip || (!existsSync(DEBIAN) && "Debian's rocBLAS is not fetched"),
};

// The recordings are of ROCm 7.2.3 and the tables of 6.4.4, so a kernel may have changed since.
test(
  "rocBLAS's picks are the kernels that were recorded on an MI250",
  needsRecordings,
  (context) => {
    const recorded = readFileSync(corpus("measurements/emugemm/gfx90a-kernel_names.csv"), "utf8")
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((line) => line.split(","));
    const input = recorded
      .map(([m, n, k, type]) => `gemm ${type} out=f32 m=${n} n=${m} k=${k}`)
      .join("\n");
    const answers = picks(
      NATIVE,
      ["--db", DEBIAN, "--gpu=mi250", "--policy=rocblas", "--problems=-"],
      { input },
    );
    const differing = recorded.filter((row, position) => {
      const words = answers[position].pick.split("_");
      return !row[5].split("_").every((word) => words.includes(word));
    });
    context.diagnostic(
      `${differing.length} of ${recorded.length} differ: ${differing.map((row) => row.slice(0, 4)).join("; ")}`,
    );
    assert.equal(answers.length, 32);
    assert.deepEqual(differing, []);
  },
);
