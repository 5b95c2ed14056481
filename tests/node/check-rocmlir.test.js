// `check` on rocMLIR's tables and on measurements.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { lineOf } from "../support/logic.js";
import { debugFile, GEMM_HEADER, tile } from "../support/measurements.js";
import { corpus, NATIVE, needsCorpus, run, scratch } from "../support/programs.js";
import { LARGE, monolith, SMALL, shard } from "../support/tables.js";

const ATTENTION = "attn:v3:32,64,64,8,32,32,16,4,1,1,2,0,1";

function check(files) {
  const { status, stdout, stderr } = run(NATIVE, ["check", "--json", ...Object.keys(files)], {
    cwd: scratch(files),
  });
  assert.notEqual(status, 2, stderr);
  const { findings } = JSON.parse(stdout);
  return { status, findings, of: (code) => findings.filter((each) => each.code === code) };
}

test("a sound list has no finding", () => {
  assert.deepEqual(
    check({ "a.inc": shard("gfx942_gemm_f16", [SMALL, LARGE], [[7n, [1]]]) }).findings,
    [],
  );
});

test("fallback to the wrong type bites only under the monolith's search", () => {
  const key = "gfx942_attention_i8";
  assert.match(
    check({ "a.inc": monolith({ [key]: [ATTENTION] }) }).of("wrong-type-fallback")[0].message,
    /gfx942 gemm\+gemm \(f32, f16/,
  );
  assert.deepEqual(check({ "a.inc": shard(key, [ATTENTION]) }).of("wrong-type-fallback"), []);
});

test("the cap bites only a shard of over 30 entries", () => {
  const list = (length) =>
    Array.from({ length }, (_, each) => tile(16 << (each % 4), 32, 1 + (each >> 2)));
  const capped = (text) => check({ "a.inc": text }).of("capped-list").length;
  assert.deepEqual(
    [
      capped(shard("gfx942_gemm_f16", list(31))),
      capped(shard("gfx942_gemm_f16", list(30))),
      capped(monolith({ gfx942_gemm_f16: list(31) })),
    ],
    [1, 0, 0],
  );
});

test("a key in a raw type's spelling is unreachable", () => {
  for (const key of ["gfx950_gemm_f4E2M1FN", "gfx942_gemm_fp8_fp8"]) {
    assert.equal(check({ "a.inc": shard(key, [SMALL]) }).of("unreachable-key").length, 1, key);
  }
});

test("a conv map with the generator's spelling of layouts can never hit", () => {
  const dead = (hash) =>
    check({ "a.inc": shard("gfx942_conv_f16", [SMALL], [[hash, [0]]]) }).of("dead-map");
  assert.match(dead(0xdfdcb512cbc2bb7en)[0].message, /fwd_gkc01_ngc01_ngk01_1_64_14_14_128_3_3/);
  assert.deepEqual(dead(0xa6f3626951158d16n), []);
});

test("repeated, invalid and dead entries are found on their lines", () => {
  const invalid = "v4:16,16,8,32,32,16,8,1,1,2,0,0,1,1";
  const dead = "v4:16,16,1,16,16,16,1,1,1,2,0,0,1,1";
  const text = shard("gfx942_gemm_f16", [SMALL, invalid, dead, SMALL]).replaceAll('","', '",\n"');
  const { of } = check({ "a.inc": text });
  assert.deepEqual(
    of("duplicate-entry").map(({ line }) => line),
    [lineOf(text, SMALL)],
  );
  assert.equal(of("invalid-entry")[0].line, lineOf(text, invalid));
});

test("an unsorted or overrunning map is an error", () => {
  const sound = shard(
    "gfx942_gemm_f16",
    [SMALL],
    [
      [1n, [0]],
      [2n, [0]],
    ],
  );
  for (const [text, code] of [
    [sound.replace("0x1ULL", "0x3ULL"), "unsorted-map"],
    [sound.replace("{0,0}", "{0,1}"), "map-out-of-range"],
    [sound.replace("0x2ULL, 1, 1", "0x2ULL, 1, 2"), "map-out-of-range"],
  ]) {
    const { status, findings } = check({ "a.inc": text });
    assert.deepEqual(
      [status, findings.map((each) => [each.code, each.severity])],
      [1, [[code, "error"]]],
    );
  }
});

test("conflicting measurements name both origins", () => {
  const file = (...speeds) =>
    debugFile(speeds.map((TFlops, each) => ({ M: 1 + each, PerfConfig: SMALL, TFlops })));
  const { findings } = check({ "a.debug": file(100, 100, 100), "b.debug": file(103, 150, "") });
  assert.deepEqual(
    findings.map(({ code, file, line }) => [code, file, line]),
    [
      ["conflicting-measurements", "b.debug", 3],
      ["conflicting-measurements", "b.debug", 4],
    ],
  );
  assert.match(findings[0].message, /a\.debug:3/);
});

test("measurements conflict by their extremes, in any order of files", () => {
  const file = (TFlops) => debugFile([{ PerfConfig: SMALL, TFlops }]);
  const { findings } = check({ "a.debug": file(100), "b.debug": file(93), "c.debug": file(108) });
  assert.deepEqual(
    findings.map(({ file, message }) => [file, message.match(/(\w\.debug):2$/)[1]]),
    [["c.debug", "b.debug"]],
  );
});

test("noise counts only in a config that could win", () => {
  const rows = [
    { PerfConfig: SMALL, TFlops: 100, Spread: 0.3 },
    { PerfConfig: LARGE, TFlops: 99, Spread: 0.01 },
    { PerfConfig: tile(32, 32), TFlops: 5, Spread: 0.3 },
  ];
  const { findings } = check({ "a.debug": debugFile(rows, [...GEMM_HEADER, "Spread"]) });
  assert.deepEqual(
    findings.map(({ code, line }) => [code, line]),
    [["noisy-measurement", 2]],
  );
});

test("upstream's shards have the capped list and the duplicate", needsCorpus, () => {
  const names = ["Gfx1201ConvF16.inc", "Gfx950GemmFp4.inc"];
  const { findings } = check(
    Object.fromEntries(
      names.map((name) => [name, readFileSync(join(corpus("rocmlir/pr2361-shards"), name))]),
    ),
  );
  assert.deepEqual(
    findings.map(({ code }) => code),
    ["capped-list", "duplicate-entry"],
  );
});
