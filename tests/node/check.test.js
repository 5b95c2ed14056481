// `tunedb check`, and loading trees with defects.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bothBuilds } from "../support/both-builds.js";
import { lineOf, listLogic, table } from "../support/logic.js";
import { BUILDS, corpus, NATIVE, needsCorpus, run, scratch, succeed } from "../support/programs.js";

const check = (tables) =>
  bothBuilds.check([
    { name: "t", files: Object.entries(tables).map(([name, contents]) => ({ name, contents })) },
  ]);
const found = (tables) =>
  check(tables).findings.map(
    ({ file, line, severity, code }) => `${file}:${line} ${severity} ${code}`,
  );
const GFX950 = { ArchitectureName: "gfx950", DeviceNames: ["Device 75a0"] };
const HOLE = [
  [[8, 8, 1, 8], 0],
  [[9, 8, 2, 8], 0],
];

/** A path; the file; the text on the line at fault; and the finding. */
const DEFECTS = [
  [
    "a.yaml",
    listLogic({ header: "'{Architecture: gfx942, CUCount: 80}'" }),
    "Architecture",
    "error quoted-architecture",
  ],
  ["104CU/a.yaml", table(), "ArchitectureName", "warning folder-cu-count"],
  ["gfx942_80cu/a.yaml", table({ CUCount: 20 }), "ArchitectureName", "warning folder-cu-count"],
  ["Equality/a.yaml", table(), "LibraryType", "warning folder-kind"],
  [
    "x_Cijk_Ailk_Bljk_HHS_BH.yaml",
    table({ type: { UseScaleAB: "Scalar" } }),
    "UseScaleAB",
    "warning name-mismatch",
  ],
  ["x_Cijk_Alik_Bljk_HHS_BH.yaml", table(), "TransposeA", "warning name-mismatch"],
  ["x_Cijk_Ailk_Bljk_BBS_BH.yaml", table(), " DataType:", "warning name-mismatch"],
  [
    "a.yaml",
    table({ solutions: [{ SolutionIndex: 7 }] }),
    "SolutionIndex",
    "warning solution-index",
  ],
  ["a.yaml", table({ solutions: [{}, {}] }), "SolutionIndex", "warning unused-solution"],
  ["a.yaml", table({ rows: HOLE }), "[9, 8", "warning missing-batch-1"],
  ["a.yaml", table({ rows: HOLE, UseKdTree: true }), "[9, 8", "error kd-tree-crash"],
  ["a.yaml", table({ rows: [HOLE[0], HOLE[0]] }), "[8, 8", "warning repeated-size"],
  [
    "a.yaml",
    table({ kind: "Equality", rows: HOLE, solutions: [{ AssertFree0ElementMultiple: 8 }] }),
    "[9, 8",
    "warning row-rejected",
  ],
  [
    "gfx942_228cu/a.yaml",
    table({ CUCount: 228, solutions: [{ WorkGroupMappingXCC: 8 }] }),
    "XCC",
    "error xcc-mapping",
  ],
  ["a.yaml", table({ ...GFX950, DeviceNames: [] }), "DeviceNames", "error chip-ids"],
  ["a.yaml", table({ ...GFX950, DeviceNames: ["Device 0049"] }), "DeviceNames", "error chip-ids"],
  ["gfx950_id75a0/a.yaml", table(GFX950), "DeviceNames", "error chip-ids"],
  ["gfx950_id75a3/a.yaml", table(GFX950), "DeviceNames", "error chip-ids"],
  [
    "gfx950_id75a3/a.yaml",
    table({ ...GFX950, DeviceNames: ["Device 75a3", "Device 75a0"] }),
    "DeviceNames",
    "error chip-ids",
  ],
  ["a.yaml", table({ rows: [[[8, 8, 1, 8], 1]], solutions: [{}] }), "[1, 1]", "error unreadable"],
  ["a.yaml", table({ solutions: [{ DepthU: "deep" }] }), "DepthU", "error unreadable"],
];

test("each defect of a file is found once, at its line", () => {
  assert.deepEqual(
    found({
      "gfx942_80cu/GridBased/x_Cijk_Ailk_Bljk_HHS_BH_UserArgs.yaml": table({ CUCount: 80 }),
      "gfx950/a.yaml": table(GFX950),
    }),
    [],
  );
  for (const [path, text, needle, finding] of DEFECTS) {
    assert.deepEqual(found({ [path]: text }), [`t/${path}:${lineOf(text, needle)} ${finding}`]);
  }
});

test("the logic check counts kept and rejected solutions, and compares siblings", () => {
  const solutions = [4, 8, -1, 3].map((WorkGroupMappingXCC) => ({ WorkGroupMappingXCC }));
  const scoped = table({ kind: "FreeSize", rows: [], CUCount: 228, solutions });
  assert.deepEqual(check({ "gfx942_228cu/a.yaml": scoped, "gfx942/a.yaml": scoped }).counts, {
    files: 2,
    solutions: 8,
    kept: 6,
    rejected: 2,
  });
  const other = table({ DeviceNames: ["Device 0050"] });
  assert.deepEqual(found({ "e/a.yaml": table({ kind: "Equality" }), "g/a.yaml": other }), [
    "t/g/a.yaml:4 error sibling-devices",
  ]);
});

test("rows that another table shadows", () => {
  const shadows = (tables) =>
    check(tables)
      .findings.map(({ file, code, message }) => `${file} ${code} ${message}`)
      .join("\n");
  const activated = (ActivationType, kind) => table({ kind, type: { ActivationType } });
  assert.match(
    shadows({ "e.yaml": activated("hipblaslt_all", "Equality"), "g.yaml": activated("all") }),
    /^t\/e.yaml shadowed-rows 1 of 1 rows.*t\/g.yaml[^\n]*$/,
  );
  assert.match(
    shadows({ "e.yaml": activated("hipblaslt_all"), "g.yaml": activated("all") }),
    /^t\/e.yaml shadowed-rows/,
  );
  assert.match(
    shadows({ "e.yaml": activated("all", "Equality"), "g.yaml": table() }),
    /^t\/e.yaml partly-shadowed-rows .* with no epilogue[^\n]*$/,
  );
  assert.match(
    shadows({ "e.yaml": table({ kind: "Equality" }), "g.yaml": table({ CUCount: 80 }) }),
    /^t\/e.yaml partly-shadowed-rows .* with 80 CUs[^\n]*$/,
  );
  const speed = (value) => table({ kind: "Equality", rows: [[[8, 8, 1, 8], 0, value]] });
  assert.match(
    shadows({ "a.yaml": speed(1), "b.yaml": speed(2) }),
    /^t\/a.yaml shadowed-rows[^\n]*$/,
  );
  const ranges = (...ends) =>
    table({ kind: "Range", rows: ends.map((each) => [[...each, 1, 9, 1, 1, 1, -1], 0]) });
  assert.match(
    shadows({ "r.yaml": ranges([1, 90], [5, 9], [50, 91], [95, -1]) }),
    /shadowed-rows 1 of 4 rows.*a wider row/,
  );
  assert.equal(shadows({ "r.yaml": ranges([1, 9e6], [5, -1]) }), "");
  assert.equal(shadows({ "e.yaml": table({ kind: "Equality" }), "g.yaml": table() }), "");
});

for (const [name, build] of BUILDS) {
  test(`${name}: an unreadable file is reported, and the rest of its tree is loaded`, () => {
    const cwd = scratch({
      "t/good.yaml": table({ solutions: [{ SolutionIndex: 3 }] }),
      "t/cut.yaml": table().slice(0, 150),
      "t/x/junk.yaml": "this is: [no YAML",
      "t/config.yaml": "GlobalParameters:\n  MinimumRequiredVersion: 4.33.0\nTests: *elsewhere\n",
      "t/Experimental/skipped.yaml": "]",
    });
    const tunedbIn = (line) => run(build, line.split(" "), { cwd });
    const failed = tunedbIn("import t -o out.tdb");
    assert.equal(failed.status, 2);
    assert.match(
      failed.stderr,
      /error: t\/cut.yaml.*\n.*error: t\/x\/junk.yaml:\d.*\n.*warning: t\/good.yaml:12: .*\n.*2 of 3 files.*--keep-going/,
    );
    assert.ok(!existsSync(join(cwd, "out.tdb")));
    assert.equal(
      JSON.parse(tunedbIn("import t -o out.tdb --keep-going --json").stdout).unreadable,
      2,
    );
    assert.equal(tunedbIn("pick --db t --arch gfx942 gemm f16 m=1 n=1 k=1").status, 0);
    assert.deepEqual(
      ["check t", "check t/good.yaml", "check t/config.yaml", "check absent"].map(
        (line) => tunedbIn(line).status,
      ),
      [1, 0, 2, 2],
    );
    assert.match(
      tunedbIn("check t/good.yaml").stdout,
      /^t\/good.yaml:12: warning: SolutionIndex is 3.*\[solution-index\]\n +Number the/,
    );
  });
}

test("a file gives one table however it was saved", () => {
  const clean = listLogic();
  const imported = (contents) => bothBuilds.open([{ name: "a.yaml", contents }]).bytes();
  for (const saved of [
    clean.replaceAll("\n", "\r\n"),
    `\uFEFF${clean}\n\n`,
    clean.replaceAll("\n", "  \n"),
    clean.replaceAll("true", "Yes"),
    clean.replace("DepthU: 8", "DepthU: &depth 8"),
  ]) {
    assert.deepEqual(imported(saved), imported(clean));
  }
  assert.equal(
    bothBuilds.open([{ name: "a.txt", contents: `# Copyright\n---\n${clean}` }]).tables().tables
      .length,
    1,
  );
});

test("the corpus's defects, and the same .tdb from both builds", needsCorpus, () => {
  const tree = corpus("hipblaslt/asm_full");
  const { findings, counts } = JSON.parse(run(NATIVE, ["check", tree, "--json"]).stdout);
  assert.deepEqual(
    findings.map(({ code }) => code),
    [
      "partly-shadowed-rows",
      "name-mismatch",
      "solution-index",
      "sibling-devices",
      "missing-batch-1",
      "missing-batch-1",
      "quoted-architecture",
    ],
  );
  assert.deepEqual(counts, { files: 16, solutions: 1663, kept: 1663, rejected: 0 });
  const [native, wasm] = BUILDS.map(([, build]) => {
    const path = join(scratch(), "out.tdb");
    succeed(build, ["import", tree, "-o", path]);
    return readFileSync(path);
  });
  assert.ok(native.equals(wasm));
});

for (const [name, build] of BUILDS) {
  test(`${name}: a folder's rules hold from inside it too`, () => {
    const cwd = join(scratch({ "gfx942_80cu/Equality/a.yaml": table() }), "gfx942_80cu/Equality");
    const { findings } = JSON.parse(run(build, ["check", "--json", "a.yaml"], { cwd }).stdout);
    assert.deepEqual(findings.map(({ code }) => code).sort(), ["folder-cu-count", "folder-kind"]);
  });
}
