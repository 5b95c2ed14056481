import { runJson, runJsonLines, runText, withWarnings } from "./commands.js";
import type { Core } from "./core.js";
import { errorOf } from "./error.js";
import type { Pointer } from "./heap.js";
import { MemoryHost, type SavedFile, type SourceFile } from "./memory-host.js";
import {
  type AuditOptions,
  type ExportOptions,
  type MapOptions,
  type PickOptions,
  type QueryOptions,
  toArguments,
} from "./options.js";
import type { Audit, AuditedAnswer, BriefAnswer, PickMap } from "./reports.js";
import type { Answer, Coverage, Tables, Warned } from "./types.js";

const UNTUNED_PATH = "untuned.txt";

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
  pick(problem: string, options: PickOptions): Answer & Warned {
    const host = new MemoryHost(options);
    const answers = this.#pick(host, options, "--", problem);
    if (answers.length > 1) {
      throw errorOf("input", `the line stands for ${answers.length} problems. Use pickEach`);
    }
    return withWarnings(answers[0], host);
  }

  /** Answers every problem that one line stands for. */
  pickEach(line: string, options: PickOptions): [Answer, ...Answer[]] & Warned {
    return this.#pick(new MemoryHost(options), options, "--", line);
  }

  /** Answers the problems of a file: lines in any dialect, or a table. */
  pickAll(contents: string | Uint8Array, options: PickOptions): Answer[] & Warned {
    const host = new MemoryHost(options);
    return this.#pick(host, options, `--problems=${host.add({ name: "problems", contents })}`);
  }

  coverage(options: QueryOptions = {}): Coverage & Warned {
    return runJson(this.#core, this.#open(), ["coverage", ...toArguments(options)]);
  }

  /** The picks over two of the problem's sizes. */
  map(problem: string, options: MapOptions): PickMap & Warned {
    return runJson(this.#core, this.#open(), ["map", ...toArguments(options), "--", problem]);
  }

  audit(logs: readonly SourceFile[], options: AuditOptions): Audit<AuditedAnswer> {
    return this.#audit(logs, options);
  }

  /** The same, with no candidates and no trails. */
  auditBriefly(logs: readonly SourceFile[], options: AuditOptions): Audit<BriefAnswer> {
    return this.#audit(logs, { ...options, brief: true });
  }

  /** The files that `tunedb export` writes. */
  export(
    format: string,
    { into, name = "export", ...options }: ExportOptions = {},
  ): SavedFile[] & Warned {
    const host = new MemoryHost();
    const output = into ? host.add(into) : name;
    runText(
      this.#core,
      this.#open(),
      ["export", ...toArguments({ ...options, format, output })],
      host,
    );
    return withWarnings(host.saved, host);
  }

  tables(): Tables & Warned {
    return runJson(this.#core, this.#open(), ["tables"]);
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

  #pick(host: MemoryHost, options: PickOptions, ...rest: string[]): [Answer, ...Answer[]] & Warned {
    return runJsonLines(this.#core, this.#open(), ["pick", ...toArguments(options), ...rest], host);
  }

  #audit<Problem>(
    logs: readonly SourceFile[],
    options: AuditOptions & { brief?: true },
  ): Audit<Problem> {
    const host = new MemoryHost(options);
    const untunedTo = host.add({ name: UNTUNED_PATH, contents: "" });
    const model = options?.model && host.add(options.model);
    const report = runJson<Audit<Problem>>(
      this.#core,
      this.#open(),
      ["audit", ...toArguments({ ...options, untunedTo, model }), "--", ...host.addAll(logs)],
      host,
    );
    const untuned = host.saved.find(({ name }) => name === untunedTo) ?? host.saved[0];
    const whole = { ...report, untuned_file: new TextDecoder().decode(untuned?.contents) };
    return Object.defineProperty(whole, "saved", { value: host.saved });
  }

  #open(): Pointer {
    if (this.#handle === 0) {
      throw errorOf("usage", "the database is closed");
    }
    return this.#handle;
  }
}
