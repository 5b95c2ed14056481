import { errorOf } from "./error.js";
import type { FolderEntry, Host } from "./host.js";

export interface SourceFile {
  /** Inside a folder, the path below it. */
  name: string;
  /** Never gzipped. A function is called only if the core opens the file, and may give chunks. */
  contents: Uint8Array | string | (() => Uint8Array | Iterable<Uint8Array>);
}

export interface SourceFolder {
  name: string;
  files: readonly SourceFile[];
}

/** A .tdb file, a library's own file, or a folder such as a checkout. */
export type Source = SourceFile | SourceFolder;

export interface SavedFile {
  name: string;
  contents: Uint8Array;
}

export interface Watcher {
  /** Told how far long work has come. An empty text ends that. */
  onProgress?(text: string): void;
  /** Gets what the command line prints as messages, such as what was assumed of a table. */
  onMessage?(text: string): void;
}

function isFile(file: SourceFile | undefined): boolean {
  const contents: unknown = file?.contents;
  const isReadable =
    ["string", "function"].includes(typeof contents) ||
    contents instanceof ArrayBuffer ||
    ArrayBuffer.isView(contents);
  return typeof file?.name === "string" && isReadable;
}

/** Callers in plain JavaScript have no compiler to tell them this. */
function checkSource(source: Source): void {
  const files: unknown = (source as SourceFolder | undefined)?.files;
  const isSound = Array.isArray(files)
    ? typeof source.name === "string" && files.every(isFile)
    : isFile(source as SourceFile);
  if (!isSound) {
    throw errorOf(
      "usage",
      "give a file as { name, contents }, with a string or bytes, and a folder as { name, files }",
    );
  }
}

function bytesOf(given: ArrayBuffer | ArrayBufferView): Uint8Array {
  return ArrayBuffer.isView(given)
    ? new Uint8Array(given.buffer, given.byteOffset, given.byteLength)
    : new Uint8Array(given);
}

/** A host whose files are values, and which collects what is printed. */
export class MemoryHost implements Host {
  readonly #files = new Map<string, SourceFile["contents"]>();
  readonly #folders = new Map<string, FolderEntry[]>();
  readonly #decoders = { output: new TextDecoder(), messages: new TextDecoder() };
  readonly printed = { output: "", messages: "" };
  readonly saved: SavedFile[] = [];
  readonly progress: Watcher["onProgress"];

  readonly #onMessage: Watcher["onMessage"];

  constructor(watcher?: Watcher) {
    this.#onMessage = watcher?.onMessage;
    this.progress = watcher?.onProgress;
  }

  /** The lines that were printed as messages. */
  messages(): string[] {
    return this.printed.messages.split("\n").filter((line) => line !== "");
  }

  addAll(sources: readonly Source[]): string[] {
    if (!Array.isArray(sources)) {
      throw errorOf("usage", "give the files as an array");
    }
    return sources.map((source) => this.add(source));
  }

  /** Returns the source's path: its name, behind "./" if that is taken. */
  add(source: Source): string {
    checkSource(source);
    let path = source.name;
    while (this.inspect(path) !== "missing") {
      path = `./${path}`;
    }
    if ("files" in source) {
      this.#folders.set(path, []);
      for (const file of source.files) {
        this.#addBelow(path, file);
      }
    } else {
      this.#files.set(path, source.contents);
    }
    return path;
  }

  #addBelow(root: string, file: SourceFile): void {
    const names = file.name.split("/").filter((name) => name !== "");
    let path = root;
    for (const [depth, name] of names.entries()) {
      const entries = this.#folders.get(path);
      const isFolder = depth < names.length - 1;
      path = path.endsWith("/") ? path + name : `${path}/${name}`;
      if (this.inspect(path) === "missing") {
        entries?.push({ name, isFolder });
        if (isFolder) {
          this.#folders.set(path, []);
        }
      }
    }
    this.#files.set(path, file.contents);
  }

  inspect(path: string): "file" | "folder" | "missing" {
    if (this.#folders.has(path)) {
      return "folder";
    }
    return this.#files.has(path) ? "file" : "missing";
  }

  list(path: string): FolderEntry[] {
    return this.#folders.get(path) ?? [];
  }

  read(path: string): Iterable<Uint8Array> {
    const contents = this.#files.get(path);
    if (contents === undefined) {
      throw new Error("no such file or directory");
    }
    if (typeof contents === "string") {
      return [new TextEncoder().encode(contents)];
    }
    const given: ArrayBuffer | Uint8Array | Iterable<Uint8Array> =
      typeof contents === "function" ? contents() : contents;
    return given instanceof ArrayBuffer || ArrayBuffer.isView(given) ? [bytesOf(given)] : given;
  }

  save(path: string, bytes: Uint8Array): void {
    const contents = bytes.slice();
    this.#files.set(path, contents);
    this.saved.push({ name: path, contents });
  }

  print(stream: "output" | "messages", bytes: Uint8Array): void {
    const text = this.#decoders[stream].decode(bytes, { stream: true });
    this.printed[stream] += text;
    if (stream === "messages") {
      this.#onMessage?.(text);
    }
  }

  environment(): undefined {
    return undefined;
  }
}
