import { Core } from "./core.js";
import { Database, runJson } from "./database.js";
import type { Host } from "./host.js";
import { MemoryHost, type Source } from "./memory-host.js";
import type { Devices, Findings, ProblemSyntax } from "./types.js";

export type { Database, OptionValue, PickOptions, QueryOptions } from "./database.js";
export { type ErrorDetails, type ErrorKind, TunedbError } from "./error.js";
export type { FolderEntry, Host } from "./host.js";
export type { Source, SourceFile, SourceFolder } from "./memory-host.js";
export type * from "./types.js";

/** One instance of the core. */
export class Tunedb {
  readonly #core: Core;

  private constructor(core: Core) {
    this.#core = core;
  }

  /** `wasm` is the contents of tunedb.wasm. */
  static async instantiate(wasm: BufferSource): Promise<Tunedb> {
    return new Tunedb(await Core.instantiate(wasm));
  }

  /** A later source replaces an earlier one table by table. */
  open(sources: readonly Source[]): Database {
    const host = new MemoryHost();
    const paths = sources.map((source) => host.add(source));
    const handle = this.#core.open(host, paths);
    const warnings = host.printed.messages.split("\n").filter((line) => line !== "");
    return new Database(this.#core, handle, warnings);
  }

  /** The defects of some sources, as `tunedb check` finds them. */
  check(sources: readonly Source[]): Findings {
    const host = new MemoryHost();
    const paths = sources.map((source) => host.add(source));
    return runJson<Findings>(this.#core, 0, ["check", "--", ...paths], host)[0];
  }

  devices(): Devices {
    return runJson<Devices>(this.#core, 0, ["devices"])[0];
  }

  problems(): ProblemSyntax {
    return runJson<ProblemSyntax>(this.#core, 0, ["problems"])[0];
  }

  /** Runs any `tunedb` command line, less the program's name, and returns its exit status. */
  run(commandLine: readonly string[], host: Host): number {
    return this.#core.run(host, 0, commandLine);
  }
}
