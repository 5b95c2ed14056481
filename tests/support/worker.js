// Runs tunedb-worker, and reads what it leaves.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT, run, scratch } from "./programs.js";

export const WORKER = process.env.TUNEDB_WORKER ?? join(ROOT, "build/bin/tunedb-worker");
export const CACHE = join(scratch(), "tunedb");
export const GEMM = "gemm f16 m=64 n=64 k=64";

/** The test machine's own GPUs and job array, if it has any, stay out of sight. */
const environment = (env) => ({
  XDG_CACHE_HOME: join(CACHE, ".."),
  ROCR_VISIBLE_DEVICES: "",
  CUDA_VISIBLE_DEVICES: "",
  SLURM_ARRAY_TASK_ID: undefined,
  SLURM_ARRAY_TASK_COUNT: undefined,
  ...env,
});

export const skipUnless = (present, what) => ({ skip: !present && `${what} is not installed` });
export const hasProgram = (name) => spawnSync("sh", ["-c", `command -v ${name}`]).status === 0;

/** The rows of a results file, each by the header above it. */
export function readRows(path) {
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];
  let header;
  return lines.flatMap((line) => {
    const cells = line.split("\t");
    if (cells.includes("PerfConfig")) {
      header = cells;
      return [];
    }
    assert.equal(cells.length, header.length, line);
    return [Object.fromEntries(header.map((name, column) => [name, cells[column]]))];
  });
}

/** Runs the worker in `cwd` on out.debug. */
export function attempt(cwd, commandLine, env) {
  const result = run([WORKER], ["-o", "out.debug", ...commandLine], { cwd, env: environment(env) });
  return { ...result, rows: readRows(join(cwd, "out.debug")) };
}

/** The same, for a run that must end with `status`. Adds the JSON summary's members. */
export function tune(cwd, commandLine, { status = 0, env } = {}) {
  const result = attempt(cwd, ["--json", ...commandLine], env);
  assert.equal(result.status, status, result.stderr + result.stdout);
  const { rows: added, ...summary } = JSON.parse(result.stdout);
  return { ...result, ...summary, added };
}

export function refuse(cwd, commandLine, message, env) {
  const { status, stderr } = attempt(cwd, commandLine, env);
  assert.equal(status, 2, stderr);
  assert.match(stderr, message);
}

/** Starts the worker, and gives its process with a promise of how it ends. */
export function start(cwd, commandLine, env) {
  const child = spawn(WORKER, ["-o", "out.debug", ...commandLine], {
    cwd,
    env: { ...process.env, ...environment(env) },
    stdio: "ignore",
  });
  child.ended = once(child, "exit");
  return child;
}

export async function until(what, condition, seconds = 60) {
  for (const end = Date.now() + seconds * 1000; !condition(); await sleep(2)) {
    assert.ok(Date.now() < end, `gave up waiting until ${what}`);
  }
}

/** The living processes that were started with TEST_MARK set to this. */
export function markedProcesses(mark) {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/environ`, "latin1").includes(`TEST_MARK=${mark}\0`);
      } catch {
        return false;
      }
    })
    .map(Number);
}

export const countOf = (tally, rule) => tally.find((entry) => entry.rule === rule)?.count ?? 0;
export const firstRows = (rows) => rows.filter((row) => row.Round === "1");
export const statusesOf = (rows) =>
  Object.fromEntries(rows.map((row) => [row.PerfConfig, row.Status]));

export function assertNoRepeats(rows) {
  const keys = rows.map((row) => [row.M, row.N, row.K, row.PerfConfig, row.Round].join());
  assert.equal(new Set(keys).size, keys.length, "a row is repeated");
}
