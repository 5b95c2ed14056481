export interface FolderEntry {
  name: string;
  isFolder: boolean;
}

/**
 * How the core reaches the outside world: `tdb_host` of tools.h. A method fails by throwing an
 * Error whose message is the bare cause. Bytes that a method receives are valid only during the call.
 */
export interface Host {
  readonly colour?: boolean;
  /** The folder that holds dashboard.html. */
  readonly share?: string;
  inspect(path: string): "file" | "folder" | "missing";
  list(path: string): Iterable<FolderEntry>;
  /** With `unpack`, gzip is unpacked and "-" is standard input. */
  read(path: string, unpack: boolean): Iterable<Uint8Array>;
  save(path: string, bytes: Uint8Array): void;
  print(stream: "output" | "messages", bytes: Uint8Array): void;
  environment(name: string): string | undefined;
  runGit?(gitArguments: string[]): void;
  makeScratchFolder?(): string;
  serve?(page: Uint8Array, port: number, openBrowser: boolean): void;
  progress?(text: string): void;
  /** An existing path's one name: absolute, and without links. */
  resolve?(path: string): string;
  /** Files that are saved between these two calls appear together, or without `keeps` not at all. */
  holdSaves?(): void;
  releaseSaves?(keeps: boolean): void;
}
