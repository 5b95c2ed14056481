// Reading measurements, and what gen makes of them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  CONV_HEADER,
  CONV_ROW,
  debugFile,
  GEMM_HEADER,
  modelledRows,
  randomShapes,
  tile,
} from "../support/measurements.js";
import { generate, NATIVE, picks, run, scratch, succeed } from "../support/programs.js";
import { CUBE_HASH, monolith, shard } from "../support/tables.js";

const [A, B, C, D] = [tile(32, 32), tile(64, 64), tile(128, 128), tile(64, 64, 4)];
const timed = (problem, speeds) =>
  Object.entries(speeds).map(([PerfConfig, TFlops]) => ({ ...problem, PerfConfig, TFlops }));
const ROWS = [
  ...timed({ M: 16 }, { [A]: "10.00", [B]: "9.00", [C]: "", [D]: "9.40" }),
  ...timed({ M: 256 }, { [A]: "5.00", [B]: "19.00", [C]: "20.00", [D]: "18.70" }),
  ...timed({ M: 4096 }, { [A]: "nan", [B]: "30.00", [C]: "40.00", [D]: "12.25" }),
];
const CLEAN = debugFile(ROWS);
const configsOf = ({ candidates }) => candidates.map(({ config }) => config);
const ask = ({ path }, ...more) => picks(NATIVE, ["--db", path, "--arch", "gfx942", ...more])[0];

test("the cover is smallest, most covering first, and follows --th and --no-splitk", () => {
  assert.deepEqual(generate({ "a.debug": CLEAN }).tables[0].cover, [C, A]);
  assert.deepEqual(generate({ "a.debug": CLEAN }, "--th", "0.7").tables[0].cover, [B]);
  const rows = [...timed({ M: 1 }, { [A]: 1.5, [D]: 9.5 }), ...timed({ M: 2 }, { [D]: 9.5 })];
  const { tables, stderr } = generate({ "a.debug": debugFile(rows) }, "--no-splitk");
  assert.deepEqual(tables[0].cover, [A]);
  assert.match(stderr, /nothing without split-K ran on gfx942 for gemm f16 m=2/);
});

test("a measured problem gets its winners, and under narrowing its part of the cover", () => {
  const made = generate({ "a.debug": CLEAN });
  const answer = ask(made, "gemm f16 m=256 n=64 k=64");
  assert.deepEqual(
    [answer.policy, answer.match, answer.evidence, answer.suggestion, answer.pick],
    ["best", "exact", "measured", true, C],
  );
  assert.deepEqual(
    answer.candidates.map(({ tflops }) => tflops),
    [20, 19, 18.7, 5],
  );
  assert.deepEqual(configsOf(ask(made, "--top=2", "gemm f16 m=256 n=64 k=64")), [C, B]);
  assert.deepEqual(configsOf(ask(made, "--policy=narrowing", "gemm f16 m=16 n=64 k=64")), [A]);
  assert.deepEqual(configsOf(ask(made, "--policy=narrowing", "gemm f16 m=17 n=64 k=64")), [C, A]);
});

test("every vintage, and every way of saving it, gives the same file", () => {
  const [header, ...lines] = CLEAN.trimEnd().split("\n");
  const variants = {
    "an index column": [`\t${header}`, ...lines.map((line, index) => `${index}\t${line}`), ""].join(
      "\n",
    ),
    "a header that changes":
      debugFile(ROWS.slice(0, 5)) +
      debugFile(ROWS.slice(5), ["numChiplets", "TransO", ...[...GEMM_HEADER].reverse()]) +
      `${header}\n`,
    "other order, and slower repeats": debugFile([
      ...[...ROWS].reverse(),
      { ...ROWS[0], TFlops: 1 },
      { ...ROWS[1], TFlops: "" },
    ]),
    "digits for booleans": CLEAN.replaceAll("False", "0").replace("numCU", "numCUs"),
    "features on the chip": CLEAN.replaceAll("gfx942", "gfx942:sramecc+:xnack-"),
    Windows: `\ufeffTuning run\r\n\r\n${CLEAN.replaceAll("\n", "\r\n")}\t\t\r\n`,
    "semicolons and decimal commas": CLEAN.replaceAll("\t", ";").replaceAll(".", ","),
    "commas and quotes": CLEAN.replace(/v4:[\d,]+/g, '"$&"').replaceAll("\t", ","),
    capitals: CLEAN.toUpperCase().replaceAll("V4", "v4"),
    "trimmed line ends": CLEAN.replace(/\t+$/gm, "").trimEnd(),
    gzip: gzipSync(CLEAN),
  };
  const { bytes } = generate({ "a.debug": CLEAN });
  for (const [name, contents] of Object.entries(variants)) {
    const made = generate({ "a.debug": contents });
    assert.equal(made.stderr, "", name);
    assert.deepEqual(made.bytes, bytes, name);
  }
});

test("file order never changes the output", () => {
  const rows = modelledRows(randomShapes(1, 30));
  const files = [0, 1, 2].map((part) => [
    `${part}.debug`,
    debugFile(rows.filter((_, position) => position % 4 !== part)),
  ]);
  const { bytes } = generate(Object.fromEntries(files));
  const moved = files.map(([name, contents], position) => [`${9 - position}/${name}`, contents]);
  assert.deepEqual(generate(Object.fromEntries(moved)).bytes, bytes);
});

test("a last line cut short is reported and left out", () => {
  const whole = debugFile(ROWS.slice(0, -1));
  const { bytes } = generate({ "a.debug": whole });
  for (let length = whole.length + 1; length < CLEAN.length - 1; length++) {
    const made = generate({ "a.debug": CLEAN.slice(0, length) });
    assert.match(
      made.stderr,
      new RegExp(`a.debug:13: the last line, at byte ${whole.length}, is cut short`),
    );
    assert.deepEqual(made.bytes, bytes);
  }
});

test("a later round supersedes, and only ok rows count", () => {
  const header = [...GEMM_HEADER, "Status", "Round", "Verified", "Backend", "Product", "Toolchain"];
  const shared = {
    Backend: "rocmlir",
    Product: "AMD Instinct MI300X",
    Toolchain: "ROCm 7.1",
    Status: "ok",
    Round: 0,
  };
  const rows = [
    ...timed(shared, { [A]: 50, [B]: 40, [C]: 30, [D]: 20 }),
    ...timed({ ...shared, Round: 1 }, { [B]: 25 }),
    ...timed({ ...shared, Round: 1, Status: "wrong" }, { [A]: 51 }),
    ...timed({ ...shared, M: 5, Status: "crashed" }, { [A]: "" }),
  ];
  const made = generate({ "a.debug": debugFile(rows, header) });
  assert.deepEqual(configsOf(ask(made, "gemm f16 m=64 n=64 k=64")), [C, B, D]);
  assert.match(made.stderr, /nothing ran on gfx942 for gemm f16 m=5 /);
  const { tables } = JSON.parse(succeed(NATIVE, ["tables", "--json", made.path]));
  assert.deepEqual([tables[0].product, tables[0].origin], ["MI300X", "a.debug, rocmlir, ROCm 7.1"]);
});

test("problems that upstream's key confuses, and devices, stay apart", () => {
  const conv = [...CONV_HEADER, "Groups", "PaddingBottom"];
  const attention =
    "DataType Chip numCU TransQ G SeqLenQ SeqLenK HeadDimQK HeadDimV WithAttnScale WithAttnBias PerfConfig TFlops".split(
      " ",
    );
  const heads = {
    TransQ: "False",
    SeqLenQ: 64,
    SeqLenK: 64,
    HeadDimQK: 64,
    HeadDimV: 64,
    WithAttnScale: "False",
    WithAttnBias: "False",
  };
  const [E, F] = [32, 64].map((size) => `attn:v3:${size},64,64,8,32,32,16,8,1,1,2,0,1`);
  const made = generate({
    "conv.debug": debugFile(
      [
        ...timed(CONV_ROW, { [A]: 9 }),
        ...timed({ ...CONV_ROW, Groups: 2 }, { [B]: 9 }),
        ...timed({ ...CONV_ROW, PaddingBottom: 0 }, { [C]: 9 }),
      ],
      conv,
    ),
    "attention.debug": debugFile(
      [
        ...timed({ ...heads, WithAttnScale: "True" }, { [E]: 9 }),
        ...timed({ ...heads, WithAttnBias: "True" }, { [F]: 9 }),
      ],
      attention,
    ),
    "gemm.debug": debugFile([
      ...timed({}, { [A]: 9, [B]: 1 }),
      ...timed({ numCU: 228 }, { [A]: 1, [B]: 9 }),
      ...timed({ Chip: "gfx906" }, { "mine:1": 9 }),
    ]),
  });
  const convLine = "conv f16 n=1 c=64 h=14 w=14 k=128 y=3 x=3 pad=1";
  const attentionLine = "attention f16 seq_len=64 head_dim=64";
  const lines = [
    convLine,
    `${convLine} g=2`,
    `${convLine} pad_bottom=0`,
    `${attentionLine} scale`,
    `${attentionLine} bias`,
  ];
  assert.deepEqual(
    lines.map((line) => ask(made, line).pick),
    [A, B, C, E, F],
  );
  assert.deepEqual(configsOf(ask(made, "--policy=narrowing", convLine)).sort(), [A, B, C].sort());
  assert.deepEqual(
    [`${convLine} bwd`, `${attentionLine} causal`].map((line) => ask(made, line).match),
    ["predicted", "predicted"],
  );
  const gemm = "gemm f16 m=64 n=64 k=64";
  assert.deepEqual(
    [304, 228].map((cus) => ask(made, `--cus=${cus}`, gemm).pick),
    [A, B],
  );
  const custom = ask(made, "--arch=gfx906", gemm);
  assert.deepEqual([custom.library, custom.pick], ["custom", "mine:1"]);
});

test("--base keeps lists and maps, and appends only what is needed", () => {
  const base = scratch({
    "own.inc": shard("gfx942_gemm_f16", [tile(16, 16), C], [[CUBE_HASH, [0]]]),
    "other.inc": shard("gfx1100_gemm_f16", [B]),
  });
  const made = generate({ "a.debug": CLEAN }, "--base", base);
  assert.deepEqual([made.tables[0].cover, made.tables[0].added], [[tile(16, 16), C, A], 1]);
  assert.deepEqual(configsOf(ask(made, "--policy=narrowing", "gemm f16 m=1024 n=1024 k=1024")), [
    tile(16, 16),
  ]);
  assert.deepEqual(
    configsOf(ask(made, "--policy=narrowing", "--arch=gfx1100", "gemm f16 m=1 n=1 k=1")),
    [B],
  );

  const again = generate(
    { "b.debug": debugFile(timed({ M: 7 }, { [B]: 9, [A]: 1 })) },
    "--base",
    made.path,
  );
  assert.deepEqual(again.tables[0].cover, [tile(16, 16), C, A, B]);
  assert.deepEqual(
    [7, 256]
      .map((m) => ask(again, `gemm f16 m=${m} n=64 k=64`))
      .map(({ match, pick }) => [match, pick]),
    [
      ["exact", B],
      ["exact", C],
    ],
  );
});

test("--base drops a winner that has failed since", () => {
  const first = generate({ "a.debug": debugFile(timed({ M: 7 }, { [A]: 9, [B]: 5 })) });
  const again = generate(
    { "b.debug": debugFile(timed({ M: 7 }, { [A]: "" })) },
    "--base",
    first.path,
  );
  assert.equal(ask(again, "gemm f16 m=7 n=64 k=64").pick, B);
});

test("timings of two versions of a kernel are warned of", () => {
  const warnings = (...hashes) => {
    const rows = hashes.map((KernelHash) => ({ PerfConfig: A, TFlops: 1, KernelHash }));
    return generate({ "a.debug": debugFile(rows, [...GEMM_HEADER, "KernelHash"]) }).stderr;
  };
  assert.match(warnings("1a", "2b"), /differ in KernelHash/);
  assert.doesNotMatch(warnings("1a", "1a"), /KernelHash/);
});

test("--base starts a new key from the list that its arch borrowed", () => {
  const base = scratch({ "base.inc": monolith({ gfx90a_gemm_f16: [tile(16, 16)] }) });
  const [report] = generate({ "a.debug": CLEAN }, "--base", base).tables;
  assert.deepEqual([report.base, report.cover], ["gfx90a_gemm_f16", [tile(16, 16), C, A]]);
});

test("bad measurements name their line, and nothing is written", () => {
  const cases = [
    [CLEAN.replace("19.00", "fast"), /a.debug:7: TFlops must be a number/],
    [CLEAN.replace("19.00", "-19"), /a.debug:7: TFlops must be a number/],
    [CLEAN.replace("\t256\t", "\tmany\t"), /a.debug:6: m must be a whole number/],
    [CLEAN.replace("gfx942", "MI9000"), /a.debug:2: Chip must be an arch/],
    [CLEAN.replace(/\t256\t.*/, ""), /a.debug:6: the row has too few cells/],
    [CLEAN.replace("19.00", "19.00\t3"), /a.debug:7: the row has 14 cells/],
    [CLEAN.replace("TFlops", "Time"), /a.debug:1: the header has no column TFlops/],
    ["# arch\tnumCUs\ttestVector\tperfConfig\n", /Give the .debug file/],
    ["just\nsome\ntext\n", /no header so far/],
    [debugFile([]), /no row of a config that ran/],
    [debugFile([{ ...ROWS[0], Backend: "cpu" }], [...GEMM_HEADER, "Backend"]), /--allow-emulated/],
  ];
  for (const [contents, message] of cases) {
    const cwd = scratch({ "a.debug": contents, "out.tdb": "earlier" });
    const { status, stderr } = run(NATIVE, ["gen", "a.debug", "-o", "out.tdb"], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, message);
    assert.equal(readFileSync(join(cwd, "out.tdb"), "utf8"), "earlier");
  }
});
