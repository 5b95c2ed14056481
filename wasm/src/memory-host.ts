import type { FolderEntry, Host } from "./host.js";

export interface SourceFile {
  /** Inside a folder, the path below it. */
  name: string;
  /** A function is called only if the core opens the file. */
  contents: Uint8Array | string | (() => Uint8Array);
}

export interface SourceFolder {
  name: string;
  files: readonly SourceFile[];
}

/** A .tdb file, a library's own file, or a folder such as a checkout. */
export type Source = SourceFile | SourceFolder;

/** A host whose files are values, and which collects what is printed. */
export class MemoryHost implements Host {
  readonly #files = new Map<string, SourceFile["contents"]>();
  readonly #folders = new Map<string, FolderEntry[]>();
  readonly #decoders = { output: new TextDecoder(), messages: new TextDecoder() };
  readonly printed = { output: "", messages: "" };

  /** Returns the source's path: its name, behind "./" if that is taken. */
  add(source: Source): string {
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

  read(path: string): Uint8Array[] {
    const contents = this.#files.get(path);
    if (contents === undefined) {
      throw new Error("no such file or directory");
    }
    if (typeof contents === "string") {
      return [new TextEncoder().encode(contents)];
    }
    return [typeof contents === "function" ? contents() : contents];
  }

  save(path: string, bytes: Uint8Array): void {
    this.#files.set(path, bytes.slice());
  }

  print(stream: "output" | "messages", bytes: Uint8Array): void {
    this.printed[stream] += this.#decoders[stream].decode(bytes, { stream: true });
  }

  environment(): undefined {
    return undefined;
  }
}
