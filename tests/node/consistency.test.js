// The native and WebAssembly builds give identical bytes.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { listLogic, NAME } from "../support/logic.js";
import { debugFile, modelledRows, randomShapes } from "../support/measurements.js";
import { BUILDS, NATIVE, run, scratch, succeed } from "../support/programs.js";
import { googleBenchmark, layoutCD, row } from "../support/rocprim.js";
import {
  ARCHS,
  CUBE_HASH,
  monolith,
  randomLists,
  randomProblem,
  seeded,
  shardFiles,
} from "../support/tables.js";
import { LLAMA, linear, trace } from "../support/traces.js";

const random = seeded(2);
const problemLines = (count) =>
  Array.from({ length: count }, () => `${randomProblem(random)}\n`).join("");
const FILES = {
  [NAME]: listLogic(),
  "rocprim/device_scan.hpp": layoutCD("D", [
    row("gfx908/mi100", "int", 128, 14),
    row("gfx942/mi300x", "int", 256, 21),
  ]),
  "scan.json": googleBenchmark("gfx942", "MI300X", [
    ["int", 256, 21, [7, 7.1]],
    ["int", 64, 3, [9, 9.3]],
    ["float", 64, 3, [9]],
  ]),
  "monolith.inc": monolith(randomLists(random)),
  ...shardFiles(randomLists(random), (_key, configs) => [
    [CUBE_HASH, [random.below(configs.length)]],
  ]),
  "a.debug": debugFile(modelledRows(randomShapes(1, 120))),
  "few.debug": debugFile(modelledRows(randomShapes(4, 15))),
  "b.debug.gz": gzipSync(
    debugFile([
      ...modelledRows(randomShapes(2, 60), { numCU: 80 }),
      ...modelledRows(randomShapes(3, 60), { Chip: "gfx906" }, (...sizes) => `tensile:v1:${sizes}`),
    ]),
  ),
  "problems.txt": problemLines(40),
  "problems.gz": gzipSync(problemLines(40)),
  "trace.json.gz": gzipSync(trace([linear(77, 512, 100, 12.345), linear(1, 2, 3, 0.5)])),
  "model.json": JSON.stringify(LLAMA),
  "cut.gz": gzipSync(problemLines(400)).subarray(0, 900),
  "shapes.csv": "Shapes\r\ntype;m;n;k\r\nf16;1;2;3\r\n",
  "bad.txt": Buffer.from("gemm f16 m=1 n=1 k=1\ngemm \xff\x1b[2J", "latin1"),
};

async function digestOf([program, ...first], commandLine, cwd) {
  const child = spawn(program, [...first, ...commandLine], {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const hash = createHash("sha1");
  let lines = 0;
  for await (const chunk of child.stdout) {
    hash.update(chunk);
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) {
      lines++;
    }
  }
  return { lines, digest: hash.digest("hex"), status: (await closed)[0] };
}

async function assertSameAnswers(commandLine, folder) {
  const problems = join(scratch({ batch: problemLines(4000) }), "batch");
  const [native, wasm] = await Promise.all(
    BUILDS.map(([, build]) =>
      digestOf(build, ["pick", "--json", "--problems", problems, ...commandLine], folder),
    ),
  );
  assert.equal(native.lines, 4000);
  assert.deepEqual(wasm, native, commandLine.join(" "));
}

test("24,000 seeded queries under policy best", async () => {
  const folder = scratch(FILES);
  succeed(NATIVE, ["gen", "a.debug", "b.debug.gz", "--base", "shards", "-o", "tuned.tdb"], {
    cwd: folder,
  });
  for (const device of ["mi300x", "mi308x", "mi300a", "mi350x", "mi50", "rx7600"]) {
    await assertSameAnswers(["--db", "tuned.tdb", "--gpu", device, "--top=9"], folder);
  }
});

test("100,000 seeded queries under the compiler's policies", async () => {
  const options = [
    [],
    ["--accel=yes"],
    ["--accel=no"],
    ["--list-max=3"],
    ["--no-kpack-relaxation"],
    ["--alias-bf16", "--schedule-version=3"],
    ["--fused-reduction", "--explain"],
  ];
  const archs = [...ARCHS, "gfx1102", "gfx1250", "gfx906", "gfx11-generic"];
  const folder = scratch(FILES);
  for (let batch = 0; batch < 25; batch++) {
    const commandLine = [
      "--db",
      random.choose(["monolith.inc", "shards"]),
      "--arch",
      archs[batch % archs.length],
      "--policy",
      random.choose(["monolith", "narrowing"]),
      ...options[batch % options.length],
    ];
    await assertSameAnswers(commandLine, folder);
  }
});

/** In order, in one folder for each build: the status to expect, then the arguments. */
const COMMANDS = [
  [0, "import shards monolith.inc -o all.tdb"],
  [0, "import all.tdb --arch gfx942 --arch mi210 -o deep/er/two.tdb --json"],
  [0, "tables all.tdb"],
  [0, "tables deep --json"],
  [0, "coverage --db shards"],
  [0, "coverage monolith.inc --json --policy narrowing --gpu mi300a"],
  [0, "pick --db all.tdb --gpu mi300x gemm f16 m=1 n=768 k=768"],
  [1, "pick --db all.tdb --arch gfx1102 --problems problems.txt --problems problems.gz"],
  [1, "pick --db all.tdb --arch gfx942 --problems problems.txt --explain --top 3"],
  [0, "pick --db all.tdb --arch gfx942 --problems shapes.csv"],
  [0, "gen a.debug b.debug.gz -o tuned.tdb"],
  [0, "gen a.debug --base monolith.inc --th 0.98 --no-splitk --json -o based.tdb"],
  [0, "pick --db rocprim --gpu mi300a scan struct3"],
  [0, "coverage rocprim"],
  [0, "check rocprim --json"],
  [0, "gen scan.json --base rocprim -o scan.tdb"],
  [0, "export --db scan.tdb --format rocprim -o rocprim"],
  [0, "eval a.debug b.debug.gz --predictor forest"],
  [0, "gaps --db all.tdb --gpu mi300x --data-type f16 -o gaps.txt"],
  [0, "check shards --baseline monolith.inc --sarif"],
  [0, "grid a.debug --json"],
  [0, "eval few.debug --json --loss 2"],
  [0, "coverage tuned.tdb"],
  [0, "pick --db tuned.tdb --gpu mi300a gemm f16 m=77 n=768 k=768"],
  [0, "export --db based.tdb --format rocmlir-shards --order portfolio -o exported"],
  [0, "export --db tuned.tdb --format rocmlir-monolith -o exported.inc"],
  [0, "export --db based.tdb --format rocmlir-monolith -o exported.inc"],
  [0, "export --db tuned.tdb --format migraphx -o migraphx.tsv"],
  [0, "export --db tuned.tdb --format c-header -o tuned.h"],
  [0, "dashboard all.tdb -o page.html"],
  [0, `logic scan ${NAME}`],
  [0, `logic scope ${NAME} --cus 80 -o scoped.yaml`],
  [0, `logic derive ${NAME} -o derived`],
  [0, `logic merge ${NAME} scoped.yaml -o merged.yaml`],
  [0, "import derived scoped.yaml -o logic.tdb"],
  [0, "check derived merged.yaml"],
  [0, "coverage logic.tdb"],
  [0, "pick --db logic.tdb --gpu mi308x --top 3 gemm f64c m=99 n=7 k=64 g=2 transA=C transB=T"],
  [
    1,
    "audit --db all.tdb --db tuned.tdb --gpu mi300x problems.txt problems.gz shapes.csv bad.txt --untuned-to untuned.txt",
  ],
  [1, "audit --db logic.tdb --db all.tdb --gpu mi300a problems.txt --json --by calls"],
  [0, "audit --db all.tdb trace.json.gz --model model.json --tp 2 --by time --json"],
  [0, "compare trace.json.gz trace.json.gz --json"],
  [0, "check shards monolith.inc a.debug b.debug.gz"],
  [0, "diff monolith.inc shards --policy narrowing"],
  [0, "diff monolith.inc based.tdb --measurements a.debug --gpu mi300x --json"],
  [1, "diff shards monolith.inc --problems problems.txt --markdown --fail-on any"],
  [0, "map --db tuned.tdb --gpu mi300x gemm f16 m=1 n=1 k=768"],
  [0, "map --db all.tdb --gpu mi300x --json --side 64 --from 3 --to 9999 gemm f16 m=1 n=1 k=768"],
  [0, "timings a.debug b.debug.gz"],
  [0, "timings a.debug --json --top 5"],
  [0, "dashboard shards/ monolith.inc -o two.html"],
  [2, "record -o run.log"],
  [2, "tune problems.txt --budget"],
  [0, "doctor"],
  [0, "doctor --json"],
  [2, "verify --count 5 gemm f16 m=1 n=1 k=1"],
  [1, "identify . absent"],
  [0, "devices"],
  [0, "devices --json"],
  [0, "problems"],
  [0, "problems --json"],
  [0, "--version"],
  [0, "--help"],
  [2, "pick --db all.tdb --arch gfx942 --problems bad.txt"],
  [2, "pick --db all.tdb --arch gfx942 --problems cut.gz"],
  [2, "pick --db all.tdb --arch gfx942 --problems shards"],
  [2, "import absent.inc -o never.tdb"],
  [2, "import problems.txt -o never.tdb"],
  [2, "import shards -o deep"],
];

function filesOf(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(
    names.map((name) => [
      name,
      createHash("sha1")
        .update(readFileSync(join(folder, name)))
        .digest("hex"),
    ]),
  );
}

test("every command, and every file that they write", () => {
  const names = [...succeed(NATIVE, ["--help"]).matchAll(/^ {2}(\w+) {2}/gm)].map(
    ([, name]) => name,
  );
  assert.deepEqual(
    names.filter((name) => !COMMANDS.some(([, line]) => line.startsWith(name))),
    [],
  );
  const folders = BUILDS.map(() => scratch(FILES));
  for (const [status, line] of [...COMMANDS, ...names.map((name) => [0, `${name} --help`])]) {
    const [native, wasm] = BUILDS.map(([, build], position) =>
      run(build, line.split(" "), { cwd: folders[position] }),
    );
    assert.equal(native.status, status, `${line}: ${native.stderr}`);
    assert.deepEqual(wasm, native, line);
  }
  assert.deepEqual(filesOf(folders[1]), filesOf(folders[0]));
});
