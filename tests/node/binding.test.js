import assert from "node:assert/strict";
import { test } from "node:test";
import { load, TunedbError } from "tunedb";
import { debugFile, modelledRows, randomShapes } from "../support/measurements.js";
import { LARGE, SMALL, shard } from "../support/tables.js";

const tunedb = await load();
const SOURCE = { name: "one.inc", contents: shard("gfx942_gemm_f16", [LARGE, SMALL]) };
const TINY = "gemm f16 m=1 n=1 k=1";

test("open, pick, coverage and close", () => {
  const database = tunedb.open([SOURCE]);
  assert.equal(database.pick(TINY, { gpu: "mi300x" }).pick_index, 1);
  assert.equal(
    database.pick(TINY, { arch: "gfx942", libraryOptions: { "list-max": 1 } }).pick_index,
    0,
  );
  assert.equal(database.pick(TINY, { arch: "gfx1100" }).match, "none");
  assert.equal(
    database.pickEach("-t f16 -m 1 -n 1 -k 1", { arch: "gfx942", dataType: "f16" }).length,
    4,
  );
  assert.equal(database.coverage({ arch: "gfx942" }).libraries[0].own, 1);
  const reopened = tunedb.open([{ name: "copy.tdb", contents: database.bytes() }]);
  assert.deepEqual(reopened.tables(), database.tables());
  database.close();
  database.close();
  assert.throws(() => database.tables(), { kind: "usage" });
});

test("of a folder, only what can be a table is read", () => {
  const files = [
    { ...SOURCE, name: "deep/er/one.inc" },
    { name: "deep/huge.bin", contents: () => assert.fail() },
  ];
  assert.equal(tunedb.open([{ name: "checkout", files }]).tables().tables.length, 1);
});

test("two sources may share a name", () => {
  const other = { ...SOURCE, contents: shard("gfx90a_gemm_f16", [LARGE]) };
  assert.equal(tunedb.open([SOURCE, other]).tables().tables.length, 2);
});

test("errors are typed, and leave the instance usable", () => {
  const database = tunedb.open([SOURCE]);
  const broken = {
    name: "broken.inc",
    contents: SOURCE.contents.replace("kSetCover, 2", "kSetCover, 3"),
  };
  assert.throws(() => tunedb.open([broken]), {
    name: "TunedbError",
    kind: "input",
    file: "broken.inc",
    line: 5,
  });
  assert.throws(
    () => tunedb.open([{ name: "cut.tdb", contents: database.bytes().subarray(0, 99) }]),
    { kind: "damaged", line: null },
  );
  assert.throws(
    () => tunedb.open([{ name: "gone.inc", contents: () => assert.fail("it is gone") }]),
    { kind: "io", reason: "it is gone" },
  );
  assert.throws(() => database.pick(TINY, {}), { kind: "usage", file: null });
  assert.throws(() => database.pick("--help", { arch: "gfx942" }), TunedbError);
  assert.throws(() => database.pick("-m 1 -n 1 -k 1", { arch: "gfx942" }), /12 problems/);
  assert.equal(database.pick(TINY, { arch: "gfx942" }).pick_index, 1);
});

test("the loop from an audit to an export", () => {
  const database = tunedb.open([SOURCE]);
  const audit = database.audit([{ name: "log", contents: `${TINY}\n${TINY}\n` }], {
    gpu: "mi300x",
  });
  assert.deepEqual([audit.calls, audit.untuned, audit.problems[0].pick_index], [2, 1, 1]);
  assert.match(audit.untuned_file, /-t f16 .*-m 1/);

  const results = { name: "a.debug", contents: debugFile(modelledRows(randomShapes(1, 12))) };
  assert.equal(tunedb.timings([results]).sheets[0].problems.length, 12);
  assert.equal(tunedb.evaluate([results]).tables[0].problems, 12);
  const tuned = { name: "tuned.tdb", contents: tunedb.generate([results]).bytes };
  assert.equal(tunedb.diff(SOURCE, tuned, { gpu: "mi300x" }).tables[0].change, "added");
  const files = tunedb.open([tuned]).export("rocmlir-shards", { name: "shards" });
  assert.deepEqual(
    files.map(({ name }) => name),
    ["shards/Gfx942GemmF16.inc"],
  );
});

test("every result has the warnings of its command, and still equals its JSON", () => {
  const cut = {
    name: "cut.debug",
    contents: debugFile(modelledRows(randomShapes(1, 6))).slice(0, -40),
  };
  for (const result of [
    tunedb.timings([cut]),
    tunedb.evaluate([cut]),
    tunedb.identify(cut),
    tunedb.generate([cut]),
    tunedb.check([], { measurements: [cut] }),
    tunedb.diff(SOURCE, SOURCE, { measurements: [cut] }),
  ]) {
    assert.match(result.warnings.join(), /cut.debug:\d+: the last line.* is cut short/);
  }
  const database = tunedb.open([SOURCE]);
  const map = database.map("-t f16 -m 1 -n 1 -k 1", { arch: "gfx942", side: 2 });
  assert.match(map.warnings.join(), /the map is of the first/);
  assert.ok(!Object.keys(map).includes("warnings"));
  assert.match(
    database.pickAll("-t f16 -m 1 -n 1 -k 1\n".repeat(2), { arch: "gfx942" }).warnings.join(),
    /repeated problems/,
  );
  const into = {
    name: "shards",
    files: [
      {
        name: "Gfx942GemmF16.inc",
        contents: shard("gfx942_gemm_f16", [LARGE.replace("128", "256")]),
      },
    ],
  };
  assert.match(database.export("rocmlir-shards", { into }).warnings.join(), /the update drops/);
  assert.deepEqual(
    tunedb.pickEach([SOURCE], TINY, { gpu: "mi300x" }),
    database.pickEach(TINY, { gpu: "mi300x" }),
  );
});

test("a call from a watcher leaves the outer call whole, and its error too", () => {
  const database = tunedb.open([SOURCE]);
  const inner = [];
  const onProgress = () => inner.push(database.pick(TINY, { gpu: "mi300x" }).pick_index);
  const tree = { name: "tree", files: [SOURCE, { ...SOURCE, name: "two.inc" }] };
  assert.deepEqual(tunedb.check([tree], { onProgress }), tunedb.check([tree]));
  assert.ok(inner.length > 0 && inner.every((index) => index === 1));
  assert.throws(() => database.pick("gemm", { gpu: "mi300x", onProgress, onMessage: onProgress }), {
    name: "TunedbError",
    kind: "input",
  });
  const closing = () => assert.throws(() => database.close(), /under way/);
  assert.throws(() => database.pick("gemm", { gpu: "mi300x", onMessage: closing }), {
    kind: "input",
  });
  database.close();
});

test("an ArrayBuffer is bytes, and a missing or wrong argument is a TunedbError", () => {
  const { buffer } = new TextEncoder().encode(SOURCE.contents);
  const database = tunedb.open([{ ...SOURCE, contents: buffer }]);
  assert.deepEqual(database.tables(), tunedb.open([SOURCE]).tables());
  for (const call of [
    () => database.pick(TINY),
    () => database.pick(undefined, { gpu: "mi300x" }),
    () => database.pickAll(TINY),
    () => database.map(TINY),
    () => database.audit([{ name: "log", contents: TINY }]),
    () => database.audit(),
    () => database.export(),
    () => tunedb.open(),
    () => tunedb.open(SOURCE),
    () => tunedb.open([buffer]),
    () => tunedb.open([{ name: "a" }]),
    () => tunedb.diff(SOURCE),
    () => tunedb.pickEach([SOURCE], TINY),
    () => tunedb.generate(),
  ]) {
    assert.throws(call, TunedbError, `${call}`);
  }
});
