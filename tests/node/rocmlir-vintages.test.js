// The tables of released compilers and of rocmlirTriton, through both builds.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { askBoth, KEY_FIELDS, problemOfKey, SIZES } from "../support/asking.js";
import { debugFile, tile } from "../support/measurements.js";
import {
  BUILDS,
  corpus,
  groupBy,
  NATIVE,
  needsCorpus,
  picks,
  readTsv,
  run,
  SEEDS,
  scratch,
  succeed,
} from "../support/programs.js";

const FILES = {
  "flat-v2": "flat-v2.inc",
  "flat-v3": "flat-v3.inc",
  "per-arch": "per-arch.excerpt.inc",
  keyed: "keyed.excerpt.inc",
};
const released = (name) => corpus(`rocmlir/released/${name}`);
const configsOf = (answer) => answer.candidates.map(({ config }) => config);
const valuesOf = (config) => config.replace(/^(v4:.*),0,0(,\d,\d)$/, "$1$2").replace(/.*:/, "");

/** The entries of an array, as the values of perfconfigs. */
function entriesOf(text, array) {
  const body = text.split(` ${array}[`)[1].split("= {")[1].split("};")[0];
  return [...body.matchAll(/[{"]([^}"]+)[}"]/g)].map(([, entry]) =>
    valuesOf(entry).replaceAll("true", "1").replaceAll("false", "0"),
  );
}

test("each vintage gives the list that the vectors name", needsCorpus, () => {
  const rows = readTsv(released("lookup-derived.tsv"));
  const allKeys = readTsv(released("keyed-rows.tsv"));
  assert.equal(rows.length, 39);
  for (const { vintage, arch, op, type, array, in_file } of rows) {
    let text = readFileSync(released(FILES[vintage]), "utf8");
    // The excerpts lack some arrays, which get one made-up entry each.
    const wanted = vintage === "keyed" ? allKeys.map((row) => row.array) : [array];
    for (const [number, name] of [...new Set(wanted)].entries()) {
      if (!text.includes(` ${name}[`)) {
        const home = name.match(/PopulateParams(\w*)::/)[1] || "NonAccel";
        const tuple = {
          NonAccel: "64,32,32,8,2,2,1,1,",
          keyed: "64,64,8,32,32,16,8,1,1,2,1,",
          "per-arch": "64,64,8,32,32,8,1,1,2,1,",
        };
        const values = (tuple[home] ?? tuple[vintage]).replace("64,", `${1000 + number},`);
        const entry = home === "Attn" ? `"attn:v3:${number}"` : `{${values}1}`;
        text += `#ifdef ${home}_DEFINITIONS_GEN\nconst T ${name}[] = {${entry}};\n#endif
#ifdef ${home}_DECLARATIONS_GEN\nstatic constexpr size_t ${name.replace(/.*::i/, "nI")} = 1;\n#endif\n`;
      }
    }
    for (const row of vintage === "keyed" ? allKeys : []) {
      text += `#ifdef ${row.table}_LOOKUP_TABLE_GEN\n{"${row.key}", {${row.array}, ${row.array.replace("::i", "::nI")}}},\n#endif\n`;
    }
    const source = join(scratch({ "table.inc": text }), "table.inc");
    const [answer] = askBoth(source, { arch }, [`${op} ${type} ${SIZES[op]}`]);
    const label = [vintage, arch, op, type, in_file].join(" ");
    assert.equal(answer.policy, vintage, label);
    assert.deepEqual(configsOf(answer).map(valuesOf), entriesOf(text, array), label);
  }
});

test("released compilers have their lists for attention built in", needsCorpus, () => {
  const lists = groupBy(readTsv(released("attention-quick.tsv")), (row) => row.list);
  for (const [arch, type, list] of [
    ["gfx942", "f16", "mfma-f16"],
    ["gfx942", "bf16", "mfma-other"],
    ["gfx1100", "f16", "wmma"],
  ]) {
    const [answer] = askBoth(released("flat-v2.inc"), { arch }, [
      `attention ${type} ${SIZES.attention}`,
    ]);
    assert.deepEqual(
      configsOf(answer),
      lists.get(list).map((row) => row.perfconfig),
    );
    assert.equal(answer.pick, "attn:v1:32,32,32,32,32,32,1,1");
  }
});

const TRITON = "gemm:v1:16,64,128,1,1,4,16,1,2,0,0";
const tritonShard = (key) => `#ifdef QUICK_TUNING_DB_ARRAYS
static const char *const kCfgA[] = {"${TRITON}"};
static const uint16_t kCoverA[] = {0};
#endif
#ifdef QUICK_TUNING_DB_ENTRIES
{"${key}", kCfgA, 1, kCoverA, 1, nullptr, nullptr, 0},
#endif
`;
const tritonMonolith = (keys) => `#ifdef Gemm_DEFINITIONS_GEN
${keys.map((key) => `const StringRef P::of_${key}[] = {"${TRITON}"};`).join("\n")}
#endif
${keys.map((key) => `#ifdef ${/_(gemm|conv)_/.test(key) ? "Gemm" : "GemmGemm"}_LOOKUP_TABLE_GEN\n{"${key}", {P::of_${key}, P::n}},\n#endif`).join("\n")}
`;

function fallbackRows(policy) {
  return ["upstream", "derived"]
    .flatMap((name) => readTsv(corpus(`rocmlir/vectors/fallback-${name}.tsv`)))
    .filter((row) => row.policy === policy && row.op in SIZES);
}

function assertFallbacks(source, rows) {
  for (const [arch, group] of groupBy(rows, (row) => row.arch)) {
    const problems = group.map(
      ({ op, dtype }) => `${op} ${dtype.replace("f4", "fp4")} ${SIZES[op]}`,
    );
    for (const [position, answer] of askBoth(source, { arch }, problems).entries()) {
      const row = group[position];
      assert.match(
        answer.table ?? "-",
        new RegExp(`^${row.expected.replace("*", ".*")}$`),
        JSON.stringify(row),
      );
    }
  }
}

const tritonKeys = () => readFileSync(corpus("rocmlir/triton/keys.txt"), "utf8").trim().split("\n");

test("every C row of the fallback vectors", needsCorpus, () => {
  const rows = fallbackRows("C");
  assert.ok(rows.length >= 320);
  assertFallbacks(
    scratch(Object.fromEntries(tritonKeys().map((key) => [`${key}.inc`, tritonShard(key)]))),
    rows,
  );
});

test("every D row, on C's keys as far as the rows do not contradict them", needsCorpus, () => {
  const rows = fallbackRows("D");
  assert.equal(rows.length, 26);
  const absent = rows.map(({ arch, op, dtype }) => `${arch}_${op}_${dtype}`);
  const keys = [...tritonKeys(), ...rows.map((row) => row.expected)].filter(
    (key) => key !== "-" && !absent.includes(key) && !/^gfx9.*_(gemm|conv)_(bf16|f4)$/.test(key),
  );
  assertFallbacks(join(scratch({ "a.inc": tritonMonolith([...new Set(keys)]) }), "a.inc"), rows);
});

test("a shard of rocmlirTriton orders its pool as the vectors say", needsCorpus, () => {
  const rows = readTsv(corpus("rocmlir/vectors/list-c.tsv"));
  assert.ok(rows.length >= 7);
  for (const { arch, problem_key, cap_env, expected_pool_indices } of rows) {
    const problem = problem_key.replace("Gemm", "gemm i8").replace(/-(\w+) /g, "$1=");
    const env = cap_env === "-" ? {} : { ROCMLIR_QUICK_TUNING_LIST_MAX: cap_env };
    for (const [, build] of BUILDS) {
      const [answer] = picks(
        build,
        ["--db", corpus("rocmlir/triton/shards"), "--arch", arch, problem],
        { env },
      );
      assert.equal(answer.candidates.map(({ index }) => index).join(), expected_pool_indices);
    }
  }
});

test("every D row of the problem-key vectors finds its map's row", needsCorpus, () => {
  const vectors = groupBy(readTsv(corpus("rocmlir/vectors/problem-keys.tsv")), (row) => row.policy);
  const convolution = "n c h w k y x dilation_h dilation_w stride_h stride_w pad_h pad_w";
  const fields = {
    gemm: "transA transB transO g m k n",
    conv: KEY_FIELDS.conv,
    attention:
      "transQ transK transV transO causal - split_kv - scale bias transBias g seq_len_q seq_len_k num_heads_q num_heads_kv head_dim_qk head_dim_v",
    gemm_gemm: "transA transB transC transO g m k n o",
    conv_gemm: `fil_layout in_layout transC transO ${convolution} o`,
  };
  assert.equal(vectors.get("D").length, 15);
  for (const { op, key, xxh3_dec } of vectors.get("D")) {
    const schema = vectors.get("D-schema").find((row) => row.op === op).xxh3_dec;
    const operation = op.replace("_", "elementwise");
    const map = `#ifdef Gemm_PER_PROBLEM_DEFINITIONS_GEN
static const QuickTuningProblemRef problemsA[] = {{${xxh3_dec}ULL, 0, 1}};
static const uint16_t indicesA[] = {0};
static const StringRef configsA[] = {"${TRITON}"};
#endif
#ifdef Gemm_PER_PROBLEM_LOOKUP_TABLE_GEN
{"gfx942_${operation}_f16", QuickTuningProblemMap(${schema}ULL, problemsA, indicesA, configsA)},
#endif`;
    const [answer] = askBoth(scratch({ "a.inc": map }), { arch: "gfx942" }, [
      problemOfKey(fields[op], operation, key),
    ]);
    assert.equal(answer.match, "exact", key);
  }
});

const QUESTIONS = ["gemm", "conv", "attention"]
  .flatMap((op) => ["f32", "f16", "bf16", "i8", "fp8"].map((type) => `${op} ${type} ${SIZES[op]}`))
  .concat("gemm i8 m=1024 n=1024 k=1024", "attention f32 transK=true seq_len=64 head_dim=512")
  .join("\n");

function answersOf(source) {
  return ["gfx908", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1201"].flatMap((arch) =>
    picks(NATIVE, ["--db", source, "--arch", arch, "--problems", "-"], { input: QUESTIONS }).map(
      (answer) => [answer.policy, answer.match, answer.table, answer.pick, configsOf(answer)],
    ),
  );
}

test("export then import gives the same picks for every vintage", needsCorpus, () => {
  const triton = join(scratch({ "a.inc": tritonMonolith(tritonKeys()) }), "a.inc");
  for (const [source, format] of [
    ...Object.values(FILES).map((name) => [released(name), "rocmlir-monolith"]),
    [triton, "rocmlir-monolith"],
    [corpus("rocmlir/triton/shards"), "triton-shards"],
    [corpus("rocmlir/triton/problem-map"), "triton-maps"],
  ]) {
    const written = join(scratch(), format === "rocmlir-monolith" ? "new.inc" : "new");
    succeed(NATIVE, ["export", "--db", source, "--format", format, "-o", written]);
    assert.deepEqual(answersOf(written), answersOf(source), source);
  }
  for (const name of Object.values(FILES)) {
    const text = readFileSync(released(name), "utf8");
    const copy = join(scratch({ name: text }), "name");
    succeed(NATIVE, ["export", "--db", copy, "--format", "rocmlir-monolith", "-o", copy]);
    assert.equal(readFileSync(copy, "utf8"), text);
  }
});

for (const [name, build] of BUILDS) {
  test(`${name}: a measured config joins a shared list in the version that it reads`, () => {
    const original = readFileSync(join(SEEDS, "rocmlir/flat-v2.inc"), "utf8");
    const tooNew = tile(32, 32).replace("8,1,1,2", "8,1,2,2");
    const cwd = scratch({
      "old.inc": original,
      "a.debug": debugFile([
        { PerfConfig: "v4:64,64,8,32,32,32,8,1,1,2,0,0,1,1", TFlops: 10 },
        { PerfConfig: tooNew, TFlops: 10, M: 32 },
      ]),
    });
    succeed(build, ["gen", "a.debug", "-o", "a.tdb"], { cwd });
    const { stderr } = run(
      build,
      ["export", "--db", "a.tdb", "--format", "rocmlir-monolith", "-o", "old.inc"],
      { cwd },
    );
    assert.match(stderr, /1 config of gfx942_gemm_f16 left out/);
    assert.match(stderr, /gfx942_gemm_f16 is added to mfma_gemm_f16/);
    assert.equal(
      readFileSync(join(cwd, "old.inc"), "utf8"),
      original
        .replace("true}\n", "true},\n    {64,64,8,32,32,8,1,true,true}\n")
        .replace("= 2;", "= 3;"),
    );
    const refused = run(
      build,
      ["export", "--db", "old.inc", "--format", "triton-shards", "-o", "x"],
      { cwd },
    );
    assert.equal(refused.status, 2);
    assert.match(refused.stderr, /cannot read rocMLIR's perfconfigs/);
  });
}

test("an answer says when it read the arch as another", () => {
  const source = join(SEEDS, "rocmlir/flat-v2.inc");
  for (const [arch, said] of [
    ["gfx1030w", true],
    ["gfx1250-strict", true],
    ["gfx942:sramecc+:xnack-", false],
  ]) {
    const { stdout } = run(NATIVE, [
      "pick",
      "--db",
      source,
      "--arch",
      arch,
      `gemm f16 ${SIZES.gemm}`,
    ]);
    assert.equal(stdout.includes(`The arch ${arch} is read as`), said, arch);
  }
});

test("diff asks each vintage by its own rules", needsCorpus, () => {
  const { coverage_lost, changes } = JSON.parse(
    succeed(NATIVE, ["diff", released("flat-v2.inc"), released("flat-v3.inc"), "--json"]),
  );
  assert.equal(coverage_lost, 0);
  assert.deepEqual([changes[0].old.policy, changes[0].new.policy], ["flat-v2", "flat-v3"]);
});
