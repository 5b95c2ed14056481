// Input past a stated limit is refused under a memory cap, and a failed write loses nothing.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { table } from "../support/logic.js";
import { BUILDS, NATIVE, picks, ROOT, run, SEEDS, scratch, succeed } from "../support/programs.js";
import { LARGE, SMALL, shard } from "../support/tables.js";

const CAPPED = ["bash", "-c", 'ulimit -d 65536; exec "$@"', "capped", ...NATIVE];
const LOGIC = table();
const SHARD = shard("gfx942_gemm_f16", [LARGE]);
const HEADER = readFileSync(join(SEEDS, "rocprim/layout-d.hpp"), "utf8");
const laughs = Array.from(
  { length: 40 },
  (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]\n`,
);
const tags = Array.from({ length: 1000 }, (_, number) => `%TAG !t${number}! tag:a,${number}:\n`);
const AUDIT = "audit --gpu h200 input";

/** What is wrong, the command, the file, its size once zeros are added, and the message. */
const CASES = [
  ["a long line", AUDIT, "x".repeat(2 << 20), 0, /input:1: .*limit/],
  [
    "many columns",
    "pick --gpu h200 --problems input",
    `type,m,n,k\nf16${",1".repeat(999)}\n`,
    0,
    /256/,
  ],
  [
    "gzip that expands",
    AUDIT,
    gzipSync(`${" ".repeat(999_999)}\n`.repeat(80)),
    0,
    /limit of 500 times/,
  ],
  [
    "a large logic file",
    "tables input",
    LOGIC + " ".repeat(1 << 20),
    300 << 20,
    /limit of 256 MiB/,
  ],
  ["a large .inc file", "tables input", SHARD + " ".repeat(65 << 20), 0, /64 MiB/],
  ["a large header", "tables input", HEADER, 65 << 20, /64 MiB/],
  ["nested YAML", "tables input", `${LOGIC}Deep: ${"[".repeat(1 << 20)}`, 0, /limit of 64/],
  [
    "nested JSON",
    "gen input -o out",
    `{"benchmarks": ${"[".repeat(1 << 18)}${"]".repeat(1 << 18)}}`,
    0,
    /limit of 64/,
  ],
  [
    "nested C++",
    "tables input",
    HEADER.replace("{256,", `${"{".repeat(9999)}256,`),
    0,
    /input:\d+: /,
  ],
  [
    "aliases of aliases",
    "tables input",
    `${LOGIC}a0: &a0 x\n${laughs.join("")}`,
    0,
    /aliases stand for more/,
  ],
  ["many directives", "tables input", `${tags.join("")}---\n${LOGIC}`, 0, /limit of 100|neither/],
];

for (const [fault, line, contents, size, message] of CASES) {
  test(`${fault} is refused`, () => {
    const cwd = scratch({ input: contents });
    if (size > 0) {
      truncateSync(join(cwd, "input"), size);
    }
    for (const program of [CAPPED, BUILDS[1][1]]) {
      const { status, stderr } = run(program, line.split(" "), { cwd });
      assert.match(stderr, message);
      assert.equal(status, 2);
    }
  });
}

for (const [name, build] of BUILDS) {
  test(`${name}: sizes of 2^31 are refused together, and answered rightly one by one`, () => {
    const cwd = scratch({ "one.inc": shard("gfx942_gemm_f16", [LARGE, SMALL]) });
    for (const source of [
      "one.inc",
      ...["logic", "tuned"].map((each) => join(SEEDS, `database/${each}.tdb`)),
    ]) {
      const asked = ["--db", source, "--gpu=mi300x"];
      assert.match(
        run(build, ["pick", ...asked, "gemm f16 m=2147483648 n=2147483648 k=2147483648"], { cwd })
          .stderr,
        /limit of 2\^60/,
      );
      assert.notEqual(
        picks(build, [...asked, "gemm f16 m=2147483648 n=128 k=128"], { cwd })[0].pick,
        "",
      );
    }
    const [{ tiling, candidates }] = picks(
      build,
      ["--db=one.inc", "--gpu=mi300x", "--explain", "gemm f16 m=2147483649 n=128 k=128"],
      { cwd },
    );
    assert.deepEqual([tiling.m.padded, candidates[0].padding], [2 ** 31 + 16, 127 * 128 * 128]);
  });

  test(`${name}: loops of symbolic links end`, () => {
    const cwd = scratch({ "tree/deep/one.inc": SHARD });
    for (const [target, link] of [
      ["..", "deep/up"],
      ["b.inc", "a.inc"],
      ["a.inc", "b.inc"],
      [".", "self"],
    ]) {
      symlinkSync(target, join(cwd, "tree", link));
    }
    assert.equal(
      JSON.parse(succeed(build, ["tables", "--json", "tree"], { cwd })).tables.length,
      1,
    );
    assert.match(
      run(build, ["tables", "tree/a.inc"], { cwd }).stderr,
      /tree\/a\.inc: too many .*symbolic links/,
    );
  });

  test(`${name}: a full disk and a kill in mid-write leave the earlier file whole`, () => {
    const cwd = scratch({ "one.inc": SHARD, "out.tdb": "earlier" });
    const commandLine = ["import", "one.inc", "-o", "out.tdb"];
    const env = { LD_PRELOAD: join(ROOT, "build/tests/libfailing_disk.so") };
    const full = run(build, commandLine, { cwd, env });
    assert.deepEqual(
      [full.status, full.stderr],
      [2, "tunedb: error: out.tdb: no space left on device\n"],
    );
    assert.deepEqual(readdirSync(cwd), ["one.inc", "out.tdb"]);

    const [program, ...rest] = [...build, ...commandLine];
    assert.equal(
      spawnSync(program, rest, { cwd, env: { ...env, DISK_FAULT: "kill" } }).signal,
      "SIGKILL",
    );
    assert.equal(readFileSync(join(cwd, "out.tdb"), "utf8"), "earlier");
    succeed(build, commandLine, { cwd });
    assert.match(succeed(build, ["tables", "out.tdb"], { cwd }), /gfx942_gemm_f16/);
  });

  test(`${name}: a full standard output is an error`, () => {
    const { status, stderr } = run(["sh", "-c", '"$@" >/dev/full', "sh", ...build], ["devices"]);
    assert.deepEqual(
      [status, stderr],
      [2, "tunedb: error: standard output: no space left on device\n"],
    );
  });
}
