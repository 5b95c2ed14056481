import assert from "node:assert/strict";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { corpus, NATIVE, needsCorpus, ROOT, scratch, succeed, WASM } from "../support/programs.js";
import { seeded } from "../support/tables.js";
import { timeLookups } from "./lookup.js";
import { bestSeconds, figure, peakMebibytes, target } from "./report.js";

const MEGATRON = "measurements/gfx906-f16-megatron.debug.gz";
const SWEEP = "measurements/gfx906-f32-sweep.debug.gz";

/** Ten copies of the rows, each copy with other problems. */
function writeTenfold(text, path) {
  const [header, ...rows] = text.trimEnd().split("\n");
  const column = header.split("\t").indexOf("K");
  writeFileSync(path, `${header}\n`);
  for (let copy = 0; copy < 10; copy++) {
    const moved = rows.map((row) =>
      row
        .split("\t")
        .map((cell, position) => (position === column ? Number(cell) + 8 * copy : cell))
        .join("\t"),
    );
    appendFileSync(path, `${moved.join("\n")}\n`);
  }
}

export function gen() {
  if (needsCorpus.skip) {
    return console.log(`gen: skipped, as ${needsCorpus.skip}`);
  }
  const text = gunzipSync(readFileSync(corpus(MEGATRON))).toString();
  const folder = scratch({ "once.debug": text });
  writeTenfold(text, join(folder, "tenfold.debug"));
  const ours = (name, predictor = "forest") => [
    ...NATIVE,
    "gen",
    join(folder, name),
    "--predictor",
    predictor,
    "-o",
    join(folder, "out.tdb"),
  ];
  const script = [
    "/usr/bin/python3",
    join(ROOT, "tests/bench/cover_reference.py"),
    join(folder, "once.debug"),
  ];
  assert.equal(succeed(script, []), "7\n");
  const [once, withNetworks, scripted, tenfold] = bestSeconds([
    ours("once.debug"),
    ours("once.debug", "networks"),
    script,
    ours("tenfold.debug"),
  ]);
  const [ourMemory, scriptMemory] = [ours("once.debug"), script].map(peakMebibytes);
  console.log(`gen on the megatron file (${(text.length / 1e6).toFixed(0)} MB, uncompressed)`);
  figure("pandas and CBC, cover alone", `${scripted.toFixed(2)} s, ${scriptMemory.toFixed(0)} MiB`);
  figure("tunedb gen", `${withNetworks.toFixed(2)} s`);
  figure("tunedb gen --predictor forest", `${once.toFixed(2)} s, ${ourMemory.toFixed(0)} MiB`);
  figure("tunedb gen, ten times the rows", `${tenfold.toFixed(2)} s`);
  target("script / gen, time", scripted / once, { atLeast: 4 });
  target("gen / script, memory", ourMemory / scriptMemory, { atMost: 0.25 });
  target("ten times the rows / once", tenfold / once, { atMost: 12 });
}

const H200 = join(ROOT, "db/measurements/gemm-h200.debug.gz");
const SCALAR = [join(ROOT, "build/tests/tunedb_scalar")];

export function predict() {
  if (needsCorpus.skip) {
    return console.log(`predict: skipped, as ${needsCorpus.skip}`);
  }
  const { below } = seeded(6);
  for (const [file, type, arch] of [
    [corpus(MEGATRON), "f16", "gfx906"],
    [corpus(SWEEP), "f32", "gfx906"],
    [H200, "f16", "sm_90"],
  ]) {
    const lines = Array.from(
      { length: 1000 },
      () =>
        `gemm ${type} m=${1 + below(4096)} n=${1 + below(4096)} k=${1 + below(4096)} transB=${below(2)}`,
    );
    const cwd = scratch({ problems: lines.join("\n") });
    const asked = (name) => [join(cwd, name), join(cwd, "problems"), arch];
    for (const name of ["forest", "networks"]) {
      succeed(NATIVE, ["gen", file, "--predictor", name, "-o", name], { cwd });
    }
    const [forest, networks] = ["forest", "networks"].map((name) => timeLookups(...asked(name)));
    const scalar = JSON.parse(
      succeed([join(ROOT, "build/tests/bench_lookup_scalar")], asked("networks")),
    );
    console.log(`A predicted top 5, from ${basename(file)}`);
    figure("forest", `${(forest.lookup / 1000).toFixed(1)} us`);
    figure("networks", `${(networks.lookup / 1000).toFixed(1)} us`);
    figure("networks, without vectors", `${(scalar.lookup / 1000).toFixed(1)} us`);
    target("networks / forest", networks.lookup / forest.lookup, { atMost: 3 });
    target("scalar / vector", scalar.lookup / networks.lookup, { atLeast: 2 });
    target("allocations", networks.allocations, { atMost: 0 });
  }
}

/** Problems of which each has a random 2% of 3,000 configs. */
function sparseRows(count) {
  const { below, choose } = seeded(7);
  const tile = () => choose([16, 32, 64, 128, 256]);
  const configs = Array.from({ length: 3000 }, (_, n) => [tile(), tile(), 16, 1, n]);
  const rows = ["DataType\tChip\tnumCU\tTransA\tTransB\tG\tM\tK\tN\tPerfConfig\tTFlops"];
  for (let problem = 0; problem < count; problem++) {
    const [m, k, n] = [0, 1, 2].map(() => 16 + below(64 << below(8)));
    for (let timed = 0; timed < 60; timed++) {
      const config = choose(configs);
      const padded = Math.ceil(m / config[0]) * config[0] * Math.ceil(n / config[1]) * config[1];
      const speed =
        ((m * n) / padded) * (config[0] * config[1]) ** 0.15 * (0.8 + below(200) / 1000);
      rows.push(
        `f16\tgfx906\t60\tFalse\tFalse\t1\t${m}\t${k}\t${n}\ttensile:v1:${config}\t${speed}`,
      );
    }
  }
  return `${rows.join("\n")}\n`;
}

export function training() {
  const rows = gunzipSync(readFileSync(H200)).toString().split(/^/m);
  const folder = scratch({
    f16: rows.filter((row, number) => number === 0 || row.startsWith("f16")).join(""),
    few: sparseRows(400),
    many: sparseRows(4000),
  });
  const generate = (build, name) => [
    ...build,
    "gen",
    join(folder, name),
    "-o",
    join(folder, "out"),
  ];
  const evaluate = (name) => [...NATIVE, "eval", join(folder, name)];
  const [vector, scalar, wasm, ...sparse] = bestSeconds(
    [
      ...[NATIVE, SCALAR, WASM].map((build) => generate(build, "f16")),
      ...["few", "many"].flatMap((name) => [generate(NATIVE, name), evaluate(name)]),
    ],
    2,
  );
  console.log("gen on the H200's f16 rows, and on 400 and 4,000 sparse problems");
  figure("without vectors", `${scalar.toFixed(2)} s`);
  figure("WebAssembly", `${wasm.toFixed(2)} s`);
  target("seconds", vector, { atMost: 2 });
  target("scalar / vector", scalar / vector, { atLeast: 2 });
  target("sparse gen, ten times the rows / once", sparse[2] / sparse[0], { atMost: 12 });
  target("sparse eval, ten times the rows / once", sparse[3] / sparse[1], { atMost: 12 });
}
