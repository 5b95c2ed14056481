import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { run } from "../support/programs.js";

export function figure(name, value) {
  console.log(`  ${name.padEnd(58)}${value}`);
}

/** `bound` is `{ atLeast }` or `{ atMost }`. A miss is reported, and is no failure. */
export function target(name, ratio, { atLeast = -Infinity, atMost = Infinity }) {
  const wanted = atMost === Infinity ? `at least ${atLeast}` : `at most ${atMost}`;
  figure(
    name,
    `${ratio.toFixed(2)}  (${wanted}: ${ratio >= atLeast && ratio <= atMost ? "met" : "MISSED"})`,
  );
}

/** The best wall-clock seconds of each command line, over runs that take turns. */
export function bestSeconds(commandLines, rounds = 5) {
  const best = commandLines.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [position, [program, ...rest]] of commandLines.entries()) {
      const start = performance.now();
      const { status, stderr } = spawnSync(program, rest, { stdio: ["ignore", "ignore", "pipe"] });
      best[position] = Math.min(best[position], (performance.now() - start) / 1000);
      assert.ok(status === 0 || status === 1, String(stderr));
    }
  }
  return best;
}

export const peakMebibytes = (commandLine) =>
  Number(run(["/usr/bin/time", "-f", "%M"], commandLine).stderr.trim().split("\n").at(-1)) / 1024;
