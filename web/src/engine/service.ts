/** What the page asks of the core. It runs in a worker. */
import type {
  Answer,
  Audit,
  BriefAnswer,
  Coverage,
  Database,
  Devices,
  Diff,
  Evaluation,
  Findings,
  Generated,
  Identity,
  PickMap,
  ProblemSyntax,
  SavedFile,
  Source,
  SourceFile,
  Tables,
  TimedChange,
  Timings,
  Tunedb,
  Warned,
  Watcher,
} from "tunedb";
import { blobOfBytes, type NamedBlob, type Upload } from "./blobs";
import { toSource, unpacked } from "./files";
import { Meter } from "./meter";
import type { Command, Operand, Query } from "./query";

export interface Catalogue extends Devices, ProblemSyntax {}

export interface Imported extends Warned {
  database: Blob;
  tableCount: number;
}

export interface Identified extends Identity, Warned {
  /** For any file but one of tables, a copy that is unpacked and no longer changes. */
  upload: Upload;
}

export interface Results {
  pick: Answer[];
  coverage: Coverage;
  map: PickMap;
  audit: Audit<BriefAnswer>;
  compare: TimedChange;
  diff: Diff;
  check: Findings;
  timings: Timings;
  eval: Evaluation;
  gen: Generated;
  export: SavedFile[];
}

export interface Answered<Name extends Command> extends Warned {
  value: Results[Name];
}

type Handlers = { [Name in Command]: (query: Query<Name>) => Results[Name] & Warned };

/** Enough for all sources together, and the two sides of a comparison. */
const KEPT_DATABASES = 3;

function sourcesOf(operands: Operand[] = []): Source[] {
  return operands.flatMap(({ uploads }) => uploads).map((upload) => toSource(upload));
}

function filesOf(operands: Operand[] = []): SourceFile[] {
  return sourcesOf(operands) as SourceFile[];
}

function pairOf(operands: Operand[] = []): [SourceFile, SourceFile] {
  return filesOf(operands) as [SourceFile, SourceFile];
}

export class Service {
  readonly #tunedb: Tunedb;
  readonly #watcher: Required<Pick<Watcher, "onProgress">>;
  /** By the ids of their sources, with the latest used last. */
  readonly #databases = new Map<string, Database>();

  constructor(tunedb: Tunedb, onProgress: (text: string) => void) {
    this.#tunedb = tunedb;
    this.#watcher = { onProgress };
  }

  catalogue(): Catalogue {
    return { ...this.#tunedb.devices(), ...this.#tunedb.problems() };
  }

  tables(sources: Operand[]): Tables {
    return sources.some(({ isUnread }) => isUnread)
      ? this.#tunedb.outline(sourcesOf(sources))
      : this.#open(sources).tables();
  }

  async identify(given: Upload): Promise<Identified> {
    const plain = "blob" in given ? { ...given, blob: await unpacked(given.blob) } : given;
    const identity = this.#tunedb.identify(toSource(plain), this.#watcher);
    const found = { ...identity, warnings: identity.warnings };
    if ("files" in plain || identity.kind === "tables" || identity.kind === "unusable") {
      return { ...found, upload: given };
    }
    // A browser refuses to read a file that has changed, as a running program's log does.
    return { ...found, upload: { ...plain, blob: await new Response(plain.blob.stream()).blob() } };
  }

  import(uploads: Upload[]): Imported {
    const meter = new Meter(uploads);
    const sources = uploads.map((upload) => toSource(upload, (file) => meter.count(file)));
    const database = this.#tunedb.open(sources, {
      onProgress: (text) => this.#watcher.onProgress(meter.annotate(text)),
    });
    const imported = {
      database: blobOfBytes(database.bytes()),
      tableCount: database.tables().tables.length,
      warnings: database.warnings,
    };
    database.close();
    return imported;
  }

  answer<Name extends Command>(query: Query<Name>): Answered<Name> {
    const value = this.#handlers[query.command]({
      ...query,
      options: { ...query.options, ...query.detail, ...this.#watcher },
    });
    const opened = this.#databases.get(keyOfSources(query.named?.db));
    return { value, warnings: [...(opened?.warnings ?? []), ...value.warnings] };
  }

  markdown({ options, operands, named }: Query<"diff">): NamedBlob {
    const measurements = filesOf(named?.measurements);
    const text = this.#tunedb.diffAsMarkdown(...pairOf(operands), { ...options, measurements });
    return { name: "diff.md", blob: blobOfBytes(text) };
  }

  readonly #handlers: Handlers = {
    pick: ({ named, line = "", options }) =>
      named?.db?.some(({ isUnread }) => isUnread)
        ? this.#tunedb.pickEach(sourcesOf(named.db), line, options)
        : this.#open(named?.db).pickEach(line, options),
    coverage: ({ named, options }) => this.#open(named?.db).coverage(options),
    map: ({ named, line = "", options }) => this.#open(named?.db).map(line, options),
    audit: ({ named, operands, options }) => {
      const [model] = filesOf(named?.model);
      const audit = this.#open(named?.db).auditBriefly(filesOf(operands), { ...options, model });
      return { ...audit, saved: audit.saved };
    },
    compare: ({ operands, options }) => this.#tunedb.compare(...pairOf(operands), options),
    diff: ({ named, operands, options }) =>
      this.#tunedb.diff(...pairOf(operands), {
        ...options,
        measurements: filesOf(named?.measurements),
      }),
    check: ({ named, operands }) =>
      this.#tunedb.check(sourcesOf(operands), {
        ...this.#watcher,
        measurements: filesOf(named?.measurements),
      }),
    timings: ({ operands, options }) => this.#tunedb.timings(filesOf(operands), options),
    eval: ({ operands, options }) => this.#tunedb.evaluate(filesOf(operands), options),
    gen: ({ named, operands, options }) =>
      this.#tunedb.generate(filesOf(operands), { ...options, base: sourcesOf(named?.base) }),
    export: ({ named, into, options }) =>
      this.#open(named?.db).export(options.format, {
        name: options.output,
        into: into && sourcesOf([into])[0],
      }),
  };

  #open(sources: Operand[] = []): Database {
    const key = keyOfSources(sources);
    const database = this.#databases.get(key) ?? this.#tunedb.open(sourcesOf(sources));
    this.#databases.delete(key);
    this.#databases.set(key, database);
    for (const [oldKey, old] of [...this.#databases].slice(0, -KEPT_DATABASES)) {
      old.close();
      this.#databases.delete(oldKey);
    }
    return database;
  }
}

function keyOfSources(sources: Operand[] = []): string {
  return sources.map(({ id }) => id).join();
}
