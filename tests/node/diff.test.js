import assert from "node:assert/strict";
import { test } from "node:test";
import { table } from "../support/logic.js";
import { debugFile } from "../support/measurements.js";
import { BUILDS, NATIVE, picks, run, scratch, succeed } from "../support/programs.js";
import { layoutCD, row } from "../support/rocprim.js";
import { CUBE_HASH, LARGE, monolith, SMALL, shard } from "../support/tables.js";

const CUBE = "gemm f16 m=1024 n=1024 k=1024";
const timed = (speeds) =>
  debugFile(
    Object.entries(speeds).map(([PerfConfig, TFlops]) => ({
      M: 1024,
      N: 1024,
      K: 1024,
      PerfConfig,
      TFlops,
    })),
  );
const exactly = (...sizes) =>
  table({ kind: "Equality", rows: sizes.map((m) => [[m, 33, 1, 65], 0]), name: "exact" });

const cwd = scratch({
  "old.inc": monolith({ gfx1100_gemm_f16: [SMALL], gfx942_gemm_f16: [LARGE] }),
  "gfx1103.inc": monolith({ gfx1103_gemm_f16: [LARGE] }),
  "new.inc": monolith({
    gfx1100_gemm_f16: [SMALL],
    gfx942_gemm_f16: [LARGE],
    gfx1103_gemm_f16: [LARGE],
  }),
  "small.inc": monolith({ gfx942_gemm_f16: [SMALL] }),
  "both.inc": monolith({ gfx942_gemm_f16: [SMALL, LARGE] }),
  "mapped.inc": shard("gfx942_gemm_f16", [SMALL, LARGE], [[CUBE_HASH, [1]]]),
  "remapped.inc": shard(
    "gfx942_gemm_f16",
    [SMALL, LARGE],
    [
      [CUBE_HASH, [1]],
      [7n, [0]],
    ],
  ),
  "cube.txt": CUBE,
  "timed.debug": timed({ [SMALL]: 100, [LARGE]: 400 }),
  "failed.debug": timed({ [SMALL]: "", [LARGE]: 400 }),
  "two/equality.yaml": exactly(17, 19),
  "two/grid.yaml": table(),
  "one/equality.yaml": exactly(17),
  "one/grid.yaml": table(),
  "hostile.debug": debugFile([{ PerfConfig: "<b>|@all[x](y)`", TFlops: 1 }]),
  "a.hpp": layoutCD("D", [row("gfx942/mi300x", "int", 256, 21)]),
  "b.hpp": layoutCD("D", [row("gfx942/mi300x", "int", 128, 7)]),
});

const diffed = (line, build = NATIVE) => run(build, ["diff", ...line.split(" ")], { cwd });

function diff(line, build) {
  const { status, stdout, stderr } = diffed(`${line} --json`, build);
  assert.notEqual(status, 2, stderr);
  return { ...JSON.parse(stdout), status, stderr };
}

for (const [name, build] of BUILDS) {
  test(`${name}: adding a gfx1103 list changes gfx1102 too, through fallback`, () => {
    const report = diff("old.inc new.inc", build);
    assert.deepEqual(
      report.tables.map(({ change, name }) => [change, name]),
      [["added", "gfx1103_gemm_f16"]],
    );
    const indirect = Object.fromEntries(
      report.devices.map((each) => [each.arch, each.only_through_fallback]),
    );
    assert.deepEqual(
      [indirect.gfx1100, indirect.gfx1102, indirect.gfx1103, indirect.gfx942],
      [undefined, true, false, undefined],
    );
    assert.match(
      diffed("old.inc new.inc", build).stdout,
      /only through fallback\n(.+\n)* {2}gfx1102 /,
    );
  });
}

test("each side's answer is what pick gives", () => {
  const { changes } = diff("old.inc new.inc --arch gfx1102");
  const problems = changes.map(({ problem }) => problem).join("\n");
  assert.ok(changes.length >= 36);
  for (const side of ["old", "new"]) {
    const answers = picks(NATIVE, ["--db", `${side}.inc`, "--arch", "gfx1102", "--problems", "-"], {
      cwd,
      input: problems,
    });
    assert.deepEqual(
      changes.map((change) => [change[side].table, change[side].pick]),
      answers.map(({ table, pick }) => [table, pick]),
    );
  }
});

test("an overlay gives what the merged source gives", () => {
  assert.deepEqual(diff("old.inc gfx1103.inc --overlay"), diff("old.inc new.inc"));
  assert.equal(
    diff("old.inc gfx1103.inc").tables.filter(({ change }) => change === "removed").length,
    2,
  );
});

test("a source does not differ from its import", () => {
  succeed(NATIVE, ["import", "old.inc", "two", "a.hpp", "-o", "all.tdb"], { cwd });
  const report = diff("all.tdb two --overlay --fail-on any");
  assert.deepEqual([report.status, report.changed, report.tables], [0, 0, []]);
  assert.ok(report.compared > 1000);
});

test("NEW takes OLD's policy unless one is named", () => {
  const line = "both.inc mapped.inc --arch gfx942 --problems cube.txt";
  assert.equal(diff(line).changed, 0);
  const [change] = diff(`${line} --policy narrowing`).changes;
  assert.deepEqual(
    [change.old.policy, change.new.policy, change.new.match],
    ["monolith", "narrowing", "exact"],
  );
  assert.equal(diff("mapped.inc mapped.inc --problems cube.txt --old-policy monolith").changed, 0);
  assert.match(diffed(`${line} --policy fastest`).stderr, /no library .* has a policy 'fastest'/);
});

test("a row that only one side has is found, and its loss fails the job", () => {
  const report = diff("two one --arch gfx942 --fail-on lost-coverage");
  assert.deepEqual(
    report.changes.map((change) => [change.problem, change.coverage, change.new.match]),
    [["gemm f16 m=19 n=33 k=65", "lost", "nearest"]],
  );
  assert.equal(report.status, 1);
  assert.equal(diff("one two --fail-on lost-coverage").status, 0);
  assert.equal(diff("one two --fail-on slower,any").status, 1);
  assert.equal(diff("two one").status, 0);
});

test("--fail-on any notices a map that only serves problems outside the grid", () => {
  const line = "mapped.inc remapped.inc --policy narrowing --old-policy narrowing --fail-on any";
  const report = diff(line);
  assert.deepEqual([report.changed, report.status], [0, 1]);
  assert.equal(diff(`${line} --problems cube.txt`).status, 0);
});

test("measurements give the change in speed, untuned and after quick tuning", () => {
  const line = "--overlay --gpu mi300x --fail-on slower --measurements";
  const slower = diff(`old.inc small.inc ${line} timed.debug`);
  assert.deepEqual(
    [slower.status, slower.speed],
    [1, { measured: 1, faster: 0, slower: 1, ratio: 0.25 }],
  );
  const faster = diff(`small.inc both.inc ${line} timed.debug`);
  assert.deepEqual(
    [faster.status, faster.tuned_speed],
    [0, { measured: 1, faster: 1, slower: 0, ratio: 4 }],
  );
  assert.deepEqual(diff(`old.inc small.inc ${line} failed.debug`).speed, {
    measured: 1,
    faster: 0,
    slower: 1,
    ratio: null,
  });
  const elsewhere = diff(
    "old.inc small.inc --gpu mi300a --fail-on slower --measurements timed.debug",
  );
  assert.equal(elsewhere.speed.measured, 0);
  assert.match(elsewhere.stderr, /nothing to go by/);
});

test("rocPRIM's rows are compared by type", () => {
  const { changes } = diff("a.hpp b.hpp --gpu mi300x");
  assert.deepEqual(
    changes.map(({ problem }) => problem),
    ["scan i32"],
  );
  assert.match(changes[0].new.pick, /^block_size=128,items_per_thread=7/);
});

test("Markdown has whole tables, in which names stay text", () => {
  succeed(NATIVE, ["gen", "hostile.debug", "-o", "hostile.tdb"], { cwd });
  const { stdout } = diffed("one hostile.tdb --markdown --overlay");
  assert.ok(stdout.includes("\\<b\\>\\|\\@&#8203;all\\[x\\](y)\\`"), stdout);
  for (const block of stdout.split("\n\n").filter((text) => text.startsWith("|"))) {
    const widths = block.split("\n").map((line) => line.split(/(?<!\\)\|/).length);
    assert.equal(new Set(widths).size, 1);
  }
});

test("bad usage is named", () => {
  assert.match(diffed("old.inc").stderr, /give two sources/);
  assert.match(diffed("old.inc new.inc --fail-on worse").stderr, /lost-coverage, slower or any/);
  assert.match(diffed("old.inc absent.inc").stderr, /absent.inc/);
});
