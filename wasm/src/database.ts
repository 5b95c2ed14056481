import type { Core } from "./core.js";
import { errorOf } from "./error.js";
import type { Pointer } from "./heap.js";
import { MemoryHost } from "./memory-host.js";
import type { Answer, Coverage, Tables } from "./types.js";

export type OptionValue = string | number | boolean | undefined;

/** Each is the command-line option of the same name. */
export interface QueryOptions {
  arch?: string;
  gpu?: string;
  cus?: number | string;
  library?: string;
  policy?: string;
  /** A library's own options, such as `{ accel: "no", "alias-bf16": true }`. */
  libraryOptions?: Record<string, OptionValue>;
}

export interface PickOptions extends QueryOptions {
  top?: number;
  config?: string;
  dataType?: string;
  explain?: boolean;
}

const FAILED = 2;

function toArguments({ libraryOptions, ...options }: PickOptions): string[] {
  return Object.entries<OptionValue>({ ...options, ...libraryOptions })
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`));
}

/** Runs a command with --json, and gives the objects that it prints. */
export function runJson<Result>(
  core: Core,
  database: Pointer,
  [command, ...rest]: [string, ...string[]],
  host = new MemoryHost(),
): [Result, ...Result[]] {
  if (core.run(host, database, [command, "--json", ...rest]) === FAILED) {
    throw core.lastError();
  }
  return JSON.parse(`[${host.printed.output.trimEnd().replaceAll("\n", ",")}]`);
}

/** Some sources, opened as one. Every method throws a TunedbError when it fails. */
export class Database {
  readonly #core: Core;
  #handle: Pointer;
  /** What was said while the sources were read. */
  readonly warnings: string[];

  /** Use `Tunedb.open`. */
  constructor(core: Core, handle: Pointer, warnings: string[]) {
    this.#core = core;
    this.#handle = handle;
    this.warnings = warnings;
  }

  /** Answers one problem. Having no answer is no error: the match is then "none". */
  pick(problem: string, options: PickOptions): Answer {
    const answers = this.pickEach(problem, options);
    if (answers.length > 1) {
      throw errorOf("input", `the line stands for ${answers.length} problems. Use pickEach`);
    }
    return answers[0];
  }

  /** Answers every problem that one line stands for. */
  pickEach(line: string, options: PickOptions): [Answer, ...Answer[]] {
    return runJson(this.#core, this.#open(), ["pick", ...toArguments(options), "--", line]);
  }

  /** Answers the problems of a file: lines in any dialect, or a table. */
  pickAll(contents: string | Uint8Array, options: PickOptions): Answer[] {
    const host = new MemoryHost();
    const path = host.add({ name: "problems", contents });
    return runJson(
      this.#core,
      this.#open(),
      ["pick", ...toArguments(options), `--problems=${path}`],
      host,
    );
  }

  coverage(options: QueryOptions = {}): Coverage {
    return runJson<Coverage>(this.#core, this.#open(), ["coverage", ...toArguments(options)])[0];
  }

  tables(): Tables {
    return runJson<Tables>(this.#core, this.#open(), ["tables"])[0];
  }

  /** The database as a .tdb file. */
  bytes(): Uint8Array {
    return this.#core.databaseBytes(this.#open());
  }

  /** Frees the database's memory. Closing again does nothing. */
  close(): void {
    if (this.#handle !== 0) {
      this.#core.close(this.#handle);
      this.#handle = 0;
    }
  }

  #open(): Pointer {
    if (this.#handle === 0) {
      throw errorOf("usage", "the database is closed");
    }
    return this.#handle;
  }
}
