/** What the page asks of the core. It runs in a worker. */
import type {
  Answer,
  Audit,
  AuditOptions,
  BriefAnswer,
  Coverage,
  CoverOptions,
  Database,
  Devices,
  Diff,
  DiffOptions,
  Evaluation,
  Findings,
  Generated,
  MapOptions,
  PickMap,
  PickOptions,
  ProblemSyntax,
  QueryOptions,
  Tables,
  Timings,
  Tunedb,
  Watcher,
} from "tunedb";
import { blobOfBytes, type NamedBlob, type Upload } from "./blobs";
import { toFile, toSource, toUnpackedFiles } from "./files";

export interface Catalogue extends Devices, ProblemSyntax {}

export interface Imported {
  database: Blob;
  tableCount: number;
  warnings: string[];
}

export interface Comparison {
  before: NamedBlob;
  after: NamedBlob;
  measurements: NamedBlob[];
  options: DiffOptions;
}

export class Service {
  readonly #tunedb: Tunedb;
  readonly #watcher: Watcher;
  #database: Database;

  constructor(tunedb: Tunedb, watcher: Watcher) {
    this.#tunedb = tunedb;
    this.#watcher = watcher;
    this.#database = tunedb.open([]);
  }

  catalogue(): Catalogue {
    return { ...this.#tunedb.devices(), ...this.#tunedb.problems() };
  }

  /** Makes these .tdb files the database that the methods down to `export` ask. */
  load(databases: NamedBlob[]): Tables {
    const merged = this.#tunedb.open(databases.map(toFile));
    this.#database.close();
    this.#database = merged;
    return merged.tables();
  }

  pick(line: string, options: PickOptions): Answer[] {
    return this.#database.pickEach(line, { ...options, explain: true });
  }

  coverage(options: QueryOptions): Coverage {
    return this.#database.coverage(options);
  }

  map(line: string, options: MapOptions): PickMap {
    return this.#database.map(line, options);
  }

  async audit(logs: NamedBlob[], options: AuditOptions): Promise<Audit<BriefAnswer>> {
    return this.#database.auditBriefly(await toUnpackedFiles(logs), {
      ...options,
      ...this.#watcher,
    });
  }

  export(format: string, name: string, into: Upload | undefined): NamedBlob[] {
    return this.#database
      .export(format, { name, into: into && toSource(into) })
      .map((file) => ({ name: file.name, blob: blobOfBytes(file.contents) }));
  }

  import(uploads: Upload[]): Imported {
    const database = this.#tunedb.open(uploads.map(toSource), this.#watcher);
    const imported = {
      database: blobOfBytes(database.bytes()),
      tableCount: database.tables().tables.length,
      warnings: database.warnings,
    };
    database.close();
    return imported;
  }

  async check(uploads: Upload[], measurements: NamedBlob[]): Promise<Findings> {
    return this.#tunedb.check(uploads.map(toSource), {
      measurements: await toUnpackedFiles(measurements),
      ...this.#watcher,
    });
  }

  async diff(comparison: Comparison): Promise<Diff> {
    return this.#tunedb.diff(...(await this.#argumentsOf(comparison)));
  }

  async diffAsMarkdown(comparison: Comparison): Promise<string> {
    return this.#tunedb.diffAsMarkdown(...(await this.#argumentsOf(comparison)));
  }

  async timings(measurements: NamedBlob[]): Promise<Timings> {
    return this.#tunedb.timings(await toUnpackedFiles(measurements), this.#watcher);
  }

  async evaluate(measurements: NamedBlob[], options: CoverOptions): Promise<Evaluation> {
    return this.#tunedb.evaluate(await toUnpackedFiles(measurements), {
      ...options,
      ...this.#watcher,
    });
  }

  async generate(
    measurements: NamedBlob[],
    base: NamedBlob[],
    options: CoverOptions,
  ): Promise<Generated> {
    return this.#tunedb.generate(await toUnpackedFiles(measurements), {
      ...options,
      base: base.map(toFile),
      ...this.#watcher,
    });
  }

  async #argumentsOf({
    before,
    after,
    measurements,
    options,
  }: Comparison): Promise<Parameters<Tunedb["diff"]>> {
    return [
      toFile(before),
      toFile(after),
      { ...options, measurements: await toUnpackedFiles(measurements), ...this.#watcher },
    ];
  }
}
