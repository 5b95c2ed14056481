import assert from "node:assert/strict";
import { join } from "node:path";
import { NATIVE, picks, ROOT, scratch, succeed, WASM } from "../support/programs.js";
import {
  ARCHS,
  randomConfig,
  randomLists,
  randomProblem,
  seeded,
  shard,
  shardFiles,
} from "../support/tables.js";
import { bestSeconds, figure, target } from "./report.js";

export const timeLookups = (...commandLine) =>
  JSON.parse(succeed([join(ROOT, "build/tests/bench_lookup")], commandLine));

/** The trail of a miss names the problem's hash. */
function hashesOf(input) {
  const probe = scratch({ "probe.inc": shard("gfx942_gemm_f16", ["v9:1"], [[1n, [0]]]) });
  const answers = picks(NATIVE, ["--db", probe, "--arch", "gfx942", "--problems", "-"], { input });
  return answers.map(({ trail }) => BigInt(`0x${JSON.stringify(trail).match(/hash (\w+)/)[1]}`));
}

export function timeNarrowing() {
  const random = seeded(3);
  const size = () => random.choose([1 + random.below(4096), 64 << random.below(7)]);
  const lines = Array.from(
    { length: 1000 },
    () =>
      `gemm f16 m=${size()} n=${size()} k=${size()} g=${1 + random.below(16)} transB=${random.below(2)}`,
  );
  const mapped = [...new Set(hashesOf(lines.slice(0, 500).join("\n")))];
  const archs = ARCHS.filter((arch) => arch !== "gfx1030");
  const lists = randomLists(random);
  for (const key of archs.map((arch) => `${arch}_gemm_f16`)) {
    lists[key] = Array.from({ length: 21 }, () => randomConfig(random, key));
  }
  const subset = ({ length }) =>
    [random.below(length), random.below(length), random.below(length)].slice(0, length);
  const folder = scratch({
    problems: lines.join("\n"),
    ...shardFiles(lists, (key, configs) =>
      key.endsWith("gemm_f16") ? mapped.map((hash) => [hash, subset(configs)]) : [],
    ),
  });
  const times = timeLookups(join(folder, "shards"), join(folder, "problems"), ...archs);
  assert.ok(times.agree);
  return {
    ...times,
    setting: `${Object.keys(lists).length} keys, maps of ${mapped.length} problems`,
  };
}

export function lookup() {
  const times = timeNarrowing();
  console.log(`Narrowing lookups: ${times.setting}, half of the queries hit`);
  figure("plain reference", `${times.reference} ns`);
  figure("tdb_lookup", `${times.lookup} ns`);
  figure("tdb_pick", `${times.pick} ns`);
  target("reference / tdb_lookup", times.reference / times.lookup, { atLeast: 3 });
  target("allocations", times.allocations, { atMost: 0 });
}

export function wasm() {
  const random = seeded(4);
  const problems = Array.from({ length: 100_000 }, () => randomProblem(random)).join("\n");
  const folder = scratch({ problems, ...shardFiles(randomLists(random)) });
  const commandLine = [
    "pick",
    "--json",
    "--db",
    join(folder, "shards"),
    "--arch",
    "gfx942",
    "--problems",
    join(folder, "problems"),
  ];
  const [nativeSeconds, wasmSeconds] = bestSeconds(
    [NATIVE, WASM].map((build) => [...build, ...commandLine]),
    9,
  );
  console.log("pick --json over 100,000 mixed problems, start-up included");
  figure("native", `${nativeSeconds.toFixed(2)} s`);
  figure("WebAssembly", `${wasmSeconds.toFixed(2)} s`);
  target("WebAssembly / native", wasmSeconds / nativeSeconds, { atMost: 2 });
}
