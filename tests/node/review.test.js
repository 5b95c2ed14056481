// What a maintainer's review must not miss: parameters, new findings, disputes, copies and gaps.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bothBuilds } from "../support/both-builds.js";
import { entries, MOE_FILE } from "../support/keyed.js";
import { lineOf, table } from "../support/logic.js";
import { debugFile } from "../support/measurements.js";
import {
  BUILDS,
  corpus,
  NATIVE,
  needsCorpus,
  picks,
  ROOT,
  run,
  scratch,
} from "../support/programs.js";
import { LARGE, SMALL } from "../support/tables.js";
import { DEBIAN, needsDebian } from "../support/wheel.js";

function json(cwd, line, build = NATIVE) {
  const { status, stdout, stderr } = run(build, [...line.split(" "), "--json"], { cwd });
  assert.notEqual(status, 2, stderr);
  return { ...JSON.parse(stdout), status, stderr };
}

const codesOf = ({ findings }) => findings.map(({ code }) => code);

for (const [name, build] of BUILDS) {
  test(`${name}: diff sees a changed parameter, in a .tdb too, and no rename`, () => {
    const cwd = scratch({
      "old.yaml": table({ solutions: [{ PrefetchGlobalRead: 1 }] }),
      "new.yaml": table({ solutions: [{ PrefetchGlobalRead: 2 }] }),
      "renamed.yaml": table({ solutions: [{ PrefetchGlobalRead: 1 }], name: "other" }),
    });
    run(build, ["import", "old.yaml", "-o", "old.tdb"], { cwd });
    for (const old of ["old.yaml", "old.tdb"]) {
      const { status, changes } = json(cwd, `diff ${old} new.yaml --fail-on any`, build);
      assert.equal(status, 1);
      assert.equal(changes[0].old.label, changes[0].new.label);
      assert.deepEqual(changes[0].parameters, [{ name: "PrefetchGlobalRead", old: "1", new: "2" }]);
      const renamed = json(cwd, `diff ${old} renamed.yaml --fail-on any`, build);
      assert.deepEqual([renamed.status, renamed.changed], [0, 0]);
    }
  });
}

test("upstream's changes of parameters and of speed fail a review", needsCorpus, () => {
  const cwd = corpus("cases");
  const changed = json(cwd, "diff logic-old.yaml logic-params.yaml --fail-on any");
  assert.deepEqual([changed.status, changed.changes[0].parameters.length], [1, 2]);
  const slower = run(NATIVE, "diff logic-old.yaml logic-slower.yaml --fail-on slower".split(" "), {
    cwd,
  });
  assert.equal(slower.status, 1);
  assert.match(slower.stdout, /claim/);
});

/** A table for 228 CUs. A solution that maps to a count of XCCs that does not divide it is an error. */
const mapped = (counts, more) =>
  table({
    CUCount: 228,
    rows: counts.map((_, row) => [[64 * (row + 1), 64, 1, 64], row]),
    solutions: counts.map((count, row) => ({ WorkGroupMappingXCC: count, DepthU: 16 << row })),
    ...more,
  });

test("a baseline hides old findings, wherever they have moved, and SARIF places the new", () => {
  const worse = mapped([8, 16]);
  const cwd = scratch({
    "old/gfx942_228cu/a b.yaml": mapped([8]),
    "moved/gfx942_228cu/a b.yaml": mapped([1, 8]),
    "worse/gfx942_228cu/a b.yaml": worse,
    "cut/a.yaml": worse.slice(0, 400),
  });
  assert.equal(json(cwd, "check moved").status, 1);
  const moved = json(cwd, "check moved --baseline old");
  assert.deepEqual([moved.status, moved.findings, moved.in_baseline], [0, [], 1]);
  assert.equal(json(cwd, "check moved --baseline cut").status, 1);
  const { status, findings } = json(cwd, "check worse --baseline old");
  assert.deepEqual([status, findings.length], [1, 1]);
  const sarif = run(NATIVE, "check worse --baseline old --sarif".split(" "), { cwd });
  const [{ tool, results }] = JSON.parse(sarif.stdout).runs;
  assert.deepEqual(
    tool.driver.rules.map(({ id }) => id),
    ["xcc-mapping"],
  );
  assert.deepEqual(
    results.map(({ level, locations }) => [level, locations[0].physicalLocation]),
    [
      [
        "error",
        {
          artifactLocation: { uri: "worse/gfx942_228cu/a%20b.yaml" },
          region: { startLine: lineOf(worse, "XCC") },
        },
      ],
    ],
  );
});

test("the documented CI job passes old errors, and fails on a new one", () => {
  const page = readFileSync(join(ROOT, "docs/guide-tables.md"), "utf8");
  const script = [...page.matchAll(/^- run: (.*)/gm)].map(([, line]) => line).join("\n");
  const review = (changed) => {
    const cwd = scratch({
      "old/gfx942_228cu/a.yaml": mapped([8, 1]),
      "new/gfx942_228cu/a.yaml": changed,
    });
    const env = {
      PATH: `${join(NATIVE[0], "..")}:${process.env.PATH}`,
      GITHUB_STEP_SUMMARY: "summary",
    };
    return run(["bash"], ["-ec", script], { cwd, env }).status;
  };
  assert.match(script, /tunedb check.*\n.*tunedb diff/s);
  assert.equal(review(mapped([8, 1, 2])), 0);
  assert.equal(review(mapped([8, 1, 16])), 1);
  assert.equal(review(mapped([8, 1], { type: { DataType: 7 } })), 1);
});

test("two files with different winners are named, with the rule", () => {
  const timed = (small, large) =>
    debugFile([
      { PerfConfig: SMALL, TFlops: small },
      { PerfConfig: LARGE, TFlops: large },
    ]);
  const cwd = scratch({ "a.debug": timed(9, 5), "b.debug": timed(5, 8), "c.debug": timed(7, 5) });
  const dispute = /has the winner .* in a.debug, but .* in b.debug/;
  assert.match(json(cwd, "gen a.debug b.debug -o t.tdb").stderr, dispute);
  assert.doesNotMatch(json(cwd, "gen a.debug c.debug -o t.tdb").stderr, /winner/);
  const { findings } = json(cwd, "check t.tdb --measurements a.debug --measurements b.debug");
  const found = findings.find(({ code }) => code === "different-winners");
  assert.match(found.message, dispute);
  assert.match(found.remedy, /round/);
});

const grid = (ArchitectureName, { count = 12, speed = 1, shift = 0, ...more } = {}) => ({
  name: `${ArchitectureName}.yaml`,
  contents: table({
    ArchitectureName,
    ...more,
    rows: Array.from({ length: count }, (_, row) => [
      [64 * (row + 1), 64, 1, 64],
      (row + shift) % 3,
      speed,
    ]),
    solutions: [16, 32, 64].map((MacroTile0) => ({ MacroTile0 })),
  }),
});

test("a copy names its original, and the evidence", () => {
  const answer = (arch, ...files) => {
    const { copy_of, copy_evidence } = bothBuilds
      .open(files)
      .pick("gemm f16 m=64 n=64 k=64", { arch });
    return copy_of && `${copy_of.split("_")[0]} ${copy_evidence}`;
  };
  const fast = ["gfx1100", "gfx1103"].map((arch) => grid(arch, { kind: "Equality", speed: 80000 }));
  assert.equal(answer("gfx1103", ...fast), "gfx1100 speed");
  assert.equal(answer("gfx1100", ...fast), undefined);
  assert.equal(answer("gfx942", grid("gfx90a"), grid("gfx942")), "gfx90a age");
  assert.equal(answer("gfx1201", grid("gfx1200"), grid("gfx1201")), "gfx1200 sameness");
  assert.equal(answer("gfx942", grid("gfx90a", { shift: 1 }), grid("gfx942")), undefined);
  assert.equal(
    answer("gfx942", grid("gfx90a", { count: 4 }), grid("gfx942", { count: 4 })),
    undefined,
  );
});

test("check, audit and coverage keep copies apart from tuned tables", () => {
  const files = ["gfx90a", "gfx942"].map((arch) => grid(arch, { type: { TransposeA: true } }));
  const cwd = scratch({
    ...Object.fromEntries(files.map(({ name, contents }) => [`tree/${name}`, contents])),
    log: "gemm f16 m=64 n=64 k=64 transA=true\n",
  });
  assert.deepEqual(codesOf(json(cwd, "check tree")), ["copied-table"]);
  const grades = ["mi210", "mi300x"].map(
    (gpu) => json(cwd, `audit --db tree --gpu ${gpu} log`).problems[0].grade,
  );
  assert.deepEqual(grades, ["exact", "copied"]);
  const overview = run(NATIVE, ["coverage", "--db", "tree"], { cwd }).stdout;
  assert.match(overview, /MI210.* tuned/);
  assert.match(overview, /MI300X.* copied/);
});

test("an engine's file under a second GPU's name is a copy", () => {
  const contents = entries(
    Object.fromEntries(Array.from({ length: 12 }, (_, row) => [row + 1, 16 << (row % 3)])),
  );
  const folder = "vllm/model_executor/layers/fused_moe/configs";
  const cwd = scratch({
    [`${folder}/${MOE_FILE}`]: contents,
    [`${folder}/${MOE_FILE.replace("MI300X", "MI325X")}`]: contents,
  });
  assert.deepEqual(codesOf(json(cwd, "check .")), ["copied-table"]);
});

test("Debian's copies are found from the few files that a pick reads", needsDebian, () => {
  const [answer] = picks(NATIVE, [
    `--db=${DEBIAN}`,
    "--gpu=7600",
    "gemm bf16 m=99 n=99 k=99 transA=true",
  ]);
  assert.equal(answer.copy_of, answer.table.replace("gfx1102", "gfx1100"));
});

test("a diff for an arch alone says that it may miss the tables of one CU count", () => {
  const rows = [[[64, 64, 1, 64], 0]];
  const cwd = scratch({
    "old.yaml": table({ rows }),
    "new.yaml": table({ rows, CUCount: 80 }),
  });
  const messages = (...device) =>
    run(NATIVE, ["diff", "old.yaml", "new.yaml", "--arch=gfx942", ...device], { cwd }).stderr;
  assert.match(messages(), /gfx942 with 80 CUs have changed, but no CU count is given/);
  assert.doesNotMatch(messages("--cus=80"), /no CU count/);
});

test("gaps ranks what is far from tuned sizes, and writes problems that pick reads", () => {
  const [near, far] = ["m=4096 n=4096 k=4096", "m=4096 n=65 k=4096"].map(
    (size) => `gemm f16 ${size}`,
  );
  const cwd = scratch({
    "t.yaml": table({ rows: [[[4096, 4096, 1, 4096], 0]] }),
    log: `${near}\n${far}\n`,
  });
  const question = ["--db=t.yaml", "--gpu=mi300x"];
  const written = (...logs) => {
    assert.equal(run(NATIVE, ["gaps", ...question, ...logs, "-o", "p.txt"], { cwd }).status, 0);
    return picks(NATIVE, [...question, "--problems=p.txt"], { cwd }).map(({ problem }) => problem);
  };
  assert.deepEqual(written("log"), [far]);
});

test("gaps says when its list is cut, and when there is no kernel to tune", () => {
  const cwd = scratch({
    "t.yaml": table({ rows: [[[4096, 4096, 1, 4096], 0]] }),
    log: "gemm f16 m=4096 n=65 k=4096\ngemm f16 m=4096 n=33 k=4096\n",
  });
  const gaps = (...options) => run(NATIVE, ["gaps", "--db=t.yaml", "log", ...options], { cwd });
  assert.match(gaps("--gpu=mi300x", "--count=1").stdout, /list\s+stops\s+after\s+1,/);
  const whole = gaps("--gpu=mi300x");
  assert.doesNotMatch(whole.stdout + whole.stderr, /stops|no kernel/);
  assert.match(gaps("--gpu=mi210").stderr, /no kernel on gfx90a for 2 problems/);
});
