/** What the page asks of the core. It runs in the worker. */
import {
  type Answer,
  type Coverage,
  type Database,
  type Devices,
  type Library,
  type PickOptions,
  type ProblemSyntax,
  type QueryOptions,
  type Source,
  type SourceFile,
  Tunedb,
} from "tunedb";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export interface NamedBlob {
  name: string;
  blob: Blob;
}

/** A file or a folder, as the user handed it over. */
export type Upload = NamedBlob | { name: string; files: NamedBlob[] };

export interface LoadedSource {
  id: number;
  name: string;
  tableCount: number;
  isBundled: boolean;
  warnings: string[];
}

export interface Workspace {
  sources: LoadedSource[];
  libraries: Library[];
}

export interface Catalogue extends Devices, ProblemSyntax {}

function toFile({ name, blob }: NamedBlob): SourceFile {
  return { name, contents: () => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob)) };
}

function toSource(upload: Upload): Source {
  return "files" in upload
    ? { name: upload.name, files: upload.files.map(toFile) }
    : toFile(upload);
}

export class Service {
  readonly #tunedb: Tunedb;
  /** Each source as a .tdb file, so that none has to be read twice. */
  #loaded: { source: LoadedSource; contents: Uint8Array }[] = [];
  #database: Database;
  #nextId = 0;

  static async start(wasm: BufferSource): Promise<Service> {
    return new Service(await Tunedb.instantiate(wasm));
  }

  private constructor(tunedb: Tunedb) {
    this.#tunedb = tunedb;
    this.#database = tunedb.open([]);
  }

  catalogue(): Catalogue {
    return { ...this.#tunedb.devices(), ...this.#tunedb.problems() };
  }

  /**
   * When the uploads cannot be read, what was loaded stays as it is. The bundled database serves only
   * until there is another source.
   */
  add(name: string, uploads: Upload[], isBundled = false): Workspace {
    const database = this.#tunedb.open(uploads.map(toSource));
    const tableCount = database.tables().tables.length;
    const source = { id: this.#nextId++, name, tableCount, isBundled, warnings: database.warnings };
    this.#loaded = this.#loaded.filter((loaded) => !loaded.source.isBundled);
    this.#loaded.push({ source, contents: database.bytes() });
    database.close();
    return this.#reopen();
  }

  remove(id: number): Workspace {
    this.#loaded = this.#loaded.filter(({ source }) => source.id !== id);
    return this.#reopen();
  }

  pick(line: string, options: PickOptions): Answer[] {
    return this.#database.pickEach(line, { ...options, explain: true });
  }

  coverage(options: QueryOptions): Coverage {
    return this.#database.coverage(options);
  }

  #reopen(): Workspace {
    const merged = this.#tunedb.open(
      this.#loaded.map(({ source, contents }) => ({ name: source.name, contents })),
    );
    this.#database.close();
    this.#database = merged;
    return {
      sources: this.#loaded.map(({ source }) => source),
      libraries: merged.tables().libraries,
    };
  }
}
