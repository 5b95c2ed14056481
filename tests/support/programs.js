// Runs the two builds of the command line, and finds the corpus.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SEEDS = join(ROOT, "tests/fuzz/seeds");
export const NATIVE = [process.env.TUNEDB_PROGRAM ?? join(ROOT, "build/bin/tunedb")];
export const WASM = [process.execPath, join(ROOT, "wasm/bin/tunedb.js")];
export const BUILDS = Object.entries({ native: NATIVE, wasm: WASM });

/** Node parses these at each start, which doubles a short command's time. Only npm needs them. */
export const CERTIFICATES = { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS };
delete process.env.NODE_EXTRA_CA_CERTS;

/** No test may meet this machine's own GPUs or ROCm. */
process.env.TUNEDB_SYSROOT = "/nonexistent";
for (const name of Object.keys(process.env)) {
  if (/^(AITER_|MIOPEN_|VLLM_|SGLANG_|GPU_ARCHS$|CU_NUM$)/.test(name)) {
    delete process.env[name];
  }
}

export const corpus = (path) => join(process.env.TUNEDB_CORPUS ?? "", path);
export const needsCorpus = { skip: !process.env.TUNEDB_CORPUS && "TUNEDB_CORPUS is not set" };

export function run([program, ...first], commandLine, { env, ...options } = {}) {
  const result = spawnSync(program, [...first, ...commandLine], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    env: { ...process.env, ROCMLIR_QUICK_TUNING_LIST_MAX: undefined, ...env },
    ...options,
  });
  assert.equal(result.signal, null, `${commandLine.join(" ")}: ${result.stderr}`);
  return { status: result.status, stdout: result.stdout, stderr: result.stderr };
}

export function succeed(build, commandLine, options) {
  const result = run(build, commandLine, options);
  assert.equal(result.status, 0, result.stderr);
  return result.stdout;
}

export function picks(build, commandLine, options) {
  const { status, stdout, stderr } = run(build, ["pick", "--json", ...commandLine], options);
  assert.notEqual(status, 2, stderr);
  return stdout.trimEnd().split("\n").map(JSON.parse);
}

const scratchRoot = mkdtempSync(join(tmpdir(), "tunedb-test-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new folder that holds the given files, by path. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(scratchRoot, "case-"));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

/** A new git repository with the files of the working tree. */
export function commitCopy() {
  const cwd = scratch();
  cpSync(ROOT, cwd, {
    recursive: true,
    filter: (path) => !/^(build|node_modules|\.git)$/.test(relative(ROOT, path)),
  });
  const script =
    "git init -q && git add -A && git -c user.name=test -c user.email=test@localhost commit -qm copy";
  succeed(["sh"], ["-c", script], { cwd });
  return cwd;
}

export function readTsv(path) {
  const [header, ...rows] = readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  return rows.map((cells) =>
    Object.fromEntries(header.map((name, column) => [name, cells[column]])),
  );
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    groups
      .set(key, groups.get(key) ?? [])
      .get(key)
      .push(item);
  }
  return groups;
}

/** Runs `gen` on the given files. */
export function generate(files, ...options) {
  const cwd = scratch(files);
  const { status, stdout, stderr } = run(
    NATIVE,
    ["gen", ...Object.keys(files), "-o", "out.tdb", "--json", ...options],
    { cwd },
  );
  assert.equal(status, 0, stderr);
  const path = join(cwd, "out.tdb");
  return { ...JSON.parse(stdout), stderr, path, bytes: readFileSync(path) };
}

/** What a native command prints with --json. */
export function report(command, ...rest) {
  const { status, stdout, stderr } = run(NATIVE, [command, "--json", ...rest]);
  assert.notEqual(status, 2, stderr);
  return JSON.parse(stdout);
}
