import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { corpus, NATIVE, needsCorpus, ROOT, scratch, succeed } from "../support/programs.js";
import { seeded } from "../support/tables.js";
import { bestSeconds, figure, peakMebibytes, target } from "./report.js";

const TREE = "hipblaslt/asm_full";
const NAVI31 = `${TREE}/navi31/GridBased/navi31_Cijk_Ailk_Bljk_HSS_BH_Bias_HAH.yaml`;
const LARGEST = `${TREE}/aquavanjaram/gfx942_20cu/GridBased/aquavanjaram_Cijk_Ailk_Bljk_S_MX_B_Bias_HAS_SAV_UserArgs.yaml`;
const PYYAML = `import sys, time, yaml
start = time.perf_counter()
yaml.load(open(sys.argv[1]), yaml.CSafeLoader)
print(time.perf_counter() - start)`;

function timeSearches(batch) {
  const random = seeded(5);
  const lines = Array.from(
    { length: 20_000 },
    () =>
      `gemm f16 out=f32 g=${batch} m=${8 + random.below(4500)} n=${8 + random.below(4500)} k=${1 + random.below(1200)}`,
  );
  const problems = join(scratch({ problems: lines.join("\n") }), "problems");
  const times = JSON.parse(
    succeed([join(ROOT, "build/tests/bench_logic")], [corpus(NAVI31), problems]),
  );
  assert.ok(times.agree);
  return times;
}

function searches() {
  const times = timeSearches(1);

  console.log("Searches of the 4,224-row navi31 table, for 20,000 random sizes");
  figure("linear scan in doubles", `${times.scan} ns`);
  figure("hierarchical search", `${times.hierarchy} ns`);
  figure("the same at batch 4, which is folded", `${timeSearches(4).hierarchy} ns`);
  figure("kd-tree search", `${times.kd_tree} ns`);
  figure("tdb_pick, through the whole hierarchy", `${times.pick} ns`);
  target("scan / hierarchical", times.scan / times.hierarchy, { atLeast: 170 });
  target("scan / kd-tree", times.scan / times.kd_tree, { atLeast: 15 });
  target("allocations", times.allocations, { atMost: 0 });
}

function largestFile() {
  const output = join(scratch(), "out.tdb");
  const loads = [0, 1, 2].map(() =>
    Number(succeed(["/usr/bin/python3"], ["-c", PYYAML, corpus(LARGEST)])),
  );
  const [ours] = bestSeconds([[...NATIVE, "import", corpus(LARGEST), "-o", output]], 9);
  console.log("\nImport of the 3.9 MB file");
  figure("PyYAML's C loader, the load alone", `${Math.min(...loads).toFixed(2)} s`);
  figure("tunedb import, the whole command", `${ours.toFixed(3)} s`);
  target("PyYAML / import", Math.min(...loads) / ours, { atLeast: 20 });
  target("YAML / .tdb", statSync(corpus(LARGEST)).size / statSync(output).size, { atLeast: 8 });
}

/** Copies of the corpus's tree, each for another CU count; all but every third lack the largest. */
export function writeTree(folder, fileCount) {
  const files = readdirSync(corpus(TREE), { recursive: true })
    .filter((path) => path.endsWith(".yaml"))
    .sort()
    .map((path) => [basename(path), readFileSync(join(corpus(TREE), path), "utf8")]);
  let bytes = 0;
  for (let copy = 0, written = 0; written < fileCount; copy++) {
    const chosen = files.filter(([, text]) => copy % 3 === 0 || text.length < 3.8e6);
    for (const [number, [name, text]] of chosen.slice(0, fileCount - written).entries()) {
      const scoped = text.replace(
        /^- .*(gfx\d+).*(?=\n- \[Device)/m,
        `- {Architecture: $1, CUCount: ${8 * (1 + copy * files.length + number)}}`,
      );
      mkdirSync(join(folder, `${copy}/${number}`), { recursive: true });
      writeFileSync(join(folder, `${copy}/${number}`, name), scoped);
      bytes += scoped.length;
      written++;
    }
  }
  return bytes;
}

function tree() {
  const [small, large] = [scratch(), scratch()];
  const bytes = [writeTree(small, 200), writeTree(large, 2000)];
  const output = join(scratch(), "out.tdb");
  const importing = (folder) => [...NATIVE, "import", folder, "-o", output];
  const seconds = bestSeconds([importing(small), importing(large)], 2);
  const pick = [
    ...NATIVE,
    "pick",
    "--db",
    output,
    "--arch",
    "gfx942",
    "--cus",
    "8",
    "gemm f16 m=1 n=1 k=1",
  ];
  console.log(`\nImport of a tree of 2,000 files and ${(bytes[1] / 1e9).toFixed(2)} GB`);
  figure("time", `${seconds[1].toFixed(1)} s`);
  figure("the .tdb", `${(statSync(output).size / 1e6).toFixed(1)} MB`);
  figure("one pick from it, the whole command", `${bestSeconds([pick])[0].toFixed(2)} s`);
  target("peak MiB", peakMebibytes(importing(large)), { atMost: 1024 });
  figure(
    "time for a byte, against a tree of a tenth",
    (seconds[1] / bytes[1] / (seconds[0] / bytes[0])).toFixed(2),
  );
}

export function logic() {
  if (needsCorpus.skip) {
    return console.log(`logic: skipped, as ${needsCorpus.skip}`);
  }
  searches();
  largestFile();
  tree();
}
