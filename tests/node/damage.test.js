// A damaged .tdb file is refused in WebAssembly as it is natively, or else is safe to query.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { load, TunedbError } from "tunedb";
import { ROOT, SEEDS, succeed } from "../support/programs.js";

const tunedb = await load();
const PROBLEMS = "gemm f16 m=1024 n=1024 k=1024\ngemm f16 m=9 n=7 k=3 g=2\ngemm f32 m=64 n=64 k=32";

/** A trap is no TunedbError, and so fails the test. */
function attempt(work) {
  try {
    return work();
  } catch (error) {
    assert.ok(error instanceof TunedbError, error);
  }
}

function opens(contents) {
  const database = attempt(() => tunedb.open([{ name: "a.tdb", contents }]));
  for (const problems of database ? [PROBLEMS, "scan int"] : []) {
    attempt(() => database.pickAll(problems, { gpu: "mi300x", top: 3, explain: true }));
  }
  database?.close();
  return database !== undefined;
}

for (const name of readdirSync(join(SEEDS, "database")).filter(
  (each) => !each.startsWith("fault-"),
)) {
  test(`${name}, cut at every length and altered at every byte`, () => {
    const path = join(SEEDS, "database", name);
    const original = readFileSync(path);
    assert.ok(opens(original));
    for (let offset = 0; offset < original.length; offset++) {
      assert.ok(!opens(original.subarray(0, offset)));
      assert.ok(!opens(original.map((byte, place) => byte ^ (place === offset))));
    }
    for (const change of [1, 255]) {
      const lines = succeed([join(ROOT, "build/tests/print_damage")], [path, String(change)]);
      for (const [offset, line] of lines.trim().split("\n").entries()) {
        const [checksum, status] = line.split(" ");
        const altered = Buffer.from(original);
        altered[offset] ^= change;
        altered.writeBigUInt64LE(BigInt(checksum), altered.length - 8);
        assert.equal(opens(altered), status === "ok", `byte ${offset}`);
      }
    }
  });
}
