// From the results of rocPRIM's tuners to its headers.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { corpus, NATIVE, needsCorpus, picks, run, scratch, succeed } from "../support/programs.js";
import {
  googleBenchmark,
  kernelTunerCache,
  layoutB,
  layoutCD,
  row,
  scanConfig,
} from "../support/rocprim.js";

const MI300X = ["gfx942:sramecc+:xnack-", "AMD Instinct MI300X"];
const HEAD = { arch_name: "gfx942", algo_name: "device_scan", value_type: "int" };
const SHIPPED = {
  B: (rows) =>
    layoutB(
      "scan",
      rows.map((each) => ({ ...each, arch: each.arch.split("/")[0] })),
    ),
  C: (rows) => layoutCD("C", rows),
  D: (rows) => layoutCD("D", rows),
};
const ROWS = [row("gfx908/mi100", "int", 128, 14), row("gfx942/mi300x", "int", 256, 21)];
const squeeze = (text) => text.replace(/\s+/g, " ");

/** Runs `gen` on the results, over a header if one is given. */
function revise(results, header, ...options) {
  const cwd = scratch(header ? { ...results, "scan.hpp": header } : results);
  const command = ["gen", ...Object.keys(results), "-o", "out.tdb", "--json", ...options];
  const { status, stdout, stderr } = run(
    NATIVE,
    header ? [...command, "--base", "scan.hpp"] : command,
    { cwd },
  );
  const ask = (device = "mi300x", type = "int") =>
    picks(NATIVE, ["--db", "out.tdb", "--gpu", device, `scan ${type}`], { cwd })[0];
  const update = () => {
    const result = run(
      NATIVE,
      ["export", "--db", "out.tdb", "--format", "rocprim", "-o", "scan.hpp"],
      { cwd },
    );
    return { ...result, text: readFileSync(join(cwd, "scan.hpp"), "utf8") };
  };
  return { cwd, status, stderr, rows: status === 0 ? JSON.parse(stdout).rows : [], ask, update };
}

test("the fastest wins, the first of equals, and a missing speed is 0", () => {
  const json = googleBenchmark(...MI300X, [
    ["int", 64, 1, [undefined]],
    ["int", 128, 10, [9e10]],
    ["int", 256, 3, [9e10]],
    ["rocprim::half", 64, 2, [1e9]],
  ]);
  for (const results of [
    { "a.json": json },
    { "a.json.gz": gzipSync(`\uFEFF\r\n${json.replaceAll("\n", "\r\n")}`) },
  ]) {
    const { ask, stderr } = revise(results);
    assert.deepEqual(
      [ask().pick, ask().evidence, ask("mi300x", "bf16").pick, ask("mi300x", "short").match],
      [scanConfig(128, 10), "measured", scanConfig(64, 2), "default"],
    );
    assert.match(
      stderr,
      /block_load_method is not given, and takes its default, block_load_transpose \(4 results\)/,
    );
  }
});

test("a shipped row is replaced only when the gain passes the noise test", () => {
  // Both have a coefficient of variation of 2%, which takes a gain of 1.96 x sqrt(2) x 2% = 5.54%.
  const around = (mean) => [0.98, 1, 1.02].map((share) => share * mean);
  const fate = (mean, ...options) => {
    const results = {
      "a.json": googleBenchmark(...MI300X, [
        ["int", 256, 21, around(100)],
        ["int", 128, 8, around(mean)],
      ]),
    };
    const { rows, ask } = revise(results, SHIPPED.B(ROWS), ...options);
    return [rows[0].fate, ask().fields.items_per_thread, rows[0].needed_percent?.toFixed(2)];
  };
  assert.deepEqual(fate(105.5), ["within_noise", 21, "5.54"]);
  assert.deepEqual(fate(105.6), ["replaced", 8, "5.54"]);
  assert.deepEqual(fate(109, "--min-gain", "10%"), ["within_noise", 21, "10.00"]);
  assert.deepEqual(fate(99), ["confirmed", 21, undefined]);
});

test("aggregates, a cv member and default_config are understood", () => {
  const document = JSON.parse(
    googleBenchmark(...MI300X, [
      ["int", 0, 0, [100]],
      ["int", 128, 8, [110]],
    ]),
  );
  const [shipped, winner] = document.benchmarks;
  const aggregate = (kind, value) => ({
    name: `${winner.name}_${kind}`,
    run_type: "aggregate",
    items_per_second: value,
  });
  document.benchmarks = [
    { ...shipped, cv: 0.03 },
    aggregate("mean", 110),
    aggregate("median", 500),
    aggregate("stddev", 4.4),
    aggregate("cv", 0.04),
  ];
  const [change] = revise({ "a.json": JSON.stringify(document) }, SHIPPED.C(ROWS)).rows;
  assert.deepEqual(
    [change.fate, change.gain_percent, change.needed_percent],
    ["replaced", 10, 9.8],
  );
});

test("a shipped row that was not timed stays, and a bucket with none takes its winner", () => {
  const { rows } = revise(
    {
      "a.json": googleBenchmark(...MI300X, [
        ["int", 64, 1, [5]],
        ["float", 64, 1, [5]],
      ]),
    },
    SHIPPED.D(ROWS),
  );
  assert.deepEqual(
    rows.map(({ problem, fate }) => [problem, fate]),
    [
      ["scan f32", "added"],
      ["scan i32", "uncompared"],
    ],
  );
});

test("a config that failed in one repetition does not win", () => {
  const json = googleBenchmark(...MI300X, [
    ["int", 64, 1, [900, 0, 900]],
    ["int", 128, 10, [100, 100, 100]],
  ]);
  assert.equal(revise({ "a.json": json }).ask().pick, scanConfig(128, 10));
});

test("an exclusive scan's timings do not compete with an inclusive one's", () => {
  const inclusive = googleBenchmark(...MI300X, [
    ["int", 64, 1, [5]],
    ["int", 64, 2, [6]],
  ]);
  const exclusive = googleBenchmark(...MI300X, [["int", 128, 10, [9]]]).replace("false", "true");
  const { ask, stderr } = revise({ "a.json": inclusive, "b.json": exclusive });
  assert.equal(ask().pick, scanConfig(64, 2));
  assert.match(stderr, /1 result of another .*variant/);
});

test("export leaves a row alone that was changed in the header and not measured", () => {
  const results = { "a.json": googleBenchmark(...MI300X, [["float", 64, 7, [2]]]) };
  const { cwd, update } = revise(results, SHIPPED.D(ROWS));
  const newer = [row("gfx908/mi100", "int", 64, 9), ROWS[1]];
  writeFileSync(join(cwd, "scan.hpp"), SHIPPED.D(newer));
  assert.equal(
    squeeze(update().text),
    squeeze(SHIPPED.D([...newer, row("gfx942/mi300x", "float", 64, 7)])),
  );
});

const ENTRIES = [
  [256, 21, 0, 0.8],
  [64, 1, 0, "CompilationFailedConfig"],
  [256, 20, 64, 0.7],
  [64, 2, 0, 1e20],
];

test("a cache is read whether it is closed, unclosed or cut, and the shipped row takes the default", () => {
  const open = kernelTunerCache(null, ENTRIES);
  for (const text of [kernelTunerCache(HEAD, ENTRIES), open, open.slice(0, -30)]) {
    const { ask, rows, stderr } = revise(
      { "device_scan_gfx942_int_cache.json": text },
      SHIPPED.D(ROWS),
    );
    assert.deepEqual(
      [ask().pick, rows[0].gain_percent.toFixed(1)],
      [scanConfig(256, 20, undefined, 64), "14.3"],
    );
    assert.match(stderr, /lookback_scan_state_alignment takes its default, 0, in the shipped row/);
  }
  assert.equal(
    revise({ "device_scan_gfx942_int64_t_cache.json": open }).rows[0].problem,
    "scan i64",
  );
  assert.match(revise({ "cache.json": open }).stderr, /cache.json: the cache has no arch_name/);
});

test("a parameter that a header has no place for is reported", () => {
  const cache = kernelTunerCache(HEAD, ENTRIES);
  const old = revise({ "a.json": cache }, SHIPPED.B(ROWS));
  assert.match(
    old.stderr,
    /layout B, which has no place for lookback_scan_state_alignment \(1 result\)/,
  );
  assert.equal(old.ask().pick, scanConfig(256, 21));
  const gone = revise({ "a.json": cache.replaceAll('"ipt"', '"unroll":2,"ipt"') });
  assert.match(gone.stderr, /scan has no parameter 'unroll' \(4 results\).*no result can be used/s);
  const injected = revise({ "a.json": cache.replaceAll("using_warp_scan", "x};evil()") });
  assert.match(injected.stderr, /block_scan_algo cannot be/);
});

for (const [layout, write] of Object.entries(SHIPPED)) {
  test(`layout ${layout}: export changes a row's values and no other byte`, () => {
    const results = {
      "a.json": googleBenchmark(...MI300X, [
        ["int", 256, 21, [1]],
        ["int", 64, 7, [2], { method: "reduce_then_scan" }],
      ]),
    };
    const decorate = (text) => `\uFEFF/* é */ ${text}\t// the end`.replaceAll("\n", " \r\n");
    const { update } = revise(results, decorate(write(ROWS)));
    assert.equal(
      update().text,
      decorate(
        write([ROWS[0], row("gfx942/mi300x", "int", 64, 7, { method: "reduce_then_scan" })]),
      ),
    );
    assert.match(update().stderr, /has these rows already/);
  });

  test(`layout ${layout}: new rows and targets are written as the header's own are`, () => {
    const results = {
      "a.json": googleBenchmark(...MI300X, [["rocprim::half", 64, 3, [1]]]),
      "b.json": googleBenchmark("gfx1201", "AMD Radeon RX 9070 XT", [
        ["int8_t", 128, 5, [1]],
        ["double", 256, 6, [1]],
      ]),
    };
    const added = [
      row("gfx942/mi300x", "rocprim::half", 64, 3),
      row("gfx1201/rx9070", "double", 256, 6),
      row("gfx1201/rx9070", "int8_t", 128, 5),
    ];
    assert.equal(
      squeeze(revise(results, write(ROWS)).update().text),
      squeeze(write([...ROWS, ...added])),
    );
  });
}

test("the late parameter is added to the row and its tag, or refused by layout B", () => {
  const results = { "a.json": kernelTunerCache(HEAD, ENTRIES) };
  const changed = [ROWS[0], row("gfx942/mi300x", "int", 256, 20, { alignment: 64 })];
  assert.equal(revise(results, SHIPPED.D(ROWS)).update().text, SHIPPED.D(changed));
  const { cwd } = revise({ ...results });
  const folder = scratch({
    "one/device_scan.hpp": SHIPPED.C(ROWS),
    "two/device_scan.hpp": SHIPPED.B(ROWS),
  });
  const { stderr } = run(
    NATIVE,
    ["export", "--db", "out.tdb", "--format", "rocprim", "-o", folder],
    { cwd },
  );
  assert.match(
    stderr,
    /two\/device_scan.hpp: layout B has no place for lookback_scan_state_alignment=64/,
  );
  assert.equal(readFileSync(join(folder, "one/device_scan.hpp"), "utf8"), SHIPPED.C(ROWS));
});

test("results that name no GPU go to their arch's only target, or need --gpu", () => {
  const results = { "a.json": kernelTunerCache(HEAD, ENTRIES) };
  const two = SHIPPED.D([...ROWS, row("gfx942/mi300a", "int", 256, 21)]);
  assert.match(revise(results, two).stderr, /2 targets for gfx942.*--gpu/);
  assert.equal(revise(results, two, "--gpu", "mi300a").rows[0].table, "gfx942_mi300a_scan");
  assert.match(
    revise(results, SHIPPED.D(ROWS.slice(0, 1))).stderr,
    /gfx942_generic_scan names no GPU, and so captures/,
  );
});

test("the built-in scan's timings are never exported as rocPRIM's", () => {
  const cwd = scratch({ "scan.hpp": SHIPPED.B(ROWS) });
  const { status, stderr } = run(NATIVE, ["export", "--format", "rocprim", "-o", "scan.hpp"], {
    cwd,
  });
  assert.deepEqual([status, /never exported as rocPRIM's/.test(stderr)], [2, true]);
});

test("a sample exported onto itself, or onto another layout, keeps its rows", needsCorpus, () => {
  const [b, c, d] = ["b", "c", "d"].map((layout) => corpus(`rocprim/sample-${layout}-scan.hpp`));
  for (const [source, target] of [
    [b, b],
    [c, c],
    [d, d],
    [c, d],
  ]) {
    const cwd = scratch({ "out.hpp": readFileSync(target) });
    succeed(NATIVE, ["export", "--db", source, "--format", "rocprim", "-o", "out.hpp"], { cwd });
    const text = readFileSync(join(cwd, "out.hpp"), "utf8");
    const unaligned = (header) => header.replace(/(alignment': |scan,\n +)\d+/g, "$1");
    assert.equal(
      source === target ? text : unaligned(text),
      source === target ? readFileSync(target, "utf8") : unaligned(readFileSync(target, "utf8")),
    );
    succeed(NATIVE, ["check", "out.hpp"], { cwd });
  }
});
