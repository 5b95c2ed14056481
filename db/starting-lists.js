// Prints starting-lists.txt: the configs that cover the bundled measurements, carried over to AMD
// GPUs, as far as they compile there with no spills. Run it after a build; it needs clang.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ARCHS = ["gfx90a", "gfx942", "gfx1100", "gfx1201"];
const TYPE_BYTES = { f16: 2, bf16: 2, f32: 4, i8: 1 };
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

/** @param {string} type @returns {Config[]} */
function coverOf(type) {
  const query = ["pick", "--arch", "sm_90", "--policy", "monolith", `gemm ${type} m=8 n=8 k=8`];
  return runForJson("tunedb", query).candidates.map((/** @type {{config: string}} */ { config }) =>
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
function candidatesFor(type) {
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

const folder = mkdtempSync(join(tmpdir(), "tunedb-lists-"));
const listFile = join(folder, "configs.txt");
console.log("# tunedb starting lists\n# Written by starting-lists.js. None has run on its arch.");
for (const type of /** @type {(keyof typeof TYPE_BYTES)[]} */ (Object.keys(TYPE_BYTES))) {
  const candidates = candidatesFor(type);
  writeFileSync(listFile, candidates.join("\n"));
  for (const arch of ARCHS) {
    /** @type {{toolchain: string, problems: {configs: string[]}[]}} */
    const { toolchain, problems } = runForJson(
      "tunedb-worker",
      ["--dry-run", "--arch", arch, "--configs", listFile, "--problems", "-"],
      LAYOUTS.map((layout) => `gemm ${type} m=1024 n=1024 k=1024 ${layout}\n`).join(""),
    );
    const kept = candidates.filter((text) => problems.every((each) => each.configs.includes(text)));
    console.log(`\n[${arch} gemm ${type} gemm]\n# Compiled by ${toolchain}\n${kept.join("\n")}`);
  }
}
rmSync(folder, { recursive: true });
