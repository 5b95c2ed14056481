// Prints starting-lists.txt: the configs that cover the bundled measurements, carried over to AMD
// GPUs, as far as they compile there with no spills. Run it after a build; it needs clang.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ARCHS = ["gfx90a", "gfx942", "gfx1100", "gfx1201"];
const TYPE_BYTES = { f16: 2, bf16: 2, f32: 4, i8: 1 };
const SCAN_TYPES = ["i32", "i64", "f32", "f64"];
const LAYOUTS = ["", "transA", "transB", "transA transB"];

/** @typedef {Record<string, number>} Config */

/** @param {string} name @param {string[]} commandLine @param {string} [input] */
function runForJson(name, commandLine, input) {
  const program = fileURLToPath(new URL(`../build/bin/${name}`, import.meta.url));
  return JSON.parse(execFileSync(program, [...commandLine, "--json"], { input }).toString());
}

/** @param {Config} config */
const textOf = (config) =>
  Object.entries(config)
    .map((field) => field.join("="))
    .join(",");

/** @param {string} problem @returns {string[]} */
function coverFor(problem) {
  const { candidates } = runForJson("tunedb", [
    "pick",
    "--arch",
    "sm_90",
    "--policy",
    "monolith",
    problem,
  ]);
  return candidates.map((/** @type {{config: string}} */ { config }) => config);
}

/** @param {string} type @returns {Config[]} */
function coverOf(type) {
  return coverFor(`gemm ${type} m=8 n=8 k=8`).map((config) =>
    Object.fromEntries(
      config.split(",").map((field) => [field.split("=")[0], Number(field.split("=")[1])]),
    ),
  );
}

/**
 * The type's own cover and that of f16, which has seen most problems, each with one and with two
 * stages. Large tiles come first, for the policy to skip where they do not fit.
 * @param {keyof typeof TYPE_BYTES} type
 */
function gemmCandidates(type) {
  const borrowed = coverOf("f16").map((config) => ({
    ...config,
    tile_k: (config.tile_k * TYPE_BYTES.f16) / TYPE_BYTES[type],
  }));
  /** @type {Config[]} */
  const configs = [...borrowed, ...coverOf(type)].flatMap((config) =>
    [2, 1].map((stages) => ({ ...config, stages })),
  );
  configs.sort((a, b) => b.tile_m * b.tile_n - a.tile_m * a.tile_n || a.split_k - b.split_k);
  return [...new Set(configs.map(textOf))];
}

/**
 * The winner at each measured length, the longest first, and then the shapes that rocPRIM tunes to.
 * @param {string} type
 */
function scanCandidates(type) {
  const lengths = [2 ** 28, 2 ** 25, 2 ** 22, 2 ** 18, 2 ** 14, 1000];
  const winners = lengths.map(
    (n) => runForJson("tunedb", ["pick", "--arch", "sm_90", `scan ${type} n=${n}`]).pick,
  );
  const usual = [24, 16, 8].flatMap((items) =>
    ["using_warp_scan", "reduce_then_scan"].map(
      (algorithm) =>
        `block_size=256,items_per_thread=${items},block_scan_algo=${algorithm},lookback_scan_state_alignment=128`,
    ),
  );
  return [...new Set([...winners, ...usual])];
}

const folder = mkdtempSync(join(tmpdir(), "tunedb-lists-"));

/** @param {string} kernel @param {string} type @param {string[]} candidates @param {string[]} sizes */
function printLists(kernel, type, candidates, sizes) {
  const listFile = join(folder, "configs.txt");
  writeFileSync(listFile, candidates.join("\n"));
  for (const arch of ARCHS) {
    /** @type {{toolchain: string, problems: {configs: string[]}[]}} */
    const { toolchain, problems } = runForJson(
      "tunedb-worker",
      ["--dry-run", "--arch", arch, "--configs", listFile, "--problems", "-"],
      sizes.map((size) => `${kernel} ${type} ${size}\n`).join(""),
    );
    const kept = candidates.filter((text) => problems.every((each) => each.configs.includes(text)));
    console.log(
      `\n[${arch} ${kernel} ${type} ${kernel}]\n# Compiled by ${toolchain}\n${kept.join("\n")}`,
    );
  }
}

console.log("# tunedb starting lists\n# Written by starting-lists.js. None has run on its arch.");
for (const type of /** @type {(keyof typeof TYPE_BYTES)[]} */ (Object.keys(TYPE_BYTES))) {
  printLists(
    "gemm",
    type,
    gemmCandidates(type),
    LAYOUTS.map((layout) => `m=1024 n=1024 k=1024 ${layout}`),
  );
}
for (const type of SCAN_TYPES) {
  printLists("scan", type, scanCandidates(type), [""]);
}
rmSync(folder, { recursive: true });
