// Under a full disk, a signal or a rival, nothing is lost and nothing fails in silence.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { table } from "../support/logic.js";
import { debugFile } from "../support/measurements.js";
import { BUILDS, NATIVE, ROOT, run, SEEDS, scratch, succeed } from "../support/programs.js";
import { LARGE, monolith, SMALL, shard } from "../support/tables.js";

const SHARD = shard("gfx942_gemm_f16", [LARGE]);
const HEADER = readFileSync(join(SEEDS, "rocprim/layout-d.hpp"), "utf8");
const faulty = (DISK_FAULT, DISK_GOOD_WRITES) => ({
  LD_PRELOAD: join(ROOT, "build/tests/libfailing_disk.so"),
  DISK_FAULT,
  DISK_GOOD_WRITES,
});
const filesIn = (cwd) =>
  readdirSync(cwd, { recursive: true })
    .filter((name) => statSync(join(cwd, name)).isFile())
    .map((name) => [name, readFileSync(join(cwd, name), "utf8")]);

const grown = { rows: [[[96, 96, 1, 96], 0]] };
const SEVERAL_FILES = {
  "all.inc": monolith({ gfx90a_gemm_f16: [SMALL], gfx942_gemm_f16: [SMALL] }),
  "shards/gfx90a_gemm_f16.inc": shard("gfx90a_gemm_f16", [LARGE]),
  "base/a.yaml": table(),
  "base/b.yaml": table({ type: { DataType: 7 } }),
  "more/a.yaml": table(grown),
  "more/b.yaml": table({ ...grown, type: { DataType: 7 } }),
};
const WRITERS = [
  "logic merge base more -o base",
  "export --db all.inc --format rocmlir-shards -o shards",
];

for (const [name, build] of BUILDS) {
  test(`${name}: a disk that fills at the second file leaves the first as it was`, () => {
    for (const line of WRITERS) {
      const cwd = scratch(SEVERAL_FILES);
      const before = filesIn(cwd);
      const { status, stderr } = run(build, line.split(" "), { cwd, env: faulty(undefined, "1") });
      assert.equal(status, 2);
      assert.match(stderr, /no space left on device. No file was changed\n$/);
      assert.deepEqual(filesIn(cwd), before);
    }
  });

  test(`${name}: Ctrl-C and SIGTERM leave all files old or all new, and none partial`, () => {
    const commandLine = WRITERS[0].split(" ");
    const whole = scratch(SEVERAL_FILES);
    const before = filesIn(whole);
    succeed(build, commandLine, { cwd: whole });
    for (const [fault, signal] of [
      ["interrupt", "SIGINT"],
      ["terminate", "SIGTERM"],
    ]) {
      const cwd = scratch(SEVERAL_FILES);
      const [program, ...rest] = [...build, ...commandLine];
      const ended = spawnSync(program, rest, { cwd, env: faulty(fault, "1") });
      // Node hears the signal only once the command is done.
      assert.deepEqual(filesIn(cwd), build === NATIVE ? before : filesIn(whole));
      assert.ok(ended.signal === signal || (build !== NATIVE && ended.status === 0));
    }
  });

  test(`${name}: a read-only disk is called so`, () => {
    const cwd = scratch({ "one.inc": SHARD });
    const { stderr } = run(build, ["import", "one.inc", "-o", "a/b/out.tdb"], {
      cwd,
      env: faulty("read-only"),
    });
    assert.equal(stderr, "tunedb: error: a/b/out.tdb: read-only file system\n");
  });

  test(`${name}: of two updates of one file, the later fails and keeps the other's table`, () => {
    const timed = (Chip) => debugFile([{ Chip, PerfConfig: SMALL, TFlops: 1 }]);
    const cwd = scratch({
      "one.inc": SHARD,
      "a.debug": timed("gfx90a"),
      "b.debug": timed("gfx908"),
    });
    succeed(NATIVE, ["import", "one.inc", "-o", "x.tdb"], { cwd });
    const update = (results) => ["gen", results, "--base", "x.tdb", "-o", "x.tdb"];
    const rival = [...NATIVE, ...update("b.debug")].join(" ");
    const { status, stderr } = run(build, update("a.debug"), { cwd, env: faulty(rival) });
    assert.equal(status, 2);
    assert.match(stderr, /x.tdb: another program has changed it since it was read/);
    succeed(build, update("a.debug"), { cwd });
    assert.match(succeed(NATIVE, ["tables", "x.tdb"], { cwd }), /gfx908.*gfx90a.*gfx942/s);
    assert.deepEqual(readdirSync(cwd), ["a.debug", "b.debug", "one.inc", "x.tdb"]);
  });

  test(`${name}: an empty or UTF-16 file beside tables gets the error that it gets alone`, () => {
    for (const [good, bad, text] of [
      ["gfx942_gemm_f16.inc", "gfx90a_gemm_f16.inc", SHARD],
      ["device_scan.hpp", "device_reduce.hpp", HEADER],
    ]) {
      for (const contents of ["", "\n", Buffer.from(`\ufeff${text}`, "utf16le")]) {
        const cwd = scratch({
          [`tree/${good}`]: text,
          [`tree/${bad}`]: contents,
          [`tree/other/${bad}`]: contents,
        });
        const imported = (path) => run(build, ["import", path, "-o", "out.tdb"], { cwd });
        const [alone, together] = [`tree/${bad}`, "tree"].map(imported);
        assert.deepEqual([alone.status, together.status], [2, 2]);
        assert.ok(together.stderr.includes(alone.stderr), together.stderr);
        assert.doesNotMatch(together.stderr, /other/);
      }
    }
  });
}

test("cp over a .tdb in use changes no answer", async () => {
  const cwd = scratch({ "one.inc": SHARD, empty: "" });
  succeed(NATIVE, ["import", "one.inc", "-o", "x.tdb"], { cwd });
  succeed(["mkfifo"], ["problems"], { cwd });
  const question = ["pick", "--db=x.tdb", "--gpu=mi300x", "--json", "--problems=problems"];
  const child = spawn(NATIVE[0], question, { cwd, stdio: ["ignore", "pipe", "inherit"] });
  const printed = child.stdout.toArray();
  const ended = once(child, "close");
  // It opens its problems once it has opened its tables.
  const problems = await open(join(cwd, "problems"), "w");
  copyFileSync(join(cwd, "empty"), join(cwd, "x.tdb"));
  await problems.writeFile("gemm f16 m=1024 n=1024 k=1024\n");
  await problems.close();
  assert.deepEqual(await ended, [0, null]);
  assert.equal(JSON.parse((await printed).join("")).pick, LARGE);
});
