// `tunedb record`, on the real libraries and on shell scripts.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { LOGGED, weights } from "../support/logs.js";
import { NATIVE, run, scratch, succeed, WASM } from "../support/programs.js";
import { DEBIAN, MODEL, needsDebian } from "../support/wheel.js";

const recording = (script) => ["record", "-o", "run.log", "--", "sh", "-c", script];
const logIn = (cwd) => readFileSync(join(cwd, "run.log"), "utf8");

test("the calls of both real libraries, from several processes, make one log", needsDebian, () => {
  const cwd = scratch({ model: MODEL });
  const env = { HIPBLASLT_LOG_LEVEL: "1" };
  const { status, stdout, stderr } = run(NATIVE, recording("sh model & sh model; wait"), {
    cwd,
    env,
  });
  assert.equal(status, 0);
  assert.match(stderr, /your HIPBLASLT_LOG_LEVEL does not apply.*Recorded 112 calls/s);
  assert.doesNotMatch(stdout + stderr, /-bench /);
  const audited = ["audit", `--db=${DEBIAN}`, "--gpu=7900xt", "--json", "run.log"];
  const report = JSON.parse(succeed(NATIVE, audited, { cwd }));
  assert.deepEqual(Object.values(weights(report)).sort(), [16, 32, 64]);
  assert.equal(report.skipped, 0);
});

test("input, both outputs and the exit status pass through, and lines stay whole", () => {
  const cwd = scratch({ "run.log": "an earlier and longer log\n".repeat(99) });
  const script = `printf 'half '; echo other >&2; cat; echo "$MIOPEN" >&2
    echo '-t f16 -m 1 -n 2 -k 3' >> "$MIGRAPHX_MLIR_TUNING_CFG.gemm"; printf 'a\\0b'; exit 7`;
  const env = { MIOPEN: LOGGED.miopen, TMPDIR: cwd };
  const { status, stdout, stderr } = run(NATIVE, recording(script), { cwd, env, input: "line\n" });
  assert.deepEqual([status, stdout], [7, "half line\na\0b"]);
  assert.equal(stderr, "other\nRecorded 2 calls. Next: tunedb audit run.log\n");
  assert.deepEqual(
    logIn(cwd).trimEnd().split("\n").sort(),
    ["half line", "other", LOGGED.miopen, "-t f16 -m 1 -n 2 -k 3", "a b"].sort(),
  );
  assert.deepEqual(readdirSync(cwd), ["run.log"]);
});

test("a signal reaches the program, and its last words the log", async () => {
  for (const [trap, status] of [
    ["trap 'echo bye; kill $!; exit 3' TERM; sleep 100 & echo up; wait", 3],
    ["echo up; exec sleep 100", 143],
  ]) {
    const cwd = scratch();
    const child = spawn(NATIVE[0], recording(trap), { cwd, stdio: ["ignore", "pipe", "ignore"] });
    await once(child.stdout, "data");
    child.kill("SIGTERM");
    assert.deepEqual(await once(child, "close"), [status, null]);
    assert.equal(logIn(cwd), status === 3 ? "up\nbye\n" : "up\n");
  }
});

test("a reader that has had enough ends the program", () => {
  const script = '"$0" record -o run.log yes | head -n 1';
  assert.equal(succeed(["sh", "-c", script], NATIVE, { cwd: scratch() }), "y\n");
});

test("mistakes are named, and cost no earlier log", () => {
  const cwd = scratch({ "run.log": "earlier" });
  for (const [build, line, message] of [
    [NATIVE, "-o run.log -- no-such-program", /no-such-program: no such file/],
    [NATIVE, "-o run.log", /name a plain file for the log, and then your program/],
    [NATIVE, "-o run.log sh run.log", /run.log is an input/],
    [NATIVE, "-o run.log/below true", /run.log\/below: not a directory/],
    [NATIVE, "-o /dev/full echo a", /no space left on device/],
    [WASM, "-o run.log true", /this build runs no programs/],
  ]) {
    const { status, stderr } = run(build, ["record", ...line.split(" ")], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
  assert.equal(logIn(cwd), "earlier");
  assert.match(run(NATIVE, recording("true"), { cwd }).stderr, /no ROCm library logged a call/);
});
