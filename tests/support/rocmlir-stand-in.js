// Stands in for the programs of a rocMLIR build, whose name is the first argument. script.json, in
// the working folder, says how it behaves, and calls.log gets each command line.
import { appendFileSync, readFileSync, writeSync } from "node:fs";

const [program, ...words] = process.argv.slice(2);
const script = JSON.parse(readFileSync("script.json", "utf8"));
const optionValue = (name) =>
  words.find((word) => word.startsWith(`${name}=`))?.slice(name.length + 1);
const print = (text) => writeSync(1, text);
const hang = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);

const COMMON = [
  "tuning-space",
  "benchmark-config",
  "use-median",
  "sleep-us",
  "num-compile-threads",
];
const OPTIONS = {
  6.4: ["tuning-space"],
  "7.0": ["tuning-space"],
  7.1: ["tuning-space", "benchmark-config", "num-iterations", "warmup-iterations", "show-stats"],
  7.2: [...COMMON, "num-iterations", "warmup-iterations", "show-stats"],
  old: [...COMMON, "num-iterations", "warmup-iterations", "show-all-measurements"],
  new: [...COMMON, "rep", "warmup", "flush-last-level-cache", "gpu-run-timeout"],
}[script.vintage];

// The generator's options that some release lacks, and those of them that each release has.
const LATER = ["causal", "return_lse", "split_kv", "num_chiplets", "disable-split-k-for-tuning"];
const OFFERED = LATER.slice(0, { 6.4: 0, "7.0": 2, 7.1: 3, 7.2: 3 }[script.vintage]);
const ALWAYS = ["perf_config", "print-verify-results", "verifier-keep-perf-config"];
const nameOf = (word) => word.replace(/^-+|=.*/g, "");
const printHelp = (names) =>
  print(names.map((name) => `  --${name}=<value> - an option\n`).join(""));

function fail(message, status = 1) {
  writeSync(2, `${message}\n`);
  process.exit(status);
}

function benchmark(config) {
  const result = script.results[config] ?? script.otherwise ?? "N/A";
  if (result === "compile") {
    print(`${config}\t1`);
    fail("error: lowering failed");
  } else if (result === "fault") {
    process.kill(process.pid, "SIGSEGV");
  } else if (result === "gpu-timeout") {
    fail("the kernel ran too long", 3);
  } else if (result === "hang") {
    hang();
  }
  const samples = [0.9, 1, 1.1].map((share) => (share * result) / 1e6);
  const details = optionValue("--show-all-measurements") === "true" && result !== "N/A";
  print(`${config}\t${details ? `${JSON.stringify(samples)}\t` : ""}${result}\n`);
  return result !== "N/A";
}

function tuningDriver() {
  if (words[0] === "--help") {
    return printHelp(OPTIONS);
  }
  const unknown = words.find((word) => !OPTIONS.includes(word.slice(2).split("=")[0]));
  if (unknown || !readFileSync(0, "utf8").startsWith("module")) {
    fail(`error: unknown argument ${unknown}, or no module`);
  }
  const only = optionValue("--benchmark-config");
  if (!(only ? [only] : Object.keys(script.results)).map(benchmark).includes(true)) {
    fail("error: no valid config");
  }
}

function generator() {
  if (words[0] === "--help") {
    return printHelp([...ALWAYS, ...OFFERED]);
  }
  const unknown = words.map(nameOf).find((name) => LATER.includes(name) && !OFFERED.includes(name));
  if (unknown) {
    fail(`rocmlir-gen: Unknown command line argument '${unknown}'`);
  }
  // The default thresholds are too tight for a correct attention kernel.
  if (words.includes("attention") && words.includes("-pv") && !optionValue("-RMS_threshold")) {
    return print("module too strict");
  }
  if (script.generatorFails) {
    fail("error: the generator does not like this");
  }
  const listed = script.listed ?? Object.keys(script.results);
  print(
    optionValue("--emit-tuning-space")
      ? `${listed.join("\n")}\n`
      : `module ${optionValue("--perf_config")}`,
  );
}

function runner() {
  const config = readFileSync(0, "utf8").replace("lowered module ", "");
  print(
    `Unranked Memref base@ = 0x1 sizes = [3]\n${["too strict", ...(script.wrong ?? [])].includes(config) ? "[1 0 1]" : "[1 1 1]"}\n`,
  );
}

const { ROCR_VISIBLE_DEVICES: rocr, HIP_VISIBLE_DEVICES: hip } = process.env;
appendFileSync("calls.log", `${JSON.stringify({ program, words, rocr, hip })}\n`);
({
  "rocmlir-gen": generator,
  "rocmlir-tuning-driver": tuningDriver,
  "rocmlir-driver": () => print(`lowered ${readFileSync(0, "utf8")}`),
  "mlir-runner": runner,
})[program]();
