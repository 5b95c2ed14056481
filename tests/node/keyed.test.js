// AITER, vLLM, SGLang and MIOpen as users meet them: found on a machine, audited, checked and merged.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  A8W8,
  BLOCK_GEMM,
  BLOCKSCALE,
  below,
  blockFile,
  CONV,
  ENTRIES,
  entries,
  FIND_DB,
  FMOE,
  MIOPEN,
  MOE,
  MOE_FILE,
  PACKAGES,
  SERVING_LOG,
} from "../support/keyed.js";
import { machine } from "../support/machine.js";
import {
  BUILDS,
  corpus,
  groupBy,
  NATIVE,
  needsCorpus,
  picks,
  report,
  run,
  SEEDS,
  scratch,
  succeed,
} from "../support/programs.js";

const GPU = ["--gpu", "mi300x"];
const SITE = "venv/lib/python3.12/site-packages";
const TREE = scratch({ ...PACKAGES, ...below("miopen", MIOPEN) });
const BLOCK_FILE = "a8w8_blockscale_tuned_gemm.csv";
const USER_DB = "gfx942130.HIP.3_3_0_a.ufdb.txt";
const CONV_KEY = FIND_DB.split("=")[0];

const installed = (files = {}, variables = {}) =>
  machine(
    { ...below(SITE, PACKAGES), ...below("opt/rocm/share/miopen/db", MIOPEN), ...files },
    { VIRTUAL_ENV: "/venv", HOME: "/home/me", ...variables },
  );
const pick = (commandLine, options) => picks(NATIVE, commandLine, options)[0];
const pickFrom = (files, ...rest) => pick(["--db", scratch(files), ...GPU, ...rest]);
const trailOf = ({ trail }) => trail.map(({ text }) => text).join(" ");
const record = (solver, ms) => `${solver}:${ms},0,miopenConvolutionFwdAlgoDirect`;
const codesOf = (...sources) => report("check", ...sources).findings.map(({ code }) => code);

for (const [name, build] of BUILDS) {
  test(`${name}: each library is found with no --db, and doctor lists its places`, () => {
    const host = installed();
    const ask = (...rest) => picks(build, [...GPU, ...rest], host)[0];
    assert.equal(ask("--library=aiter", BLOCK_GEMM).row.line, 2);
    assert.equal(ask("--library=vllm", MOE).match, "nearest");
    assert.equal(ask("--library=sglang", MOE).pick, "BLOCK_SIZE_M=310");
    assert.equal(ask(CONV).pick, "Fast<2-3>:120");
    assert.equal(ask(SERVING_LOG.split("\n")[0]).library, "aiter");
    assert.equal(ask("gemm f16 m=64 n=64 k=64").library, "custom");
    const { places } = JSON.parse(succeed(build, ["doctor", "--json"], host));
    assert.deepEqual(
      places.map(({ library, files }) => `${library} ${files}`),
      ["aiter 3", "vllm 1", "vllm 1", "sglang 2", "sglang 1", "miopen 2"],
    );
  });

  test(`${name}: files may be gzipped, also in several members`, () => {
    const members = FIND_DB.split(/(?<=\n)/)
      .reverse()
      .map((line) => gzipSync(line));
    const folder = scratch({
      "gfx942130.HIP.fdb.txt.gz": Buffer.concat(members),
      [`${BLOCK_FILE}.gz`]: gzipSync(BLOCKSCALE),
      "other.csv.gz": gzipSync("a,b").subarray(0, 12),
    });
    assert.equal(picks(build, ["--db", folder, ...GPU, CONV])[0].row.line, 2);
    assert.equal(picks(build, ["--db", folder, ...GPU, BLOCK_GEMM])[0].match, "exact");
  });
}

test("each library's own variables come before its package", () => {
  const other = BLOCKSCALE.replace("304,16,", "304,32,");
  const userFiles = { "mine/a.csv": other, [`mine/${MOE_FILE}`]: entries({ 1: 7 }) };
  const ask = (variables, ...rest) => pick([...GPU, ...rest], installed(userFiles, variables));
  const replaced = ask(
    { AITER_CONFIG_GEMM_A8W8_BLOCKSCALE: "/mine/a.csv:/gone.csv" },
    "--library=aiter",
    BLOCK_GEMM,
  );
  assert.equal(replaced.match, "default");
  assert.match(trailOf(replaced), /own files for it are not read.*a\.csv:2, with M=32/);
  assert.equal(
    ask({ VLLM_TUNED_CONFIG_FOLDER: "/mine" }, "--library=vllm", MOE).pick,
    "BLOCK_SIZE_M=7",
  );
  assert.equal(ask({ SGLANG_MOE_CONFIG_DIR: "/mine" }, "--library=sglang", MOE).match, "default");
  assert.equal(ask({ CU_NUM: "80" }, "--library=aiter", BLOCK_GEMM).match, "default");
  assert.equal(ask({ MIOPEN_DEBUG_CONV_WINOGRAD: "0" }, CONV).pick, "Slow:1,2,[3]");
});

test("SGLang takes the installed Triton's file, and an editable package is followed", () => {
  const host = installed({ [`${SITE}/triton-3.1.0+git1.dist-info/METADATA`]: "" });
  assert.equal(pick([...GPU, "--library=sglang", MOE], host).pick, "BLOCK_SIZE_M=31");
  for (const link of [
    { "easy-install.pth": "import os\n/app\n" },
    { "__editable___aiter_finder.py": "MAPPING = {'aiter': '/app/aiter'}\n" },
  ]) {
    const editable = machine(
      { ...below("app", PACKAGES), ...below(SITE, link) },
      { VIRTUAL_ENV: "/venv" },
    );
    assert.equal(pick([...GPU, "--library=aiter", BLOCK_GEMM], editable).match, "exact");
  }
});

test("a user's MIOpen record hides the system's, unless it is of another version", () => {
  const version = (patch) =>
    ["MAJOR 3", "MINOR 3", `PATCH ${patch}`, "TWEAK a"]
      .map((part) => `#define MIOPEN_VERSION_${part}\n`)
      .join("");
  const ask = (patch) =>
    run(
      NATIVE,
      ["pick", ...GPU, CONV],
      installed({
        [`home/me/.config/miopen/${USER_DB}`]: `${CONV_KEY}=${record("Slow", 2)}\n`,
        "opt/rocm/include/miopen/version.h": version(patch),
      }),
    );
  assert.match(ask(0).stdout, /pick +Slow:1,2,\[3\]/);
  assert.match(ask(1).stdout, /pick +Fast/);
  assert.match(ask(1).stderr, /installed MIOpen is 3_3_1_a.*stale-version/);
});

test("a miss names what it came near to", () => {
  const near = (...rest) =>
    pick(["--db", TREE, ...rest]).trail.find(({ step }) => step === "near").text;
  assert.match(near("--gpu=mi308x", "--library=aiter", BLOCK_GEMM), /gfx942 with 304 CUs/);
  assert.match(near("--gpu=AMD Instinct MI300X VF", "--library=sglang", MOE), /MI300X\.json/);
  assert.match(near("--gpu=AMD_Radeon_Graphics", "--library=vllm", MOE), /MI300X\.json/);
  assert.match(near(...GPU, CONV.replace("n=2", "n=3")), /batch size 2 has a record/);
  const refused = run(NATIVE, ["pick", "--db", TREE, "--gpu=AMD_Radeon_Graphics", CONV]);
  assert.match(refused.stderr, /'AMD_Radeon_Graphics' is neither an arch/);
});

test("AITER's compiled table keeps one kernel for both types, and the logged row's splitK", () => {
  const answer = pickFrom({ "a8w8_tuned_gemm.csv": A8W8 }, "gemm i8 m=16 n=512 k=1024 transB");
  assert.equal(
    answer.pick,
    "libtype=ck,splitK=2,kernelName=a8w8_rowwise_128x16x32x128_intrawave_v2",
  );
});

test("a file that cannot be read says what to give instead", () => {
  for (const [name, contents, message] of [
    ["gfx942130.HIP.fdb.txt.bz2", "BZh9", /bzip2 -dk/],
    ["gfx942130.db", "SQLite format 3\0", /SQLite.*\.db\.txt/],
    ["records.txt", FIND_DB, /only a file's name tells their GPU/],
    ["config.json", ENTRIES, /name of a file of Triton configs/],
    ["a8w8_untuned_gemm.csv", "M,N,K\n1,2,3\n", /list of AITER's problems/],
    [BLOCK_FILE, BLOCKSCALE.replace("304,16", "304,x"), /:2: M must be a whole number/],
  ]) {
    const { status, stderr } = run(NATIVE, ["tables", name], {
      cwd: scratch({ [name]: contents }),
    });
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test("a table as a spreadsheet saves it gives the same pick, and a warning", () => {
  const saved = `\uFEFFMy results\r\n\r\n${BLOCKSCALE.replaceAll(",", ";").replaceAll("\n", "\r\n")}`;
  const clean = pickFrom({ [BLOCK_FILE]: BLOCKSCALE }, BLOCK_GEMM);
  assert.equal(pickFrom({ [BLOCK_FILE]: saved }, BLOCK_GEMM).pick, clean.pick);
  assert.ok(codesOf(scratch({ [BLOCK_FILE]: saved })).includes("not-as-read"));
  const layer = "moe fp8 tokens=64 experts=8 inter=256 hidden=1024 topk=2 block=128";
  const withPoints = FMOE.replaceAll(",1,0,", ",1.0,0.0,");
  assert.equal(pickFrom({ "tuned_fmoe.csv": withPoints }, layer).match, "exact");
  const spaced = scratch({ [USER_DB]: FIND_DB.replaceAll(",", ", ") });
  assert.match(run(NATIVE, ["tables", spaced]).stderr, /:1: the record is of no use/);
});

test("a mixed log is graded by each line's own library, on the GPU that it names", () => {
  const cwd = scratch({ "serve.log": SERVING_LOG });
  const audit = JSON.parse(
    succeed(NATIVE, ["audit", "--db", TREE, "serve.log", "--json", "--untuned-to=out/"], { cwd }),
  );
  assert.deepEqual(audit.problems.map(({ library, grade }) => `${library} ${grade}`).sort(), [
    "aiter default",
    "aiter default",
    "aiter nearest",
    "miopen undetermined",
    "sglang exact",
    "vllm exact",
  ]);
  assert.deepEqual([audit.what_if, audit.skipped, audit.logged_once], [null, 0, 5]);
  assert.equal(
    audit.libraries.find(({ library }) => library === "aiter").shares.default.problems,
    2,
  );
  assert.match(audit.warnings.join(), /SGLang logged a miss where its tables here give a hit/);
  assert.match(audit.notes.join(), /count no calls.*no count of tokens.*costs time at start-up/);
  const written = (name) => readFileSync(join(cwd, "out", name), "utf8");
  assert.equal(written("a8w8_blockscale_untuned_gemm.csv"), "M,N,K\n72,512,1024\n");
  assert.match(written("miopen.sh"), /^MIOpenDriver convfp16 -n 4 -c 64 /);
  assert.match(audit.next_steps.join(), /gemm_moe_tune\.py -i out\/untuned_fmoe\.csv/);
  const again = report(
    "audit",
    "--db",
    TREE,
    ...GPU,
    ...audit.untuned_files.map((file) => join(cwd, file)),
  );
  const untuned = ({ problems }) =>
    problems
      .filter(({ grade }) => grade !== "exact")
      .map(({ problem }) => problem)
      .sort();
  assert.deepEqual(untuned(again), untuned(audit));
});

test("a model's layers go to each back end, and count once", () => {
  const model = ["--model", join(SEEDS, "model/experts.txt"), "--tokens=16", ...GPU];
  const all = report("audit", "--db", TREE, ...model);
  const alone = report("audit", "--db", join(TREE, "aiter"), ...model);
  assert.equal(all.calls, alone.calls);
  assert.deepEqual(all.libraries.map(({ library }) => library).sort(), ["aiter", "sglang", "vllm"]);
  assert.ok(
    all.problems.every(
      ({ library, alternative }) => (library !== "aiter") === (alternative === true),
    ),
  );
});

function exported(format, sources, output = "out") {
  const cwd = scratch(
    Object.assign({}, ...sources.map((files, node) => below(`node${node}`, files))),
  );
  const given = sources.map((_, node) => `--db=node${node}`);
  const { status, stderr } = run(NATIVE, ["export", ...given, "--format", format, "-o", output], {
    cwd,
  });
  assert.equal(status, 0, stderr);
  return { cwd, stderr, read: (name) => readFileSync(join(cwd, output, name), "utf8") };
}

test("AITER's rows merge by the least time, over all their columns", () => {
  const second =
    "cu_num,M,N,K,splitK,us,kernelName,mine\n304,16,512,1024,0,5.0,faster,1\n304,128,512,1024,0,0,unrun,1\n";
  const { stderr, read, cwd } = exported("aiter", [
    { [BLOCK_FILE]: BLOCKSCALE },
    { [BLOCK_FILE]: second },
  ]);
  assert.match(
    stderr,
    /node1\/\S+:2 is kept over node0\/\S+:2\n.*node0\/\S+:3 is kept over node1\S+:3\n.*2 conflicts/,
  );
  assert.equal(read(BLOCK_FILE).split("\n")[1], "gfx942,304,16,512,1024,ck,0,0,5.0,faster,0,0,0,1");
  assert.deepEqual(
    codesOf(join(cwd, "out")).filter((code) => code !== "hole"),
    [],
  );
  const again = run(NATIVE, ["export", "--db=node0", "--format=aiter", "-o", "out"], { cwd });
  assert.match(again.stderr, /exists, and its rows would be lost/);
  succeed(NATIVE, ["export", "--db=out", "--db=node0", "--format=aiter", "-o", "out"], { cwd });
  assert.match(read(BLOCK_FILE), /faster/);
});

test("an engine's entries merge with the last given, and MIOpen's solver by solver", () => {
  const engine = exported("vllm", [
    { [MOE_FILE]: entries({ 1: 16, 64: 32 }) },
    { [MOE_FILE]: entries({ 8: 8, 64: 64 }) },
  ]);
  assert.deepEqual(JSON.parse(engine.read(MOE_FILE)), JSON.parse(entries({ 1: 16, 8: 8, 64: 64 })));
  assert.match(engine.stderr, /1 conflict\./);
  const records = exported("miopen", [
    { [USER_DB]: `${CONV_KEY}=${record("A", 2)};${record("B", 3)}\n` },
    { [USER_DB]: `${CONV_KEY}=${record("B", 1)};${record("A", 0)}\n` },
  ]);
  assert.equal(records.read(USER_DB), `${CONV_KEY}=${record("A", 2)};${record("B", 1)}\n`);
});

test("a failed export writes nothing", () => {
  const cwd = scratch({
    "in/a8w8_tuned_gemm.csv": A8W8,
    "in/tuned_fmoe.csv": FMOE,
    "out/tuned_fmoe.csv": "mine",
  });
  assert.equal(
    run(NATIVE, ["export", "--db=in", "--format=aiter", "-o", "out"], { cwd }).status,
    2,
  );
  assert.deepEqual(readdirSync(join(cwd, "out")), ["tuned_fmoe.csv"]);
  assert.match(
    run(NATIVE, ["export", "--db=in", "--format=aiter", "-o", "a.csv"], { cwd }).stderr,
    /Give a folder/,
  );
  assert.ok(!existsSync(join(cwd, "a.csv")));
});

test("coverage, map and diff work for all four", () => {
  const { libraries } = report("coverage", TREE, ...GPU);
  const shapes = libraries.map(({ library, devices }) => [
    library,
    devices[0].cells.reduce((sum, cell) => sum + cell.shapes, 0),
  ]);
  assert.deepEqual(Object.fromEntries(shapes), { aiter: 3, miopen: 2, sglang: 2, vllm: 2 });
  for (const [library, problem] of [
    ["aiter", BLOCK_GEMM],
    ["vllm", MOE],
    ["sglang", MOE],
    ["miopen", CONV],
  ]) {
    assert.ok(
      succeed(NATIVE, ["map", "--db", TREE, ...GPU, "--library", library, problem]).length > 100,
    );
  }
  const edited = Object.entries({ ...PACKAGES, ...below("miopen", MIOPEN) }).map(([name, text]) => [
    name,
    text
      .replace("ck,8,0", "ck,8,3")
      .replace('"num_warps": 2', '"num_warps": 8')
      .replace("Slow:0.9", "Slow:0.1"),
  ]);
  const { devices } = report("diff", TREE, scratch(Object.fromEntries(edited)), ...GPU);
  assert.deepEqual(
    devices.map(({ library }) => library),
    ["aiter", "vllm", "sglang", "miopen"],
  );
});

test("check finds what makes a library fail", () => {
  const repeated = `${BLOCKSCALE}gfx942,304,16,512,1024,ck,9,0,7,other,0,0,0\n`;
  assert.ok(
    codesOf(join(scratch({ [BLOCK_FILE]: repeated }), BLOCK_FILE)).includes("repeated-key"),
  );
  const versioned = ENTRIES.replace("{", '{"triton_version": "3.4.0",');
  assert.deepEqual(codesOf(scratch({ [`vllm/${MOE_FILE}`]: versioned })), []);
  assert.deepEqual(codesOf(scratch({ [blockFile(",")]: versioned })), ["fatal-key"]);
});

const REAL = {
  aiter: "aiter/configs",
  vllm: "vllm/vllm",
  sglang: "vllm/sglang",
  miopen: "miopen/db",
};

test("check finds the known defects of the real files", needsCorpus, () => {
  const { findings } = report("check", ...[...Object.values(REAL), "miopen/user"].map(corpus));
  const counts = [...groupBy(findings, ({ code }) => code)].map(([code, items]) => [
    code,
    items.reduce((sum, { more = 0 }) => sum + 1 + more, 0),
  ]);
  assert.deepEqual(Object.fromEntries(counts), {
    "large-error": 31,
    "types-collide": 24,
    "bad-time": 163,
    "copied-table": 22,
    "hidden-row": 100,
    "unreachable-token": 8,
    "short-row": 11,
    "dropped-row": 14,
    hole: 7,
    "hidden-device-name": 7,
    "unreachable-name": 6,
    "other-loader": 1,
    "generic-device-name": 8,
    "old-triton": 2,
    "shallow-tile": 9,
    "unsorted-keys": 8,
    "zero-time": 108,
    "impossible-size": 29,
    "unsorted-items": 37,
    tie: 39,
    "naive-winner": 160,
    "slower-user-record": 6,
  });
});

test("the real tables come out of export with the same picks", needsCorpus, () => {
  for (const [format, path] of Object.entries(REAL)) {
    const output = join(scratch(), format);
    succeed(NATIVE, ["export", "--db", corpus(path), "--format", format, "-o", output]);
    const { compared, devices } = report("diff", corpus(path), output);
    assert.ok(compared > 1000, format);
    assert.deepEqual(devices, [], format);
  }
});

test("the real logs are graded by their own libraries", needsCorpus, () => {
  const sources = [...Object.values(REAL), "hipblaslt/asm_full"].map(
    (path) => `--db=${corpus(path)}`,
  );
  const grades = (log) =>
    report("audit", ...sources, ...GPU, corpus(log))
      .problems.map(({ library, grade }) => `${library} ${grade}`)
      .sort();
  assert.deepEqual(grades("cases/vllm-serve.log"), [
    "aiter nearest",
    "hipblaslt default",
    "vllm default",
  ]);
  assert.deepEqual(grades("cases/sdxl-miopen.log"), Array(3).fill("miopen undetermined"));
  const every = report(
    "audit",
    ...sources,
    ...GPU,
    corpus("aiter/vectors/log.txt"),
    corpus("vllm/vectors/log.txt"),
  );
  assert.deepEqual([every.skipped, every.problems.length], [0, 30]);
});
