import assert from "node:assert/strict";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { corpus, NATIVE, needsCorpus, ROOT, scratch, succeed } from "../support/programs.js";
import { seeded } from "../support/tables.js";
import { timeLookups, timeNarrowing } from "./lookup.js";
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
  const ours = (name) => [...NATIVE, "gen", join(folder, name), "-o", join(folder, "out.tdb")];
  const script = [
    "/usr/bin/python3",
    join(ROOT, "tests/bench/cover_reference.py"),
    join(folder, "once.debug"),
  ];
  assert.equal(succeed(script, []), "7\n");
  const [once, scripted, tenfold] = bestSeconds([
    ours("once.debug"),
    script,
    ours("tenfold.debug"),
  ]);
  const [ourMemory, scriptMemory] = [ours("once.debug"), script].map(peakMebibytes);
  console.log(`gen on the megatron file (${(text.length / 1e6).toFixed(0)} MB, uncompressed)`);
  figure("pandas and CBC, cover alone", `${scripted.toFixed(2)} s, ${scriptMemory.toFixed(0)} MiB`);
  figure("tunedb gen", `${once.toFixed(2)} s, ${ourMemory.toFixed(0)} MiB`);
  figure("tunedb gen, ten times the rows", `${tenfold.toFixed(2)} s`);
  target("script / gen, time", scripted / once, { atLeast: 4 });
  target("gen / script, memory", ourMemory / scriptMemory, { atMost: 0.25 });
  target("ten times the rows / once", tenfold / once, { atMost: 12 });
}

export function predict() {
  if (needsCorpus.skip) {
    return console.log(`predict: skipped, as ${needsCorpus.skip}`);
  }
  const { below } = seeded(6);
  for (const [file, type] of [
    [MEGATRON, "f16"],
    [SWEEP, "f32"],
  ]) {
    const lines = Array.from(
      { length: 1000 },
      () =>
        `gemm ${type} m=${1 + below(4096)} n=${1 + below(4096)} k=${1 + below(4096)} transB=${below(2)}`,
    );
    const folder = scratch({ problems: lines.join("\n") });
    succeed(NATIVE, ["gen", corpus(file), "-o", join(folder, "out.tdb")]);
    const predicted = timeLookups(join(folder, "out.tdb"), join(folder, "problems"), "gfx906");
    const { reference } = timeNarrowing();
    console.log(`A predicted top 5, from ${file}`);
    figure("plain reference of the lookup benchmark", `${reference} ns`);
    figure("tdb_lookup", `${(predicted.lookup / 1000).toFixed(1)} us`);
    target("tdb_lookup / reference", predicted.lookup / reference, { atMost: 50 });
  }
}
