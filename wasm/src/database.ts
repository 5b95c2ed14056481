import { runJson, runText } from "./commands.js";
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
import type { Answer, Coverage, Tables } from "./types.js";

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
  pick(problem: string, options: PickOptions): Answer {
    const answers = this.pickEach(problem, options);
    if (answers.length > 1) {
      throw errorOf("input", `the line stands for ${answers.length} problems. Use pickEach`);
    }
    return answers[0];
  }

  /** Answers every problem that one line stands for. */
  pickEach(line: string, options: PickOptions): [Answer, ...Answer[]] {
    return runJson(
      this.#core,
      this.#open(),
      ["pick", ...toArguments(options), "--", line],
      new MemoryHost(options),
    );
  }

  /** Answers the problems of a file: lines in any dialect, or a table. */
  pickAll(contents: string | Uint8Array, options: PickOptions): Answer[] {
    const host = new MemoryHost(options);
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

  /** The picks over two of the problem's sizes. */
  map(problem: string, options: MapOptions): PickMap {
    return runJson<PickMap>(this.#core, this.#open(), [
      "map",
      ...toArguments(options),
      "--",
      problem,
    ])[0];
  }

  audit(logs: readonly SourceFile[], options: AuditOptions): Audit<AuditedAnswer> {
    return this.#audit(logs, options);
  }

  /** The same, with no candidates and no trails. */
  auditBriefly(logs: readonly SourceFile[], options: AuditOptions): Audit<BriefAnswer> {
    return this.#audit(logs, { ...options, brief: true });
  }

  /** The files that `tunedb export` writes. */
  export(format: string, { into, name = "export", ...options }: ExportOptions = {}): SavedFile[] {
    const host = new MemoryHost();
    const output = into ? host.add(into) : name;
    runText(
      this.#core,
      this.#open(),
      ["export", ...toArguments({ ...options, format, output })],
      host,
    );
    return host.saved;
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

  #audit<Problem>(
    logs: readonly SourceFile[],
    options: AuditOptions & { brief?: true },
  ): Audit<Problem> {
    const host = new MemoryHost(options);
    const untunedTo = host.add({ name: UNTUNED_PATH, contents: "" });
    const model = options.model && host.add(options.model);
    const [report] = runJson<Audit<Problem>>(
      this.#core,
      this.#open(),
      ["audit", ...toArguments({ ...options, untunedTo, model }), "--", ...host.addAll(logs)],
      host,
    );
    return { ...report, untuned_file: new TextDecoder().decode(host.saved[0]?.contents) };
  }

  #open(): Pointer {
    if (this.#handle === 0) {
      throw errorOf("usage", "the database is closed");
    }
    return this.#handle;
  }
}
