// rocMLIR's own tables, vectors and problem lists, through both builds.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { askBoth, KEY_FIELDS, problemOfKey, SIZES } from "../support/asking.js";
import {
  BUILDS,
  corpus,
  groupBy,
  NATIVE,
  needsCorpus,
  picks,
  ROOT,
  readTsv,
  run,
  scratch,
  succeed,
} from "../support/programs.js";
import { LARGE, monolith, SMALL, shard, shardFiles } from "../support/tables.js";

const SHARDS = corpus("rocmlir/pr2361-shards");

test("every A and B row of the fallback vectors", needsCorpus, () => {
  const keys = readFileSync(corpus("rocmlir/keys.txt"), "utf8").trim().split("\n");
  const lists = Object.fromEntries(keys.map((key) => [key, [LARGE]]));
  const folder = scratch({ "monolith.inc": monolith(lists), ...shardFiles(lists) });
  const rows = ["upstream", "derived"]
    .flatMap((name) => readTsv(corpus(`rocmlir/vectors/fallback-${name}.tsv`)))
    .filter(({ policy }) => policy === "A" || policy === "B");
  assert.equal(rows.length, 900);
  for (const { arch, op, dtype } of rows.filter((row) => !(row.op in SIZES))) {
    assert.equal(run(NATIVE, ["pick", "--db", folder, "--arch", arch, `${op} ${dtype}`]).status, 2);
  }
  const askable = rows.filter(({ op }) => op in SIZES);
  for (const group of groupBy(askable, (row) =>
    [row.policy, row.table, row.arch].join(),
  ).values()) {
    const { policy, table, arch } = group[0];
    const source = join(folder, policy === "A" ? "monolith.inc" : "shards");
    const problems = group.map(({ op, dtype }) => `${op} ${dtype} ${SIZES[op]}`);
    const answers = askBoth(source, { arch, accel: table === "nonaccel" ? "no" : "yes" }, problems);
    for (const [position, row] of group.entries()) {
      assert.match(
        answers[position].table ?? "-",
        new RegExp(`^${row.expected.replace("*", ".*")}$`),
        JSON.stringify(row),
      );
    }
  }
});

test("every B row of the problem-key vectors", needsCorpus, () => {
  const rows = readTsv(corpus("rocmlir/vectors/problem-keys.tsv")).filter(
    ({ policy }) => policy === "B",
  );
  assert.equal(rows.length, 7);
  for (const { op, key, xxh3_dec } of rows) {
    const folder = scratch({
      "one.inc": shard(`gfx942_${op}_f16`, [LARGE, SMALL], [[BigInt(xxh3_dec), [1]]]),
    });
    const [answer] = askBoth(folder, { arch: "gfx942" }, [problemOfKey(KEY_FIELDS[op], op, key)]);
    assert.deepEqual(
      answer.candidates.map(({ index }) => index),
      [1],
      key,
    );
  }
});

test(
  "every row of the untuned-pick vectors, from shards and from the monolith",
  needsCorpus,
  () => {
    const rows = readTsv(corpus("rocmlir/vectors/untuned-pick-derived.tsv"));
    assert.equal(rows.length, 60);
    for (const source of [SHARDS, corpus("rocmlir/monolith/QuickTuningPerfconfigs.ours.inc")]) {
      for (const [key, group] of groupBy(rows, (row) => row.list_key)) {
        const problems = group.map(({ dtype, M, K, N }) =>
          key.includes("gemm")
            ? `gemm ${dtype} m=${M} k=${K} n=${N}`
            : `conv ${dtype} k=${M} c=${K} n=${N} h=1 w=1 y=1 x=1`,
        );
        const answers = askBoth(
          source,
          { arch: group[0].arch, "list-max": 1000, "no-kpack-relaxation": true },
          problems,
        );
        for (const [position, row] of group.entries()) {
          const { table, pick, pick_index, candidates } = answers[position];
          const { config, padding, sweep } = candidates[pick_index];
          assert.deepEqual(
            [table, pick_index, padding, config, pick],
            [key, Number(row.list_index), Number(row.padding), row.list_entry, row.picked],
          );
          assert.ok(sweep === 0 || sweep === null);
        }
      }
    }
  },
);

test("the corpus's problem map and monolith excerpt", needsCorpus, () => {
  const answers = askBoth(corpus("rocmlir/ours"), { arch: "gfx942" }, [
    "gemm f16 m=1024 n=1024 k=1024",
    "gemm f16 transA transB m=64 k=128 n=256",
  ]);
  assert.deepEqual(
    answers.map(({ candidates }) => candidates.map(({ index }) => index)),
    [
      [5, 7, 9],
      [0, 1, 3, 4],
    ],
  );
  const { tables } = JSON.parse(
    succeed(NATIVE, [
      "tables",
      "--json",
      corpus("rocmlir/monolith/QuickTuningPerfconfigs.excerpt.inc"),
    ]),
  );
  assert.equal(tables.length, 14);
  assert.equal(
    tables.find(({ name }) => name === "gfx900_attention_i8").alias_of,
    "gfx900_attention_f32",
  );
});

test("the main job, natively and with npx", needsCorpus, () => {
  const commandLine = ["pick", "--db", SHARDS, "--arch", "gfx942", "gemm f16 m=1 k=768 n=768"];
  const text = succeed(NATIVE, commandLine);
  assert.match(text, /would pick entry 4 of gfx942_gemm_f16/);
  assert.match(text, /changes its schedule from 2 to 1/);
  assert.equal(succeed(["npx", "--offline", "tunedb"], commandLine, { cwd: ROOT }), text);
});

// Distinct lines: gemm has 14 each of f32 and i8, conv 24 f32 and 16 i8, and attention 22 f16,
// 7 f32 and 23 with no type. The corpus has no gfx9 list for f32 or for an i8 gemm.
const TIER_1 = [
  ["gemm", "gfx942", { "none null": 28 }],
  ["gemm", "gfx1100", { "general gfx1100_gemm_f32": 14, "none null": 14 }],
  ["conv", "gfx942", { "general gfx942_conv_i8": 16, "none null": 24 }],
  ["conv", "gfx1100", { "general gfx1000_conv_f32": 24, "general gfx1201_conv_i8": 16 }],
  [
    "attention",
    "gfx942",
    { "default gfx942_attention_f16": 22 + 2 * 23, "default null": 7 + 2 * 23 },
  ],
  [
    "attention",
    "gfx1100",
    {
      "default gfx1000_attention_f16": 22 + 23,
      "default gfx1201_attention_bf16": 23,
      "default null": 23,
    },
  ],
];

for (const [operation, arch, expected] of TIER_1) {
  test(`tier-1 ${operation} problems on ${arch}`, needsCorpus, () => {
    for (const [, build] of BUILDS) {
      const answers = picks(build, [
        "--db",
        SHARDS,
        "--arch",
        arch,
        "--problems",
        corpus(`rocmlir/configs/tier1-${operation}-configs`),
      ]);
      const kinds = groupBy(answers, ({ match, table }) => `${match} ${table}`);
      assert.deepEqual(
        Object.fromEntries([...kinds].map(([kind, members]) => [kind, members.length])),
        expected,
      );
    }
  });
}
