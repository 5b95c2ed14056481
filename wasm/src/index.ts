import { runJson, runJsonLines, runText } from "./commands.js";
import { Core } from "./core.js";
import { Database } from "./database.js";
import type { Host } from "./host.js";
import { MemoryHost, type Source, type SourceFile, type Watcher } from "./memory-host.js";
import {
  type CheckOptions,
  type CoverOptions,
  type DiffOptions,
  type GenerateOptions,
  type PickOptions,
  type TableOptions,
  type TimingsOptions,
  toArguments,
} from "./options.js";
import type { Diff, Evaluation, Generated, TimedChange, Timings } from "./reports.js";
import type {
  Answer,
  Devices,
  Findings,
  Identity,
  ProblemSyntax,
  Tables,
  Warned,
} from "./types.js";

export type { Database } from "./database.js";
export { type ErrorDetails, type ErrorKind, TunedbError } from "./error.js";
export * from "./gzip.js";
export type { FolderEntry, Host } from "./host.js";
export type { SavedFile, Source, SourceFile, SourceFolder, Watcher } from "./memory-host.js";
export * from "./options.js";
export type * from "./reports.js";
export type * from "./types.js";

/** Files that options name, by the option. */
type NamedFiles = Record<string, readonly Source[] | undefined>;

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
  open(sources: readonly Source[], watcher?: Watcher): Database {
    const host = new MemoryHost(watcher);
    const handle = this.#core.open(host, host.addAll(sources));
    return new Database(this.#core, handle, host.messages());
  }

  /** What a file or folder is, by its contents. */
  identify(source: Source, watcher: Watcher = {}): Identity & Warned {
    return this.#report("identify", [source], watcher);
  }

  /** As `Database.tables`, but reads only the index of an installed library. */
  outline(sources: readonly Source[]): Tables & Warned {
    return this.#report("tables", sources, { outline: true });
  }

  /** As `Database.pickEach`, but reads only the installed files that the line reaches. */
  pickEach(
    sources: readonly Source[],
    line: string,
    options: PickOptions,
  ): [Answer, ...Answer[]] & Warned {
    const host = new MemoryHost(options);
    const rest = argumentsOf(host, [], options, { db: sources });
    return runJsonLines(this.#core, 0, ["pick", ...rest, line], host);
  }

  /** The defects of some sources and measurements. */
  check(sources: readonly Source[], options: CheckOptions = {}): Findings & Warned {
    const { measurements, baseline } = options;
    return this.#report("check", sources, options, { measurements, baseline });
  }

  diff(before: Source, after: Source, options: DiffOptions = {}): Diff & Warned {
    return this.#report("diff", [before, after], options, filesOfDiff(options));
  }

  /** The same, for a pull request. */
  diffAsMarkdown(before: Source, after: Source, options: DiffOptions = {}): string {
    const host = new MemoryHost(options);
    const rest = argumentsOf(host, [before, after], options, filesOfDiff(options));
    return runText(this.#core, 0, ["diff", "--markdown", ...rest], host);
  }

  /** What became of each problem's time between two traces or timed logs. */
  compare(
    before: SourceFile,
    after: SourceFile,
    options: TableOptions & Watcher = {},
  ): TimedChange & Warned {
    return this.#report("compare", [before, after], options);
  }

  timings(measurements: readonly SourceFile[], options: TimingsOptions = {}): Timings & Warned {
    return this.#report("timings", measurements, options);
  }

  evaluate(
    measurements: readonly SourceFile[],
    options: CoverOptions & { loss?: number } = {},
  ): Evaluation & Warned {
    return this.#report("eval", measurements, options);
  }

  generate(measurements: readonly SourceFile[], options: GenerateOptions = {}): Generated {
    const host = new MemoryHost(options);
    const output = host.add({ name: "generated.tdb", contents: "" });
    const rest = argumentsOf(host, measurements, { ...options, output }, { base: options.base });
    const report = runJson<Generated>(this.#core, 0, ["gen", ...rest], host);
    return {
      ...report,
      bytes: host.saved[0]?.contents ?? new Uint8Array(),
      warnings: report.warnings,
    };
  }

  devices(): Devices {
    return runJson<Devices>(this.#core, 0, ["devices"]);
  }

  problems(): ProblemSyntax {
    return runJson<ProblemSyntax>(this.#core, 0, ["problems"]);
  }

  /** Runs any `tunedb` command line, less the program's name, and returns its exit status. */
  run(commandLine: readonly string[], host: Host): number {
    return this.#core.run(host, 0, commandLine);
  }

  #report<Result extends object>(
    command: string,
    operands: readonly Source[],
    options: object,
    files: NamedFiles = {},
  ): Result & Warned {
    const host = new MemoryHost(options);
    return runJson(this.#core, 0, [command, ...argumentsOf(host, operands, options, files)], host);
  }
}

function filesOfDiff({ measurements, problems }: DiffOptions): NamedFiles {
  return { measurements, problems: problems && [problems] };
}

function argumentsOf(
  host: MemoryHost,
  operands: readonly Source[],
  options: object,
  files: NamedFiles,
): string[] {
  const paths = host.addAll(operands);
  const named = Object.entries(files).flatMap(([option, sources = []]) =>
    host.addAll(sources).map((path) => `--${option}=${path}`),
  );
  return [...toArguments(options), ...named, "--", ...paths];
}
