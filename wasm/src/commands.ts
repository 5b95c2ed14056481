/** Runs the core's commands on files in memory. */
import type { Core } from "./core.js";
import type { Pointer } from "./heap.js";
import { MemoryHost } from "./memory-host.js";

const FAILED = 2;

type CommandLine = [string, ...string[]];

/** Gives what the command prints. `database` is 0 for none. */
export function runText(
  core: Core,
  database: Pointer,
  commandLine: CommandLine,
  host: MemoryHost,
): string {
  if (core.run(host, database, commandLine) === FAILED) {
    throw core.lastError();
  }
  return host.printed.output;
}

/** Runs a command with --json, and gives the objects that it prints. */
export function runJson<Result>(
  core: Core,
  database: Pointer,
  [command, ...rest]: CommandLine,
  host = new MemoryHost(),
): [Result, ...Result[]] {
  const output = runText(core, database, [command, "--json", ...rest], host);
  return output
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line)) as [Result, ...Result[]];
}
