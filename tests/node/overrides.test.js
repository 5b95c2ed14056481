// Overlays, override files and TunableOp's results, on small made-up installations.
import assert from "node:assert/strict";
import {
  appendFileSync,
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import {
  below,
  FLOAT,
  half,
  is,
  library,
  masterName,
  matching,
  solution,
} from "../support/installed.js";
import { UNSET } from "../support/machine.js";
import { BUILDS, NATIVE, picks, ROOT, run, scratch, succeed, WASM } from "../support/programs.js";

const GPU = "--gpu=mi300x";
const HALF = "gemm f16 m=128 n=7 k=64";
const SINGLE = "rocblas-bench -f gemm_ex -r f32_r -m 128 -n 7 -k 64 --lda 128 --ldb 64 --ldc 128";
const TABLES = "rocm/lib/hipblaslt/library";

/** Solution 1 is the library's pick at small sizes, and 3 needs an even N. */
function tables(type, distance, keyOf) {
  const rows = [128, 5000, 9000].map((size, position) => [keyOf(size), position + 1, 1]);
  const solutions = [solution(1), solution(2), solution(3, [is("Free1SizeMultiple", 2, 0)])];
  const files = library("gfx942", type, matching(distance, rows), ...solutions);
  return { ...files, "one_gfx942.co": "kernels" };
}

const HIPBLASLT = tables(half(), "GridBased", (size) => [size, size, 1, size]);
const ROCBLAS = tables(FLOAT, "Euclidean", (size) => [size, size, size]);

const HEADER = "transA,transB,batch_count,m,n,k,a_type,b_type,c_type,compute_type,solution_index\n";
const pair = (index, n = 7) => `${HEADER}N,N,1,128,${n},64,f16_r,f16_r,f16_r,f32_r,${index}\n`;
const overrides = (...pairs) => `Git Version: 1a2b\n${pairs.join("")}`;
const row = (index, beta = 0, strides = "") =>
  `N,N,128,7,1,64,1,${beta},128,64,128,${strides}f32_r,f32_r,f32_r,${index}\n`;
const VALIDATORS = [
  "PT_VERSION,2.9.1",
  "HIP_VERSION,701",
  "HIPBLASLT_VERSION,100100-1a2b",
  "ROCBLAS_VERSION,5.1.0",
  "GCN_ARCH_NAME,gfx942:sramecc+:xnack-",
]
  .map((line) => `Validator,${line}\n`)
  .join("");
const KEY = "GemmTunableOp_Half_NN,nn_128_7_64_ld_128_64_128";

/** The options of a run in a folder that has a ROCm 7 in rocm/, and these files. */
function place(files = {}, hipblaslt = HIPBLASLT) {
  const cwd = scratch({
    ...below(TABLES, hipblaslt),
    ...below("rocm/lib/rocblas/library", ROCBLAS),
    "rocm/lib/libhipblaslt.so.1": "",
    "rocm/lib/librocblas.so.5": "",
    "rocm/.info/version": "7.1.1",
    "rocm/include/hipblaslt/hipblaslt-version.h": "#define HIPBLASLT_VERSION_TWEAK   1a2b\n",
    "lt.csv": overrides(pair(2)),
    "classic.csv": row(3),
    "validators.csv": VALIDATORS,
    ...files,
  });
  return { cwd, env: UNSET };
}

const sources = (...paths) => ["rocm", ...paths].map((path) => `--db=${path}`);
const read = ({ cwd }, path) => readFileSync(join(cwd, path), "utf8");
const trailOf = (answer) => answer.trail.map(({ text }) => text).join(" ");
const pickWith = (here, source, problem = HALF, ...more) =>
  picks(NATIVE, [...sources(source), GPU, ...more, problem], here)[0];
const exportTo = (here, format, output, inputs, ...more) =>
  run(NATIVE, ["export", ...sources(...inputs), `--format=${format}`, "-o", output, ...more], here);

function makeOverlay(here, output = "tuned", inputs = ["lt.csv", "classic.csv"]) {
  const { status, stderr } = exportTo(here, "overlay", output, inputs, GPU);
  assert.equal(status, 0, stderr);
}

function refusal({ status, stderr }) {
  assert.equal(status, 2, stderr);
  return stderr;
}

function codesOf(here, ...operands) {
  const { stdout } = run(NATIVE, ["check", "--json", "rocm", ...operands], here);
  return JSON.parse(stdout)
    .findings.filter(({ file }) => !file.startsWith("rocm"))
    .map(({ code }) => code);
}

/** A results file. Each winner is its N, its solution, and any cells that differ. */
function results(here, ...winners) {
  makeOverlay(here, "marked", ["lt.csv"]);
  const [, mark] = read(here, "marked/hipblaslt/hipblaslt-winners.txt").match(/^build (\w+)/m);
  const rows = winners.flatMap(([n, index, cells]) =>
    [
      ["default", 2000],
      [index, 1000],
    ].map(([PerfConfig, MedianNs]) => ({
      ...{ DataType: "f16", Chip: "gfx942", numCU: 304, M: n, K: 64, N: 128, PerfConfig },
      ...{ TFlops: 1, Status: "ok", Round: 2, Verified: "True", MedianNs, Spread: 0 },
      ...{ Kernel: "hipblaslt", KernelHash: mark, Backend: "blas", Toolchain: "x", beta: 0 },
      ...cells,
    })),
  );
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  writeFileSync(
    join(here.cwd, "results.debug"),
    lines.map((each) => `${each.join("\t")}\n`).join(""),
  );
  return ["results.debug"];
}

function source(here, { shell = "sh", folder = "tuned", env = {} } = {}) {
  const script = `PATH=/nowhere; cd /; . "$1"; set +u
    printf '%s\\n' "$HIPBLASLT_TENSILE_LIBPATH" "$ROCBLAS_TENSILE_LIBPATH"`;
  const commandLine = ["-euc", script, "-", join(here.cwd, folder, "env.sh")];
  const { status, stdout, stderr } = run([shell], commandLine, { env: { ...UNSET, ...env } });
  assert.equal(status, 0, stderr);
  return { set: stdout.split("\n").slice(0, 2), stderr };
}

for (const [name, build] of BUILDS) {
  test(`${name}: each kind of output changes its problems' picks, and no others`, () => {
    const here = place({ "torch.csv": `${VALIDATORS}${KEY},Gemm_Hipblaslt_2,0.1\n` });
    makeOverlay(here);
    const input = [HALF, HALF.replace("n=7", "n=8"), SINGLE].join("\n");
    const indices = (...paths) =>
      picks(build, [...sources(...paths), GPU, "--problems=-"], { ...here, input }).map(
        (answer) => answer.solution_index,
      );
    assert.deepEqual(indices(), [1, 1, -12]);
    assert.deepEqual(indices("lt.csv"), [2, 1, -12]);
    assert.deepEqual(indices("torch.csv"), [2, 1, -12]);
    assert.deepEqual(indices("classic.csv"), [1, 1, -13]);
    assert.deepEqual(indices("tuned"), [2, 1, -13]);
  });
}

test("an overlay serves only the GPU that was measured", () => {
  const here = place();
  makeOverlay(here);
  assert.equal(pickWith(here, "tuned", HALF, "--cus=80").solution_index, 1);
  const other = exportTo(here, "hipblaslt-override", "out.csv", ["tuned"], "--gpu=mi308x");
  assert.match(refusal(other), /for another GPU, gfx942 with 304 CUs/);
});

test("audit and diff show what an output changes", () => {
  const here = place({ log: "hipblaslt-bench -r f16_r -m 128 -n 7 -k 64\n" });
  makeOverlay(here);
  const json = (...commandLine) =>
    JSON.parse(succeed(NATIVE, [...commandLine, GPU, "--json"], here));
  assert.equal(json("audit", ...sources(), "log").problems[0].match, "nearest");
  for (const output of ["lt.csv", "tuned"]) {
    assert.equal(json("audit", ...sources(output), "log").problems[0].match, "exact");
    assert.match(
      succeed(NATIVE, ["diff", "rocm", output, GPU], here),
      /gemm f16 m=128 n=7 k=64.* new +exact/,
    );
  }
});

test("with no --db, the libraries' variables are obeyed", () => {
  const here = place();
  const ask = (variables) => {
    const env = { ...UNSET, TUNEDB_SYSROOT: here.cwd, ROCM_PATH: "/rocm", ...variables };
    const commandLine = ["pick", "--json", "--library=hipblaslt", GPU, HALF];
    const { stdout, stderr } = run(NATIVE, commandLine, { ...here, env });
    return { ...JSON.parse(stdout), stderr };
  };
  const obeyed = ask({ HIPBLASLT_TUNING_OVERRIDE_FILE: "lt.csv" });
  assert.deepEqual([obeyed.solution_index, obeyed.is_overridden], [2, true]);
  const wrong = ask({ HIPBLASLT_TUNING_OVERRIDE_FILE: "classic.csv" });
  assert.equal(wrong.solution_index, 1);
  assert.match(wrong.stderr, /cannot be read as an override file of hipBLASLt/);
  const alone = run(NATIVE, ["pick", "--db=lt.csv", GPU, HALF], here);
  assert.match(refusal(alone), /Give that too, as in --db installed/);
});

test("what a program would pass over is no pick, and check says why", () => {
  const torch = (line) => `${VALIDATORS}${line}\n`;
  for (const [text, code, problem = HALF] of [
    [pair(2), "version-line"],
    [overrides(pair(2)).replace("1a2b", "ffff"), "version-line"],
    [overrides(pair(2)).replaceAll("\n", "\r\n"), "line-ends"],
    [overrides(pair(2).replaceAll(",", ";")), "ignored-row"],
    [overrides(pair(2, 9), pair(2).replace(HEADER, "")), "ignored-row"],
    [overrides(pair(2).replace("N,N", "n,n")), "unmatchable-key"],
    [overrides(pair(77)), "unknown-solution"],
    [overrides(pair(3), pair(2)), "unsuited-solution"],
    [
      overrides(
        `N,N,0,1,128,7,64,${"0,".repeat(10)}${"f16_r,".repeat(4)}f32_r,${"0,".repeat(12)}2,x,0\n`,
      ),
      "old-layout",
    ],
    [row(3, 0.5), "unmatchable-key", `${SINGLE} --beta 0.5`],
    [row(-13), "ignored-row", SINGLE],
    [row(3) + row(2), "repeated-key", SINGLE],
    [torch(`${KEY},Gemm_Hipblaslt_2`).replaceAll("\n", "\r\n"), "line-ends"],
    [torch(`${KEY},Gemm_Hipblaslt_2`).replace("1a2b", "ffff"), "validators"],
    [torch(`${KEY},Gemm_Hipblaslt_2`).replace(/.*ROCBLAS.*\n/, ""), "validators"],
    [torch(`${KEY.replace("_NN", "_TN")},Gemm_Hipblaslt_2`), "unmatchable-key"],
    [torch(`${KEY},Default\n${KEY},Gemm_Hipblaslt_2`), "repeated-key"],
  ]) {
    const here = place({ "given.csv": text });
    assert.equal(pickWith(here, "given.csv", problem).pick, "k1", text);
    assert.ok(codesOf(here, "given.csv").includes(code), `${code}: ${text}`);
  }
  assert.deepEqual(codesOf(place(), "lt.csv", "classic.csv"), []);
});

test("PyTorch fails at a solution that is not installed, and takes only its own validators", () => {
  const here = place({
    "gone.csv": `${VALIDATORS}${KEY},Gemm_Hipblaslt_77\n`,
    "newer.csv": `${VALIDATORS.replace("701", "702")}${KEY},Gemm_Hipblaslt_2\n`,
  });
  const failed = pickWith(here, "gone.csv");
  assert.equal(failed.match, "none");
  assert.match(failed.summary, /PyTorch would fail/);
  assert.deepEqual(codesOf(here, "newer.csv"), ["unchecked-build"]);
  assert.deepEqual(codesOf(here, "newer.csv", "--validators=validators.csv"), ["validators"]);
  assert.match(
    refusal(run(NATIVE, ["verify", ...sources("newer.csv"), GPU], here)),
    /PyTorch reads/,
  );
});

test("rocBLAS's file tells sgemm from gemm_ex, so both are written", () => {
  const here = place({ "typed.csv": row(3, 0, "0,0,0,") });
  const missed = pickWith(here, "typed.csv", SINGLE);
  assert.equal(missed.pick, "k1");
  assert.match(trailOf(missed), /passes other strides/);
  assert.equal(pickWith(here, "typed.csv", SINGLE, "--typed-call").pick, "k2");
  assert.equal(exportTo(here, "rocblas-override", "out.csv", ["typed.csv"], GPU).status, 0);
  const strides = ["1,1,1,", "0,0,0,", "8192,448,896,"];
  assert.equal(
    read(here, "out.csv").replace(/.*\n/, ""),
    strides.map((each) => row(3, 0, each)).join(""),
  );
});

test("winners pass through every format and back, alike in both builds", () => {
  const here = place();
  makeOverlay(here);
  const validators = "--validators=validators.csv";
  exportTo(here, "tunableop", "torch.csv", ["tuned"], validators);
  assert.equal(
    read(here, "torch.csv"),
    `${VALIDATORS}${KEY},Gemm_Hipblaslt_2,0.000000\n${KEY.replace("Half", "float")},Gemm_Rocblas_-13,0.000000\n`,
  );
  for (const format of ["hipblaslt-override", "rocblas-override", "tunableop"]) {
    const commandLine = [
      "export",
      ...sources("torch.csv"),
      GPU,
      validators,
      `--format=${format}`,
      "-o",
      "-",
    ];
    const written = succeed(NATIVE, commandLine, here);
    assert.equal(succeed(WASM, commandLine, here), written);
    writeFileSync(join(here.cwd, format), written);
  }
  assert.match(read(here, "hipblaslt-override"), /^Git Version: 1a2b\n.*,f32_r,.*,f32_f16_r,/s);
  makeOverlay(here, "again", ["hipblaslt-override", "rocblas-override"]);
  for (const path of ["hipblaslt/hipblaslt-winners.txt", "rocblas/rocblas-winners.txt"]) {
    assert.equal(read(here, `again/${path}`), read(here, `tuned/${path}`));
  }
});

test("validators and the revision come from the user's Python", () => {
  const here = place({
    "torch/__init__.py": "from . import cuda\n",
    "torch/cuda/__init__.py": "from . import tunable\nprint('noise', end='')\n",
    "torch/cuda/tunable.py": `def get_validators():\n  return [line.split(',')[1:] for line in '''${VALIDATORS}'''.split()]\n`,
    broken: "#!/bin/sh\necho No module named torch >&2; exit 1\n",
  });
  chmodSync(join(here.cwd, "broken"), 0o755);
  unlinkSync(join(here.cwd, "rocm/include/hipblaslt/hipblaslt-version.h"));
  const write = (format, ...more) => exportTo(here, format, "-", ["lt.csv"], GPU, ...more);
  assert.ok(write("tunableop", "--python=python3").stdout.startsWith(VALIDATORS));
  assert.match(write("hipblaslt-override", "--python=python3").stdout, /^Git Version: 1a2b\n/);
  assert.match(write("hipblaslt-override", "--git-revision=abc").stdout, /^Git Version: abc\n/);
  assert.match(refusal(write("hipblaslt-override")), /--git-revision/);
  assert.match(refusal(write("tunableop")), /--python PROGRAM/);
  assert.match(refusal(write("tunableop", "--python=./broken")), /No module named torch/);
  assert.match(refusal(write("tunableop", "--validators=lt.csv")), /no line of it starts with/);
});

test("of results, what cannot be written is left out and said", () => {
  const here = place();
  const inputs = results(
    here,
    [7, 2],
    [7, 1, { beta: 1 }],
    [9, 3],
    [10, 77],
    [11, 2, { KernelHash: "0123456789abcdef" }],
    [12, 2, { Kernel: "cublaslt" }],
  );
  const { stderr } = exportTo(here, "overlay", "tuned", inputs);
  for (const words of [
    /cannot tell the problem from an earlier one.* n=7 k=64 beta=1/,
    /does not suit the problem.* n=9/,
    /no installed table of this arch has the solution.* n=10/,
    /another build of hipBLASLt/,
    /cublaslt, which has no tables/,
    /Wrote 1 winner for gfx942/,
  ]) {
    assert.match(stderr, words);
  }
  assert.equal(pickWith(here, "tuned").solution_index, 2);
});

test("results that are of no use, or leave a choice, are refused", () => {
  const here = place();
  const refuse = (winners, ...more) =>
    refusal(exportTo(here, "overlay", "tuned", results(here, ...winners), ...more));
  assert.match(refuse([[7, 2, { KernelHash: "0123456789abcdef" }]]), /another build/);
  assert.match(refuse([[7, 2, { Backend: "blas-stand-in" }]]), /--allow-emulated/);
  assert.match(refuse([[7, 2]], "--gpu=mi308x"), /another GPU/);
  assert.match(
    refuse([
      [7, 2],
      [7, 2, { numCU: 80 }],
    ]),
    /an output serves one GPU/,
  );
  assert.ok(!existsSync(join(here.cwd, "tuned")));
});

test("an overlay is written again in place, even while it is in use", () => {
  const here = place({ "tuned/results.debug": "mine", "none.csv": overrides() });
  makeOverlay(here);
  const folder = join(here.cwd, "tuned/hipblaslt");
  assert.equal(read(here, "tuned/hipblaslt/TensileLibrary_Tuned_one_gfx942.co"), "kernels");
  const env = { ...UNSET, TUNEDB_SYSROOT: "/", HIPBLASLT_TENSILE_LIBPATH: folder };
  const again = ["export", "--db=installed", GPU, "--format=overlay", "-o", "tuned"];
  succeed(NATIVE, [...again, "--db=lt.csv"], { ...here, env });
  assert.deepEqual(readdirSync(join(here.cwd, "tuned")), ["env.sh", "hipblaslt", "results.debug"]);
  assert.equal(pickWith(here, "tuned").solution_index, 2);
  succeed(NATIVE, [...again, "--db=none.csv"], { ...here, env });
  assert.equal(
    readlinkSync(join(folder, masterName("gfx942"))),
    `.installed/${masterName("gfx942")}`,
  );
  assert.deepEqual(source(here, { env }).set, ["", ""]);
  makeOverlay(here, "tuned", ["none.csv"]);
  assert.deepEqual(readdirSync(join(here.cwd, "tuned")), ["env.sh", "results.debug"]);
  assert.equal(pickWith(here, "tuned").solution_index, 1);
  for (const [name, contents] of Object.entries(HIPBLASLT)) {
    assert.deepEqual(readFileSync(join(here.cwd, TABLES, name)), Buffer.from(contents));
  }
});

test("nothing is written into the installation, or over a user's files", () => {
  const here = place({ "mine/env.sh": "", "theirs/rocblas/notes": "" });
  makeOverlay(here);
  symlinkSync(TABLES, join(here.cwd, "alias"));
  const linked = "tuned/hipblaslt/one_gfx942.dat";
  for (const output of [`${TABLES}/new`, "rocm/lib", "rocm/tuned", "alias/a/b", linked]) {
    for (const format of ["overlay", "hipblaslt-override"]) {
      assert.match(refusal(exportTo(here, format, output, ["lt.csv"], GPU)), /never writes/);
    }
  }
  const refuse = (output) => refusal(exportTo(here, "overlay", output, ["lt.csv"], GPU));
  assert.match(refuse("new/../rocm/lib/x"), /a folder that is missing/);
  assert.match(refuse("mine"), /env.sh is no part of an overlay/);
  assert.match(refuse("theirs"), /rocblas is no part of an overlay/);
  assert.match(refuse("tuned/hipblaslt"), /Give the folder above it/);
});

test("packed tables in a folder for their arch get an overlay too", () => {
  const packed = Object.entries(HIPBLASLT).map(([name, contents]) =>
    name.endsWith(".dat") ? [`${name}.zlib`, deflateSync(contents)] : [name, contents],
  );
  const here = place({}, below("gfx942", Object.fromEntries(packed)));
  makeOverlay(here);
  assert.equal(pickWith(here, "tuned").solution_index, 2);
  assert.ok(!existsSync(join(here.cwd, `tuned/hipblaslt/${masterName("gfx942")}.zlib`)));
  assert.equal(source(here).set[0], join(here.cwd, "tuned/hipblaslt"));
});

for (const shell of ["sh", "bash", "zsh"]) {
  const skip = !existsSync(`/bin/${shell}`) && `${shell} is not installed`;
  test(`${shell}: env.sh sets the variables only for the measured build`, { skip }, () => {
    const here = place();
    const folder = 'it\'s $(false) `a` *%s\\ "b"';
    makeOverlay(here, folder);
    const set = ["hipblaslt", "rocblas"].map((name) => join(here.cwd, folder, name));
    assert.deepEqual(source(here, { shell, folder }), { set, stderr: "" });
    appendFileSync(join(here.cwd, "rocm/lib/rocblas/library/one_gfx942.dat"), "x");
    const stale = source(here, { shell, folder, env: { ROCBLAS_TENSILE_LIBPATH: set[1] } });
    assert.deepEqual(stale.set, ["", ""]);
    assert.match(stale.stderr, /nothing is set, as the installed rocBLAS is not the build/);
  });
}

test("another build is noticed: behind the same path, in the active wheel, and among the sources", () => {
  const newer = tables(half(), "GridBased", (size) => [size, size, 1, size + 1]);
  const wheel = "lib/python3.12/site-packages/torch/lib/hipblaslt/library";
  const here = place({ ...below(`same/${wheel}`, HIPBLASLT), ...below(`other/${wheel}`, newer) });
  const at = (path) => join(here.cwd, path);
  cpSync(at("rocm"), at("rocm-next"), { recursive: true });
  cpSync(at(`other/${wheel}`), at("rocm-next/lib/hipblaslt/library"), { recursive: true });
  symlinkSync("rocm", at("current"));
  makeOverlay(here, "tuned", [at("current"), "lt.csv"]);
  assert.equal(source(here, { env: { VIRTUAL_ENV: at("same") } }).set[0], at("tuned/hipblaslt"));
  assert.equal(source(here, { env: { VIRTUAL_ENV: at("other") } }).set[0], "");
  assert.deepEqual(codesOf(here, "tuned"), []);
  const converted = exportTo(here, "hipblaslt-override", "-", ["rocm-next", "tuned"]);
  assert.match(refusal(converted), /made for another build/);
  unlinkSync(at("current"));
  symlinkSync("rocm-next", at("current"));
  assert.equal(source(here).set[0], "");
  assert.deepEqual(codesOf(here, "tuned"), ["stale-overlay"]);
  assert.match(refusal(run(NATIVE, ["verify", "--db=tuned", GPU], here)), /another build/);
});

test("a stored overlay's winners and grid are exported again", () => {
  const here = place();
  makeOverlay(here, "old", ["lt.csv"]);
  cpSync(
    join(ROOT, "tests/stored/winners-1.txt"),
    join(here.cwd, "old/hipblaslt/hipblaslt-winners.txt"),
  );
  makeOverlay(here, "new", ["old"]);
  assert.deepEqual(
    [HALF, "gemm f16 m=64 n=64 k=64"].map((problem) => pickWith(here, "new", problem).pick),
    ["k2", "k3"],
  );
});
