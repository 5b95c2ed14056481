// Debian's hipBLASLt, against the library itself and against Python's msgpack.
import assert from "node:assert/strict";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { NATIVE, ROOT, run, scratch, succeed } from "../support/programs.js";
import { seeded } from "../support/tables.js";
import { bestSeconds, figure, peakMebibytes, target } from "./report.js";

const LIBRARIES = join(
  process.env.TUNEDB_DEBIAN_ROCM ?? join(ROOT, "build/debian-rocm"),
  "usr/lib/x86_64-linux-gnu",
);
const TABLES = join(LIBRARIES, "hipblaslt/library");
const ASK = process.env.TUNEDB_ASK ?? join(ROOT, "build/libexec/tunedb/tunedb-ask");
const UNPACK = `import glob, sys, time, msgpack
start = time.perf_counter()
for path in glob.glob(sys.argv[1] + "/*.dat"):
    msgpack.unpackb(open(path, "rb").read(), strict_map_key=False)
print(time.perf_counter() - start)`;

const milliseconds = (seconds) => `${(seconds * 1000).toFixed(1)} ms`;
const written = (lines) => join(scratch({ problems: `${lines.join("\n")}\n` }), "problems");

/** Both sides start through a shell, which gives the library's its questions. */
const fed = (problems, ...commandLine) => ["sh", "-c", 'exec "$@" <"$0"', problems, ...commandLine];
const asking = (gpu, problems) =>
  fed(problems, ASK, "--gpu", gpu, join(LIBRARIES, "libhipblaslt.so.1"));

function cold() {
  console.log("One pick from the installed folder, in a new process");
  for (const [gpu, problem] of [
    ["9070xt", "gemm f16 m=1000 n=512 k=4096 transA bias"],
    ["7900xtx", "gemm bf16 m=1000 n=512 k=4096"],
    ["mi250x", "gemm f32 m=1000 n=512 k=4096 transA"],
  ]) {
    const problems = written([problem]);
    const picking = fed(problems, ...NATIVE, "pick", "--db", TABLES, "--gpu", gpu, "--problems=-");
    const [ours, theirs] = bestSeconds([picking, asking(gpu, problems)], 9);
    figure(`${gpu}: tunedb pick, and tunedb-ask`, `${milliseconds(ours)}, ${milliseconds(theirs)}`);
    target("pick / library", ours / theirs, { atMost: 1 });
  }
}

function warm() {
  const random = seeded(7);
  const size = () => 16 + random.below(8000);
  const lines = Array.from(
    { length: 4000 },
    (_, each) =>
      `gemm ${each % 2 ? "f16" : "bf16"} m=${16 + each} n=${size()} k=${size()} transA=${each % 4 < 2}`,
  );
  const [few, all] = [written(lines.slice(0, 4)), written(lines)];
  const seconds = bestSeconds([asking("9070xt", few), asking("9070xt", all)], 3);
  const theirs = ((seconds[1] - seconds[0]) / (lines.length - 4)) * 1e9;
  const ours = JSON.parse(
    succeed([join(ROOT, "build/tests/bench_installed")], [TABLES, "9070xt", all]),
  );
  assert.ok(ours.agree);
  console.log("\nWarm picks of 4,000 distinct sizes on a 9070 XT");
  figure("the library's uncached call, with its descriptors", `${theirs.toFixed(0)} ns`);
  figure("tdb_pick", `${ours.pick} ns`);
  figure("tdb_pick with a trail", `${ours.with_trail} ns`);
  target("library / tdb_pick", theirs / ours.pick, { atLeast: 20 });
  target("allocations", ours.allocations, { atMost: 0 });
}

function importing() {
  const bytes = readdirSync(TABLES)
    .filter((name) => name.endsWith(".dat"))
    .reduce((sum, name) => sum + statSync(join(TABLES, name)).size, 0);
  const output = join(scratch(), "all.tdb");
  const commandLine = [...NATIVE, "import", TABLES, "-o", output];
  const [ours] = bestSeconds([commandLine], 3);
  console.log(`\nImport of all ${(bytes / 2 ** 20).toFixed(0)} MiB`);
  figure("tunedb import, the whole command", `${ours.toFixed(2)} s`);
  figure("the .tdb", `${(statSync(output).size / 1e6).toFixed(1)} MB`);
  target("peak MiB", peakMebibytes(commandLine), { atMost: 300 });
  const python = run(["/usr/bin/python3"], ["-c", UNPACK, TABLES]);
  if (python.status !== 0) {
    figure("Python's msgpack", "skipped, as python3-msgpack is not installed");
    return output;
  }
  figure("Python's msgpack, the unpacking alone", `${Number(python.stdout).toFixed(2)} s`);
  target("msgpack / import", Number(python.stdout) / ours, { atLeast: 5 });
  return output;
}

function fromDatabase(whole) {
  const part = join(scratch(), "part.tdb");
  succeed(NATIVE, ["import", whole, "--arch=gfx1201", "-o", part]);
  const picking = (db) => [
    ...NATIVE,
    "pick",
    "--db",
    db,
    "--gpu=9070xt",
    "gemm f16 m=1000 n=512 k=4096 transA",
  ];
  const seconds = bestSeconds([picking(part), picking(whole)], 15);
  console.log("\nOne pick from a .tdb, the whole command");
  for (const [position, db] of [part, whole].entries()) {
    figure(`of ${(statSync(db).size / 1e6).toFixed(1)} MB`, milliseconds(seconds[position]));
  }
}

export function installed() {
  if (!existsSync(TABLES) || !existsSync(ASK)) {
    return console.log("installed: skipped, as it needs Debian's hipBLASLt and tunedb-ask");
  }
  cold();
  warm();
  fromDatabase(importing());
}
