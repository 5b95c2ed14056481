import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  CONV_HEADER,
  CONV_ROW,
  debugFile,
  modelledRows,
  randomShapes,
  shortForm,
  tile,
} from "../support/measurements.js";
import {
  corpus,
  generate,
  NATIVE,
  needsCorpus,
  picks,
  ROOT,
  run,
  SEEDS,
  scratch,
  succeed,
} from "../support/programs.js";
import { LARGE, randomLists, SMALL, seeded, shard, shardFiles } from "../support/tables.js";

const SHAPES = randomShapes(3, 40);
const MEASURED = generate({
  "gemm.debug": debugFile([
    ...modelledRows(SHAPES),
    ...modelledRows(SHAPES.slice(20), { numCU: 20 }),
  ]),
  "conv.debug": debugFile([{ ...CONV_ROW, PerfConfig: SMALL, TFlops: 1 }], CONV_HEADER),
});
const read = (path) => readFileSync(path, "utf8");

function exportTo(path, source, format, ...more) {
  const { status, stderr } = run(NATIVE, [
    "export",
    "--db",
    source,
    "--format",
    format,
    "-o",
    path,
    ...more,
  ]);
  assert.equal(status, 0, stderr);
  return stderr;
}

function exported(...commandLine) {
  const path = join(scratch(), "tables");
  exportTo(path, ...commandLine);
  return path;
}

function decisions(source, policy, shapes = [...SHAPES, ...randomShapes(4, 20)]) {
  const answers = picks(
    NATIVE,
    ["--db", source, "--policy", policy, "--arch=gfx942", "--problems=-"],
    { input: shapes.map(shortForm).join("\n") },
  );
  return answers.map(({ table, match, pick, candidates }) => ({
    table,
    match,
    pick,
    configs: candidates.map(({ config }) => config),
  }));
}

/** What a C++ compiler makes of an export: the lists by key. */
function compile(path, isShards) {
  const text = isShards
    ? readdirSync(path)
        .map((name) => `#include "${join(path, name)}"\n`)
        .join("")
    : read(path);
  const cwd = scratch({ "tables.inc": text });
  succeed(
    ["g++"],
    [
      "-std=c++14",
      "-Wall",
      "-Werror",
      "-I.",
      ...(isShards ? ["-DSHARDS"] : []),
      join(ROOT, "tests/support/compiler_stub.cpp"),
    ],
    { cwd },
  );
  const lists = {};
  for (const [, key, config] of succeed([join(cwd, "a.out")], []).matchAll(/^(\S+) (.*)$/gm)) {
    lists[key] = [...(lists[key] ?? []), config];
  }
  return lists;
}

test("export then import gives the same picks under upstream's policies", () => {
  assert.deepEqual(
    decisions(exported(MEASURED.path, "rocmlir-shards"), "narrowing"),
    decisions(MEASURED.path, "narrowing"),
  );
  assert.deepEqual(
    decisions(exported(MEASURED.path, "rocmlir-monolith"), "monolith"),
    decisions(MEASURED.path, "monolith"),
  );
});

test("exports compile, and a config stays one string", () => {
  const lists = {
    ...randomLists(seeded(5), 5),
    gfx90a_gemm_f16: ['"}; int broken; // \\', "??/", LARGE],
  };
  const source = scratch(shardFiles(lists));
  assert.deepEqual(compile(exported(source, "rocmlir-shards"), true), lists);
  assert.deepEqual(compile(exported(source, "rocmlir-monolith"), false), lists);
  assert.deepEqual(compile(exported(MEASURED.path, "rocmlir-shards"), true).gfx942_conv_f16, [
    SMALL,
  ]);
  const hostile = scratch({ "a.inc": shard("gfx942_gemm_../../f16", [LARGE]) });
  assert.match(
    run(NATIVE, ["export", "--db", hostile, "--format=rocmlir-shards", "-o", scratch()]).stderr,
    /cannot be written as C\+\+/,
  );
});

test("conv keys are spelled as the compiler spells them", () => {
  assert.match(
    read(join(exported(MEASURED.path, "rocmlir-shards"), "Gfx942ConvF16.inc")),
    /\{0xa6f3626951158d16ULL, 0, 1\}/,
  );
});

function assertCovered(source, rows) {
  for (const [position, { configs }] of decisions(source, "narrowing", rows.shapes).entries()) {
    const timings = modelledRows([rows.shapes[position]], rows.device);
    const speeds = configs.map((config) =>
      Number(timings.find(({ PerfConfig }) => PerfConfig === config).TFlops),
    );
    assert.ok(Math.max(...speeds) >= 0.93 * Math.max(...timings.map(({ TFlops }) => TFlops)));
  }
}

test("one list covers all of an arch's devices, unless --cus restricts it", () => {
  const devices = [
    { shapes: SHAPES, device: {} },
    { shapes: SHAPES.slice(20), device: { numCU: 20 } },
  ];
  const [first, second] = devices.map(({ shapes, device }) =>
    generate({ "a.debug": debugFile(modelledRows(shapes, device)) }),
  );
  for (const source of [
    exported(MEASURED.path, "rocmlir-shards"),
    exported(first.path, "rocmlir-shards", "--db", second.path),
  ]) {
    for (const rows of devices) {
      assertCovered(source, rows);
    }
  }
  assert.deepEqual(compile(exported(MEASURED.path, "rocmlir-shards", "--cus=20"), true), {
    gfx942_gemm_f16: second.tables[0].cover,
  });
});

test("--order portfolio starts with the config that loses least, and keeps the map right", () => {
  const [A, B, C] = [tile(16, 16), tile(32, 32), tile(64, 64)];
  const speeds = [
    [10, 9, 1],
    [10, 9, 1],
    [10, 9, 1],
    [1, 10, 1],
    [1, 9, 10],
    [1, 9, 10],
  ];
  const shapes = speeds.map((_, position) => ({ M: position + 1, N: 1, K: 1 }));
  const rows = shapes.flatMap((shape, position) =>
    [A, B, C].map((PerfConfig, column) => ({
      ...shape,
      PerfConfig,
      TFlops: speeds[position][column],
    })),
  );
  const { path, tables } = generate({ "a.debug": debugFile(rows) });
  const source = exported(path, "rocmlir-shards", "--order=portfolio");
  assert.deepEqual(
    [tables[0].cover, compile(source, true).gfx942_gemm_f16],
    [
      [A, C, B],
      [B, A, C],
    ],
  );
  assert.deepEqual(decisions(source, "narrowing", shapes), decisions(path, "narrowing", shapes));
});

function checkUpdate(original) {
  const path = join(scratch({ "tables.inc": original }), "tables.inc");
  const before = compile(path, false);
  assert.doesNotMatch(exportTo(path, path, "rocmlir-monolith"), /drops/);
  assert.equal(read(path), original);
  const changes = {
    gfx942_gemm_f16: [SMALL, before.gfx942_gemm_f16[0]],
    gfx1102_conv_i8: [LARGE],
    gfx1100_gemm_bf16: [SMALL],
    gfx1030_gemm_f32: ["v1:64,16,16,4,2,2"],
  };
  const messages = exportTo(path, scratch(shardFiles(changes)), "rocmlir-monolith");
  const aliases = "gfx942_gemm_bf16" in before ? { gfx942_gemm_bf16: changes.gfx942_gemm_f16 } : {};
  assert.deepEqual(compile(path, false), { ...before, ...changes, ...aliases });
  assert.ok(messages.includes(`drops ${before.gfx942_gemm_f16[1]} from gfx942_gemm_f16`));
  assert.ok(!messages.includes(`drops ${before.gfx942_gemm_f16[0]} from gfx942_gemm_f16`));
  assert.equal(
    read(path).includes("\r\n") && !/[^\r]\n/.test(read(path)),
    original.includes("\r\n"),
  );
}

test("a monolith is updated in place, and dropped configs are reported", () => {
  const fresh = read(
    exported(
      scratch(shardFiles({ gfx942_gemm_f16: [LARGE, tile(32, 32)], gfx1100_gemm_f16: [LARGE] })),
      "rocmlir-monolith",
    ),
  );
  const alias = (line) => `${line}\n${line.replace("_f16", "_bf16")}  // alias -> f16`;
  const original = `// Kept as it is.\n${fresh.replace(/^\{"gfx.*$/gm, alias)}`;
  checkUpdate(original);
  checkUpdate(original.replaceAll("\n", "\r\n"));

  const path = join(scratch({ "tables.inc": original }), "tables.inc");
  const based = generate(
    { "a.debug": debugFile([{ PerfConfig: SMALL, TFlops: 1 }]) },
    "--base",
    path,
  );
  assert.doesNotMatch(exportTo(path, based.path, "rocmlir-monolith"), /drops/);
  assert.equal(
    read(path),
    original
      .replace(`"${tile(32, 32)}"`, `"${tile(32, 32)}",\n    "${SMALL}"`)
      .replace("GemmGfx942 = 2", "GemmGfx942 = 3"),
  );
});

test("an edited monolith keeps its dead code dead, and needs no last comma", () => {
  const fresh = read(
    exported(
      scratch(shardFiles({ gfx942_gemm_f16: [LARGE, tile(32, 32)], gfx1100_gemm_f16: [LARGE] })),
      "rocmlir-monolith",
    ),
  );
  const dead = (line) =>
    `#if 0\n#if 1\n${line.replace("gfx942", "gfx90a")}\n#endif\n#endif\n${line}`;
  const withDeadRow = fresh.replace(/^\{"gfx942.*$/m, dead);
  const withoutComma = fresh.replace(/\}\},(\s*#endif)/g, "}}$1");
  for (const edited of [withDeadRow, withoutComma]) {
    assert.notEqual(edited, fresh);
    checkUpdate(edited);
  }
  const cwd = scratch({ "tables.inc": withDeadRow });
  const [answer] = picks(NATIVE, ["--db=.", "--arch=gfx90a", "gemm f16 m=64 n=64 k=64"], { cwd });
  assert.deepEqual([answer.table, answer.borrowed], ["gfx942_gemm_f16", true]);
});

test("upstream's own monoliths are updated in place", needsCorpus, () => {
  for (const name of ["excerpt", "ours"]) {
    checkUpdate(read(corpus(`rocmlir/monolith/QuickTuningPerfconfigs.${name}.inc`)));
  }
});

test("shards report what they drop, and other files are never overwritten", () => {
  const folder = scratch({
    "Gfx942ConvF16.inc": shard("gfx942_conv_f16", [LARGE, SMALL]),
    notes: "mine",
  });
  assert.match(
    exportTo(folder, MEASURED.path, "rocmlir-shards"),
    new RegExp(`drops ${LARGE} from gfx942_conv_f16`),
  );
  for (const format of ["rocmlir-shards", "rocmlir-monolith"]) {
    assert.equal(
      run(NATIVE, [
        "export",
        "--db",
        MEASURED.path,
        "--format",
        format,
        "-o",
        join(folder, "notes"),
      ]).status,
      2,
    );
  }
  assert.equal(read(join(folder, "notes")), "mine");
});

test("migraphx gets each measured winner, under a key that reads back", () => {
  const lines = read(
    exported(MEASURED.path, "migraphx", "--arch=gfx942:sramecc+:xnack-", "--cus=304"),
  )
    .trimEnd()
    .split("\n");
  assert.equal(
    lines[0],
    `gfx942:sramecc+:xnack-\t304\tconvfp16 -F 1 -f GNC01 -I NGC01 -O NGC01 -n 1 -c 64 -H 14 -W 14 -k 128 -y 3 -x 3 -p 1 -q 1 -u 1 -v 1 -l 1 -j 1 -g 1\t${SMALL}`,
  );
  assert.match(
    lines[1],
    /\t-t f16 -out_datatype f16 -transA false -transB false -g 1 -m \d+ -n \d+ -k \d+\tv4:/,
  );
  const cells = lines.map((line) => line.split("\t"));
  const answers = picks(NATIVE, ["--db", MEASURED.path, "--gpu=mi300x", "--problems=-"], {
    input: cells.map((row) => row[2]).join("\n"),
  });
  assert.deepEqual(
    answers.map(({ match, pick }) => [match, pick]),
    cells.map((row) => ["exact", row[3]]),
  );
  assert.equal(lines.length, SHAPES.length + 1);
});

test("an existing MIGraphX database keeps the entries that were not measured again", () => {
  const winners = (...rows) => generate({ "a.debug": debugFile(rows) }).path;
  const path = join(scratch(), "migraphx.db");
  const row = (M, PerfConfig) => ({ M, PerfConfig, TFlops: 1 });
  exportTo(path, winners(row(1, SMALL), row(2, SMALL)), "migraphx");
  exportTo(path, winners(row(2, LARGE), row(3, LARGE)), "migraphx");
  assert.deepEqual(
    [...read(path).matchAll(/-m (\d) .*\t(.*)/g)].map(([, m, config]) => [m, config]),
    [
      ["1", SMALL],
      ["2", LARGE],
      ["3", LARGE],
    ],
  );
});

test("custom configs go into a C header, and never into rocMLIR's formats", () => {
  const { path, bytes } = generate({
    "a.debug": debugFile([{ PerfConfig: "tile_m=64", TFlops: 1 }]),
  });
  const cwd = scratch();
  for (const format of ["rocmlir-shards", "rocmlir-monolith", "migraphx"]) {
    const { status, stderr } = run(
      NATIVE,
      ["export", "--db", path, "--format", format, "-o", "never"],
      { cwd },
    );
    assert.deepEqual([status, existsSync(join(cwd, "never"))], [2, false]);
    assert.match(stderr, /never exported as rocMLIR's/);
  }
  exportTo(join(cwd, "my-gemm.h"), path, "c-header");
  writeFileSync(
    join(cwd, "main.c"),
    '#include <stdio.h>\n#include "my-gemm.h"\nint main(void) { return !fwrite(my_gemm_tdb, sizeof my_gemm_tdb, 1, stdout); }\n',
  );
  succeed(["gcc"], ["-std=c11", "-Wall", "-Werror", "main.c"], { cwd });
  assert.deepEqual(succeed([join(cwd, "a.out")], [], { encoding: "buffer" }), bytes);
});

test("no formula reaches MIGraphX's table, and no code a rocPRIM header", () => {
  const { path } = generate({
    "a.debug": debugFile([
      { PerfConfig: "v9:1,2", TFlops: 1 },
      { M: 9, PerfConfig: "=1+1", TFlops: 1 },
    ]),
  });
  assert.doesNotMatch(
    run(NATIVE, ["export", "--db", path, "--format=migraphx", "-o", "-"]).stdout,
    /\t=/,
  );

  const header = read(join(SEEDS, "rocprim/layout-d.hpp"));
  const cwd = scratch({ "hostile.hpp": header.replace("{256,", "{evil(),"), "own.hpp": header });
  const { status, stderr } = run(
    NATIVE,
    ["export", "--db=hostile.hpp", "--format=rocprim", "-o", "own.hpp"],
    { cwd },
  );
  assert.match(stderr, /'evil\(\)' is neither a number nor a name/);
  assert.deepEqual([status, read(join(cwd, "own.hpp"))], [2, header]);
});
