// `tunedb logic merge`.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { listLogic, table } from "../support/logic.js";
import { corpus, NATIVE, needsCorpus, run, scratch, succeed } from "../support/programs.js";

const attempt = (base, increment, ...options) =>
  run(NATIVE, ["logic", "merge", "a.yaml", "b.yaml", "-o", "-", ...options], {
    cwd: scratch({ "a.yaml": base, "b.yaml": increment }),
  });

function merge(...files) {
  const { status, stdout, stderr } = attempt(...files);
  assert.equal(status, 0, stderr);
  return stdout;
}

const rowsOf = (text) =>
  [...text.matchAll(/- \[([-\d, ]+)\]\n +- \[(\d+), (.*)\]/g)].map(([, ...parts]) =>
    parts.join(" > "),
  );
const namesOf = (text) =>
  [...text.matchAll(/SolutionIndex: (\d+)\n +SolutionNameMin: "(\w+)"/g)].map(([, ...parts]) =>
    parts.join(" "),
  );
const size = (m) => [m, 8, 1, 8];
const depths = (...values) => values.map((DepthU) => ({ DepthU }));

test("rows are replaced in place or appended, and solutions are shared, dropped and renumbered", () => {
  const base = table({
    name: "a",
    solutions: depths(1, 2, 2, 3),
    rows: [
      [[...size(1), 9, 9, 9, 9], 0, 5],
      [size(2), 0, 1],
      [size(3), 2, 5],
      [size(2), 3, 5],
    ],
  });
  const increment = table({
    name: "b",
    solutions: depths(4, 2, 5),
    rows: [
      [size(4), 0, 7],
      [size(1), 1, 5],
      [size(2), 0, 6],
    ],
  });
  const forced = merge(base, increment);
  assert.deepEqual(namesOf(forced), ["0 a1", "1 b0"]);
  assert.deepEqual(rowsOf(forced), [
    "1, 8, 1, 8 > 0 > 5",
    "2, 8, 1, 8 > 1 > 6",
    "3, 8, 1, 8 > 0 > 5",
    "4, 8, 1, 8 > 1 > 7",
  ]);
  const careful = merge(base, increment, "--force_merge", "false", "--no_eff");
  assert.deepEqual(namesOf(careful), ["0 a0", "1 a1", "2 b0"]);
  assert.deepEqual(rowsOf(careful), [
    "1, 8, 1, 8 > 0 > 5",
    "2, 8, 1, 8 > 2 > 0.0",
    "3, 8, 1, 8 > 1 > 5",
    "4, 8, 1, 8 > 2 > 0.0",
  ]);
  assert.equal(merge(forced, increment), forced);
});

test("every solution keeps the values that its own file's defaults gave it", () => {
  const base = table({ name: "a", DefaultSolution: { Shared: 1, Changed: 1, Old: 1 } });
  const increment = table({
    name: "b",
    DefaultSolution: { Shared: 1, Changed: 2, New: 2, GlobalSplitU: 4 },
    rows: [[size(1), 0]],
    solutions: [{ Shared: 1 }],
  });
  const [head, first, second] = merge(base, increment).split(/\n- SolutionIndex|\nExactLogic/);
  const keysOf = (text) =>
    text.replaceAll('"', "").match(/(Shared|Changed|Old|New|GlobalSplitU): \d/g);
  assert.deepEqual([head, first, second].map(keysOf), [
    ["Shared: 1", "Changed: 2", "GlobalSplitU: 4"],
    ["Changed: 1", "GlobalSplitU: 1", "Old: 1"],
    ["New: 2"],
  ]);
  assert.deepEqual(keysOf(merge(base, increment, "--vintage=list")), [
    "Shared: 1",
    "Changed: 1",
    "Old: 1",
    "Shared: 1",
    "Changed: 2",
    "New: 2",
    "GlobalSplitU: 4",
  ]);
});

test("a stagger of 0 makes its other parameters equal", () => {
  const staggered = (StaggerUStride, m) =>
    table({ solutions: [{ StaggerU: 0, StaggerUStride }], rows: [[size(m), 0]] });
  assert.deepEqual(merge(staggered(256, 1), staggered(512, 2)).match(/StaggerUStride: \d+/g), [
    "StaggerUStride: 0",
  ]);
});

test("Range rows, tables with no rows, the scope and unknown keys all survive", () => {
  const range = (high) => table({ kind: "Range", rows: [[[1, 9, 1, 9, 1, 1, 1, high], 0]] });
  assert.deepEqual(rowsOf(merge(range(5), range(-1))), [
    "1, 9, 1, 9, 1, 1, 1, 5 > 0 > 1",
    "1, 9, 1, 9, 1, 1, 1, -1 > 0 > 1",
  ]);
  const free = (...values) => table({ kind: "FreeSize", rows: [], solutions: depths(...values) });
  assert.equal(namesOf(merge(free(1, 2), free(2, 3))).length, 3);
  const listed = `# Licence\n${listLogic({ header: "{Architecture: gfx942, CUCount: 80, UseKdTree: true, Odd: 'a, b'}", solutions: [{ Deep: "&shared {x: [1, {y: ~}]}", Again: "*shared" }] })}`;
  const asDict = merge(listed, listed);
  assert.match(
    asDict,
    /^# Licence\nMinimumRequiredVersion: 5.0.0\n.*\nArchitectureName: gfx942\nCUCount: 80\nUseKdTree: true\nOdd: 'a, b'\n/,
  );
  assert.match(asDict, /Deep: \{x: \[1, \{y: null\}\]\}\n {2}Again: \{x: \[1, \{y: null\}\]\}/);
  assert.match(
    merge(asDict, asDict, "--vintage=list"),
    /\n- \{Architecture: gfx942, CUCount: 80, UseKdTree: true, Odd: 'a, b'\}\n/,
  );
  assert.equal(merge(listLogic(), listLogic(), "--vintage=list"), listLogic());
  assert.match(
    merge(table(), table({ Newer: [1], type: { Newest: 2 } })),
    /\nNewer: \[1\]\n[\s\S]*\n {2}Newest: 2\n/,
  );
});

test("files that are not one table are refused", () => {
  const bomb = Array.from(
    { length: 40 },
    (_, level) => `L${level + 1}: &l${level + 1} [*l${level}, *l${level}]\n`,
  );
  for (const [increment, cause] of [
    [table({ type: { UseBias: 1 } }), /differs .* in UseBias/],
    [table({ ArchitectureName: "gfx90a" }), /it is for gfx90a/],
    [table({ kind: "FreeSize" }), /LibraryType is FreeSize/],
    [
      `${table()}L0: &l0 ${"x".repeat(9999)}\n${bomb.join("")}`,
      /aliases stand for more than the limit/,
    ],
  ]) {
    const { status, stdout, stderr } = attempt(table(), increment);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, cause);
  }
  assert.doesNotThrow(() =>
    merge(table(), table({ type: { UseBeta: true, DestDataType: 4, TransposeA: 0 } })),
  );
});

test("folders: files without a partner are kept, and nothing is written after a failure", () => {
  const files = {
    "base/Equality/x.yaml": table({ kind: "Equality" }),
    "base/GridBased/y.yaml": "# kept\n",
    "new/x.yaml": table({ kind: "Equality", rows: [[size(1), 0]] }),
    "new/z.yaml": table(),
  };
  const cwd = scratch({ ...files, "grid/x.yaml": table(), "grid/a.yaml": table() });
  const merged = JSON.parse(
    succeed(NATIVE, ["logic", "merge", "base", "new", "-o", "out", "--json"], { cwd }),
  );
  assert.deepEqual(
    merged.files.map(({ file, action, rows }) => [file, action, rows].join()),
    ["out/Equality/x.yaml,merged,2", "out/GridBased/y.yaml,kept,", "out/z.yaml,added,"],
  );
  assert.equal(readFileSync(join(cwd, "out/GridBased/y.yaml"), "utf8"), "# kept\n");
  assert.match(
    run(NATIVE, ["logic", "merge", "base", "grid", "-o", "never"], { cwd }).stderr,
    /LibraryType is GridBased/,
  );
  assert.ok(!existsSync(join(cwd, "never")));
  succeed(NATIVE, ["logic", "merge", "base", "new", "-o", "base"], { cwd });
  assert.equal(rowsOf(readFileSync(join(cwd, "base/Equality/x.yaml"), "utf8")).length, 2);
});

test(
  "a real classic file merged with itself is unchanged, and both vintages of a table agree",
  needsCorpus,
  () => {
    const folder = corpus("hipblaslt/rocblas/asm_full/aquavanjaram");
    for (const text of readdirSync(folder).map((name) =>
      readFileSync(join(folder, name), "utf8"),
    )) {
      assert.equal(merge(text, text), text);
    }
    const name = "gfx1201_Cijk_Alik_Bljk_HHS_BH_Bias_HAS_SAV_UserArgs.yaml";
    const [list, dict] = ["asm_full/gfx1201/GridBased", "derived"].map((each) =>
      readFileSync(corpus(`hipblaslt/${each}/${name}`), "utf8"),
    );
    assert.match(attempt(list, dict).stderr, /0 rows added, 1683 replaced.* 161 solutions/);
  },
);

test("a file pairs with the base file whose path ends as its own", () => {
  const cwd = scratch({
    "base/gfx942/Equality/a.yaml": table({ kind: "Equality", rows: [[size(1), 0]] }),
    "base/gfx942/GridBased/a.yaml": table(),
    "new/Equality/a.yaml": table({ kind: "Equality", rows: [[size(2), 0]] }),
  });
  succeed(NATIVE, ["logic", "merge", "base", "new", "-o", "out"], { cwd });
  assert.deepEqual(readdirSync(join(cwd, "out")), ["gfx942"]);
  assert.equal(rowsOf(readFileSync(join(cwd, "out/gfx942/Equality/a.yaml"), "utf8")).length, 2);
});
