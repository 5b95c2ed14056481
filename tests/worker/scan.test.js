// The built-in scan, and spaces whose parameters change.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NATIVE, picks, ROOT, run, scratch, succeed } from "../support/programs.js";
import { googleBenchmark, layoutCD, row, scanConfig } from "../support/rocprim.js";
import { hasProgram, skipUnless, tune } from "../support/worker.js";

const builtIn = (name) => readFileSync(join(ROOT, "native-worker/kernels", name), "utf8");
const EMULATED = ["--backend", "cpu", "--no-retime"];
const ALIGNMENT = "lookback_scan_state_alignment";
const config = (threads, items, algorithm, alignment) =>
  `block_size=${threads},items_per_thread=${items},block_scan_algo=${algorithm},${ALIGNMENT}=${alignment}`;

for (const arch of ["gfx942", "gfx1100"]) {
  test(`emulated for ${arch}, scan agrees with its reference`, () => {
    const cwd = scratch({
      "c.txt": [
        config(64, 1, "using_warp_scan", 0),
        config(128, 12, "reduce_then_scan", 64),
        config(256, 2, "using_warp_scan", 128),
      ].join("\n"),
      "p.txt": ["i32 n=1", "i32 n=1536", "i64 n=5003", "f32 n=3071", "f64 n=1537"]
        .map((each) => `scan ${each}\n`)
        .join(""),
    });
    const { rows } = tune(cwd, [
      ...EMULATED,
      "--arch",
      arch,
      "--configs",
      "c.txt",
      "--problems",
      "p.txt",
    ]);
    assert.deepEqual(
      [...new Set(rows.map((each) => `${each.Status} ${each.Verified}`))],
      ["ok True"],
    );
    assert.ok(rows.length >= 15);
  });
}

test("the look-back adds up tiles that have no prefix yet, and a wrong sum shows", () => {
  // The emulator ends each block before the next, so here most tiles keep their prefix back.
  const late = builtIn("scan_lookback.hip").replace(
    "if (lane == 0) {",
    "if (lane == 0 && tile % 150 == 0) {",
  );
  const statusOf = (lookBack) => {
    assert.notEqual(lookBack, builtIn("scan_lookback.hip"));
    const cwd = scratch({
      "scan.hip": builtIn("scan.hip"),
      "my.kernel": builtIn("scan.kernel"),
      "scan_lookback.hip": lookBack,
      "c.txt": "block_size=64,items_per_thread=1",
    });
    const command = [
      ...EMULATED,
      "--kernel",
      "my.kernel",
      "--configs",
      "c.txt",
      "scan i64 n=12000",
    ];
    return tune(cwd, command, { status: lookBack === late ? 0 : 1 }).rows[0].Status;
  };
  assert.equal(statusOf(late), "ok");
  assert.equal(statusOf(late.replace("earlier += lane", "earlier = lane")), "wrong");
});

for (const arch of ["gfx90a", "gfx942", "gfx1100", "gfx1201"]) {
  test(
    `scan's starting lists compile for ${arch}`,
    skipUnless(hasProgram("clang-19"), "LLVM 19"),
    () => {
      const cwd = scratch({ "p.txt": "scan int\nscan int64_t n=9\nscan float n=9\nscan double\n" });
      const { problems, pruned } = tune(cwd, [
        "--dry-run",
        "--compiler",
        "clang-19",
        "--arch",
        arch,
        "--top",
        "2",
        "--problems",
        "p.txt",
      ]);
      assert.deepEqual(pruned, []);
      assert.ok(problems.length === 4 && problems.every(({ configs }) => configs.length > 0));
    },
  );
}

test("the bundled database has scan, measured on NVIDIA and as starting lists for AMD", () => {
  const summary = (gpu) =>
    picks(NATIVE, ["--gpu", gpu, "scan int"]).map(({ library, match, evidence, borrowed }) =>
      [library, match, evidence, borrowed].join(),
    );
  assert.deepEqual(["h200", "mi300x"].flatMap(summary), [
    "custom,exact,measured,false",
    "custom,general,unmeasured,false",
  ]);
});

/** The built-in description, with these parameters in place of its own. */
const description = (...parameters) =>
  builtIn("scan.kernel").replace(
    /^(parameter.*\n)+/m,
    parameters.map((each) => `parameter ${each}\n`).join(""),
  );
const OLD = ["block_size = 64", "items_per_thread = 1 2", "block_scan_algo = using_warp_scan"];
const NEW = [...OLD, `${ALIGNMENT} = 0 64`];
const COMMAND = [
  "--backend",
  "cpu",
  "--kernel",
  "scan.kernel",
  "--space",
  "exhaustive",
  "scan int n=300",
];
const generate = (cwd, ...options) =>
  run(NATIVE, ["gen", "out.debug", "--allow-emulated", "-o", "next.tdb", ...options], { cwd });
const measuredIn = (cwd) =>
  picks(NATIVE, ["--db", "next.tdb", "--arch", "gfx942", "--top", "9", "scan int n=300"], {
    cwd,
  })[0]
    .candidates.map((each) => each.config)
    .sort();

test("when scan gains the alignment, only the new points run, beside the shipped row", () => {
  const cwd = scratch({ "scan.kernel": description(...OLD) });
  const before = tune(cwd, COMMAND);
  succeed(NATIVE, ["gen", "out.debug", "--allow-emulated", "-o", "shipped.tdb"], { cwd });
  const shipped = `${before.problems[0].winner},${ALIGNMENT}=0`;
  writeFileSync(join(cwd, "scan.kernel"), description(...NEW));
  const again = [...COMMAND, "--db", "shipped.tdb", "--no-retime"];
  const after = tune(cwd, again);
  const added = [1, 2].map((items) => config(64, items, "using_warp_scan", 64));
  assert.deepEqual(
    after.rows
      .slice(before.rows.length)
      .map((each) => each.PerfConfig)
      .sort(),
    [...added, shipped].sort(),
  );
  assert.deepEqual([after.problems[0].pick, after.problems[0].candidates.ok], [shipped, 4]);
  assert.match(
    after.stderr,
    new RegExp(
      `results file that lack ${ALIGNMENT} take its default, ${ALIGNMENT}=0[^]*database that lack`,
    ),
  );
  assert.equal(tune(cwd, again).added, 0);

  assert.match(
    generate(cwd, "--base", "shipped.tdb").stderr,
    new RegExp(`lack a parameter take its default: ${ALIGNMENT}=0`),
  );
  assert.deepEqual(
    measuredIn(cwd),
    [...added, ...added.map((each) => each.replace(/64$/, "0"))].sort(),
  );
});

test("a removed parameter or value is reported, and its rows are left out", () => {
  const cwd = scratch({ "scan.kernel": description(...NEW) });
  tune(cwd, [...COMMAND, "--no-retime"]);
  writeFileSync(join(cwd, "scan.kernel"), description(...NEW).replace("= 1 2", "= 1"));
  const narrowed = tune(cwd, [...COMMAND, "--no-retime"]);
  assert.match(
    narrowed.stderr,
    /does not declare items_per_thread=2, so configs in the results file that have it are left out/,
  );
  assert.match(
    generate(cwd).stderr,
    /no longer has items_per_thread=2, so rows with it are left out \(2 rows\)/,
  );
  assert.deepEqual(
    measuredIn(cwd),
    [0, 64].map((alignment) => config(64, 1, "using_warp_scan", alignment)),
  );
  writeFileSync(join(cwd, "scan.kernel"), description(...OLD));
  const older = tune(cwd, [...COMMAND, "--no-retime"]);
  assert.match(older.stderr, new RegExp(`has no parameter '${ALIGNMENT}', so configs`));
  assert.equal(older.added, 2);
  assert.match(generate(cwd).stderr, new RegExp(`no longer has the parameter '${ALIGNMENT}'`));
});

test("a source that was edited to gain a parameter keeps its rows with `continues`", () => {
  const files = { "scan.kernel": description(...OLD), "scan.hip": builtIn("scan.hip") };
  const cwd = scratch(files);
  const { rows } = tune(cwd, [...COMMAND, "--no-retime"]);
  const edited = (more) =>
    scratch({
      "scan.kernel": description(...NEW) + more,
      "scan.hip": `${files["scan.hip"]}// edited\n`,
      "out.debug": readFileSync(join(cwd, "out.debug")),
    });
  const afresh = tune(edited(""), [...COMMAND, "--no-retime"]);
  assert.equal(afresh.added, 4);
  assert.ok(afresh.stderr.includes(`\`continues ${rows[0].KernelHash}\``), afresh.stderr);
  assert.equal(
    tune(edited(`continues ${rows[0].KernelHash}`), [...COMMAND, "--no-retime"]).added,
    3,
  );
});

/** Stands in for benchmark_device_scan: prints the report of those that the filter names. */
const BENCHMARK = `#!${process.execPath}
const { benchmarks } = require("./all.json");
const filter = new RegExp(process.argv.at(-1).replace("--benchmark_filter=", ""));
console.log(JSON.stringify({ benchmarks: benchmarks.filter(({ name }) => filter.test(name)) }, null, 2));`;

test("rocPRIM's own benchmark is tuned through exec, and exported", () => {
  const header = (...values) => layoutCD("D", [row("gfx942/mi300x", "int", ...values)]);
  const example = (name) => join(ROOT, "examples/rocprim", name);
  const runs = [
    ["int", 256, 21, [7e11]],
    ["int", 128, 2, [8e11], { method: "reduce_then_scan" }],
    ["int", 128, 21, [1e11]],
    ["int64_t", 128, 2, [9e11]],
  ];
  const cwd = scratch({
    "scan.hpp": header(256, 21),
    "all.json": googleBenchmark("gfx942", "", runs),
    "space.kernel": readFileSync(example("scan.kernel"), "utf8")
      .replace(/= 1 2 3.* 24/, "= 2 21")
      .replace("64 128 256", "128 256")
      .replace("0 64 128", "0"),
  });
  writeFileSync(join(cwd, "benchmark"), BENCHMARK, { mode: 0o755 });
  const { problems } = tune(cwd, [
    "--command",
    `${example("time_scan.sh")} ./benchmark`,
    "--library",
    "rocprim",
    "--kernel",
    "space.kernel",
    "--db",
    "scan.hpp",
    "--gpu",
    "mi300x",
    "--space",
    "exhaustive",
    "scan int",
  ]);
  const [{ pick, gain_percent: gain, candidates }] = problems;
  assert.deepEqual(
    [pick, gain.toFixed(1), candidates.ok, candidates.invalid],
    [scanConfig(256, 21, undefined, 0), "14.3", 3, 5],
  );
  succeed(NATIVE, ["gen", "out.debug", "--base", "scan.hpp", "-o", "tuned.tdb"], { cwd });
  succeed(NATIVE, ["export", "--db", "tuned.tdb", "--format", "rocprim", "-o", "scan.hpp"], {
    cwd,
  });
  assert.equal(
    readFileSync(join(cwd, "scan.hpp"), "utf8"),
    header(128, 2, { method: "reduce_then_scan" }),
  );
});
