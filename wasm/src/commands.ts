/** Runs the core's commands on files in memory. */
import type { Core } from "./core.js";
import type { Pointer } from "./heap.js";
import { MemoryHost } from "./memory-host.js";
import type { Warned } from "./types.js";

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

/** Gives a result what its command printed as messages. It still equals the command's JSON. */
export function withWarnings<Result extends object>(
  result: Result,
  host: MemoryHost,
): Result & Warned {
  const value = [...((result as Partial<Warned>).warnings ?? []), ...host.messages()];
  return Object.defineProperty(result, "warnings", { value }) as Result & Warned;
}

/** Runs a command with --json, and gives the objects that it prints. */
export function runJsonLines<Result>(
  core: Core,
  database: Pointer,
  [command, ...rest]: CommandLine,
  host: MemoryHost,
): [Result, ...Result[]] & Warned {
  const lines = runText(core, database, [command, "--json", ...rest], host)
    .trimEnd()
    .split("\n");
  return withWarnings(lines.map((line) => JSON.parse(line)) as [Result, ...Result[]], host);
}

/** The same for a command that prints one object. */
export function runJson<Result extends object>(
  core: Core,
  database: Pointer,
  commandLine: CommandLine,
  host = new MemoryHost(),
): Result & Warned {
  return withWarnings(runJsonLines<Result>(core, database, commandLine, host)[0], host);
}
