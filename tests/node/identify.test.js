// Files are told apart by their contents, whatever their names.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { below, grid, half, is, library, solution } from "../support/installed.js";
import { A8W8, SERVING_LOG } from "../support/keyed.js";
import { table } from "../support/logic.js";
import { debugFile, modelledRows, randomShapes } from "../support/measurements.js";
import { BUILDS, NATIVE, report, run, SEEDS, scratch, succeed } from "../support/programs.js";
import { LARGE, shard } from "../support/tables.js";
import { LLAMA, linear, trace } from "../support/traces.js";

const RESULTS = debugFile(modelledRows(randomShapes(1, 3)));
const FILES = {
  "shard.log": [shard("gfx942_gemm_f16", [LARGE]), "tables"],
  "logic.txt": [table(), "tables"],
  "mine.csv": [A8W8, "tables"],
  "a8w8_untuned_gemm.csv": ["M,N,K\n1,2,3\n", "a log of 1 problem"],
  "results.csv": [`My run\r\n${RESULTS.replaceAll("\n", "\r\n")}`, "timings of 3 problems"],
  "packed.yaml": [gzipSync(RESULTS), "timings of 3 problems"],
  "sheet.debug": ["m;n;k\n1;2;3\n4;5;6\n", "a log of 2 problems"],
  "late.inc": [`${"loading\n".repeat(200_000)}${SERVING_LOG}`, /^a log of/],
  "run.txt": [trace([linear(8, 64, 64, 30)]), "a trace of 1 problem"],
  model: [JSON.stringify(LLAMA), "a model's config"],
  "cache.json": [readFileSync(join(SEEDS, "measurements/kernel-tuner.txt")), "a tuner's results"],
  "empty.log": ["\n", "the file is empty"],
  "notes.log": ["Run again.\n", /^it has no tables, problems or timings/],
  "header.debug": [`${RESULTS.split("\n")[0]}\n`, "it has a header and no whole row"],
  "bad.debug": [RESULTS.replace("f16", "f17"), /^line 2: .*f17/],
  "cut.gz": [gzipSync(RESULTS).subarray(0, 99), /gzip data is damaged/],
};

for (const [name, build] of BUILDS) {
  test(`${name}: each file is identified on its own`, () => {
    const cwd = scratch({
      ...Object.fromEntries(Object.entries(FILES).map(([path, [contents]]) => [path, contents])),
      ...below("rocm/lib", library("gfx90a", half(), grid(1), solution(1))),
      "tree/a/b.yaml": table(),
      "logs/a.log": SERVING_LOG,
    });
    const expected = {
      ...FILES,
      rocm: [null, "installed tables"],
      tree: [null, "tables"],
      logs: [null, "a folder with no tables"],
      absent: [null, /no such file/],
    };
    const { status, stdout } = run(build, ["identify", "--json", ...Object.keys(expected)], {
      cwd,
    });
    const found = stdout.trimEnd().split("\n").map(JSON.parse);
    assert.equal(status, 1);
    assert.deepEqual(
      found.map(({ path }) => path),
      Object.keys(expected),
    );
    for (const { path, summary } of found) {
      const [, words] = expected[path];
      (words instanceof RegExp ? assert.match : assert.equal)(
        summary,
        words,
        `${path}: ${summary}`,
      );
    }
  });
}

test("the tables of two builds do not mix, even after each was imported", () => {
  const cwd = scratch({
    ...below("old", library("gfx90a", half(), grid(1), solution(1))),
    ...below(
      "new",
      library("gfx90a", is("TypesEqual", Array(5).fill("Float")), grid(2), solution(2)),
    ),
  });
  for (const name of ["old", "new"]) {
    succeed(NATIVE, ["import", name, "-o", `${name}.tdb`], { cwd });
  }
  for (const sources of ["old new", "old.tdb new", "old new.tdb", "old.tdb new.tdb"]) {
    const paths = sources.split(" ").map((name) => join(cwd, name));
    assert.deepEqual(
      report("tables", ...paths).tables.map(({ type }) => type),
      ["f32"],
      sources,
    );
  }
});
