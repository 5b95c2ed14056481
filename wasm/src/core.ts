/** The WebAssembly module behind plain values. exports.c is the other side. */
import { type ErrorKind, errorOf, TunedbError } from "./error.js";
import { type Allocator, Heap, type Pointer } from "./heap.js";
import type { Host } from "./host.js";

type Status = number;
const OK: Status = 0;
const CHUNK_BYTES = 1 << 20;

interface Exports extends Allocator {
  _initialize(): void;
  run(database: Pointer, items: Pointer, count: number, colour: boolean, share: Pointer): number;
  open(paths: Pointer, count: number): Pointer;
  close(database: Pointer): void;
  databaseBytes(database: Pointer): Pointer;
  databaseSize(database: Pointer): number;
  errorKind(): Pointer;
  errorMessage(): Pointer;
  errorFile(): Pointer;
  errorLine(): number;
  pathKind(exists: boolean, isFolder: boolean): number;
  isOutput(stream: number): number;
  visitEntry(visit: Pointer, state: Pointer, name: Pointer, isFolder: boolean): Status;
  visitChunk(visit: Pointer, state: Pointer, bytes: Pointer, size: number): Status;
  fail(error: Pointer, cause: Pointer): Status;
}

function unavailable(): never {
  throw new Error("this cannot be done from here");
}

export class Core {
  #exports!: Exports;
  #heap!: Heap;
  /** Set for the length of each call that can reach the imports. */
  #host!: Host;
  /** Of the calls that are under way: a host may make one in the midst of another. */
  readonly #databasesInUse: Pointer[] = [];

  static async instantiate(wasm: BufferSource): Promise<Core> {
    const core = new Core();
    const { instance } = await WebAssembly.instantiate(wasm, {
      env: { emscripten_notify_memory_growth: (): void => {} },
      host: core.#imports(),
    });
    core.#exports = instance.exports as unknown as Exports;
    core.#heap = new Heap(core.#exports);
    core.#exports._initialize();
    return core;
  }

  /** Returns the exit status. `database` is 0 for none. */
  run(host: Host, database: Pointer, commandLine: readonly string[]): number {
    return this.#using(host, database, (heap) =>
      this.#exports.run(
        database,
        heap.copyStrings(commandLine),
        commandLine.length,
        host.colour ?? false,
        host.share === undefined ? 0 : heap.copyString(host.share),
      ),
    );
  }

  open(host: Host, paths: readonly string[]): Pointer {
    const database = this.#using(host, 0, (heap) =>
      this.#exports.open(heap.copyStrings(paths), paths.length),
    );
    if (database === 0) {
      throw this.lastError();
    }
    return database;
  }

  close(database: Pointer): void {
    if (this.#databasesInUse.includes(database)) {
      throw errorOf("usage", "the database cannot be closed while one of its calls is under way");
    }
    this.#exports.close(database);
  }

  databaseBytes(database: Pointer): Uint8Array {
    const size = this.#exports.databaseSize(database);
    return this.#heap.view(this.#exports.databaseBytes(database), size).slice();
  }

  lastError(): TunedbError {
    return new TunedbError({
      kind: this.#heap.readString(this.#exports.errorKind()) as ErrorKind,
      reason: this.#heap.readString(this.#exports.errorMessage()),
      file: this.#heap.readString(this.#exports.errorFile()) || null,
      line: this.#exports.errorLine() || null,
    });
  }

  #using<Result>(host: Host, database: Pointer, work: (heap: Heap) => Result): Result {
    const outer = this.#host;
    this.#host = host;
    this.#databasesInUse.push(database);
    try {
      return this.#heap.scoped(() => work(this.#heap));
    } finally {
      this.#databasesInUse.pop();
      this.#host = outer;
    }
  }

  /** Turns what a host throws into a status, so that no exception unwinds the core. */
  #guarded(error: Pointer, work: () => Status | undefined): Status {
    return this.#heap.scoped(() => {
      try {
        return work() ?? OK;
      } catch (cause) {
        if (cause instanceof WebAssembly.RuntimeError) {
          throw cause;
        }
        const message = cause instanceof Error ? cause.message : String(cause);
        return this.#exports.fail(error, this.#heap.copyString(message));
      }
    });
  }

  #list(path: string, visit: Pointer, state: Pointer): Status {
    for (const { name, isFolder } of this.#host.list(path)) {
      const status = this.#exports.visitEntry(visit, state, this.#heap.copyString(name), isFolder);
      if (status !== OK) {
        return status;
      }
    }
    return OK;
  }

  #read(path: string, unpack: boolean, visit: Pointer, state: Pointer): Status {
    for (const chunk of this.#host.read(path, unpack)) {
      for (let start = 0; start < chunk.length; start += CHUNK_BYTES) {
        const piece = chunk.subarray(start, start + CHUNK_BYTES);
        const status = this.#heap.scoped(() =>
          this.#exports.visitChunk(visit, state, this.#heap.copyBytes(piece), piece.length),
        );
        if (status !== OK) {
          return status;
        }
      }
    }
    return OK;
  }

  #imports(): Record<string, (...values: number[]) => unknown> {
    const text = (pointer: Pointer): string => this.#heap.readString(pointer);
    const bytes = (pointer: Pointer, size: number): Uint8Array => this.#heap.view(pointer, size);
    const attempt = (error: Pointer, work: (host: Host) => void): Status =>
      this.#guarded(error, () => void work(this.#host));
    return {
      inspect: (_context, path) => {
        const kind = this.#host.inspect(text(path));
        return this.#exports.pathKind(kind !== "missing", kind === "folder");
      },
      list: (_context, path, visit, state, error) =>
        this.#guarded(error, () => this.#list(text(path), visit, state)),
      read: (path, unpack, visit, state, error) =>
        this.#guarded(error, () => this.#read(text(path), unpack !== 0, visit, state)),
      save: (_context, path, contents, size, error) =>
        attempt(error, (host) => host.save(text(path), bytes(contents, size))),
      holdSaves: () => this.#host.holdSaves?.(),
      releaseSaves: (_context, keeps, error) =>
        attempt(error, (host) => host.releaseSaves?.(keeps !== 0)),
      print: (_context, stream, contents, size, error) =>
        attempt(error, (host) =>
          host.print(this.#exports.isOutput(stream) ? "output" : "messages", bytes(contents, size)),
        ),
      environment: (_context, name) => {
        const value = this.#host.environment(text(name));
        return value === undefined ? 0 : this.#heap.copyString(value);
      },
      runGit: (_context, items, error) =>
        attempt(error, (host) =>
          (host.runGit ?? unavailable).call(host, this.#heap.readStrings(items)),
        ),
      makeScratchFolder: (_context, path, capacity, error) =>
        attempt(error, (host) =>
          this.#heap.writeString(
            path,
            capacity,
            (host.makeScratchFolder ?? unavailable).call(host),
          ),
        ),
      serve: (_context, page, size, port, openBrowser, error) =>
        attempt(error, (host) =>
          (host.serve ?? unavailable).call(host, bytes(page, size), port, openBrowser !== 0),
        ),
      progress: (_context, line) => this.#host.progress?.(text(line)),
      resolve: (_context, path, resolved, capacity, error) =>
        attempt(error, (host) =>
          this.#heap.writeString(resolved, capacity, host.resolve?.(text(path)) ?? text(path)),
        ),
    };
  }
}
