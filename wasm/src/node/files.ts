/** The file system, synchronously, as the core needs it. */
import * as fs from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { GZIP_DAMAGED, GZIP_PAST_LIMIT, mostUnpackedBytes } from "../gzip.js";
import type { FolderEntry } from "../host.js";
import type { Source, SourceFile } from "../memory-host.js";

const CHUNK_BYTES = 1 << 20;

export function inspect(path: string): "file" | "folder" | "missing" {
  try {
    return fs.statSync(path).isDirectory() ? "folder" : "file";
  } catch {
    return "missing";
  }
}

/** Only real folders, regular files and links to files count. */
export function list(path: string): FolderEntry[] {
  return fs
    .readdirSync(path, { withFileTypes: true })
    .filter(
      (entry) =>
        entry.isDirectory() ||
        entry.isFile() ||
        (entry.isSymbolicLink() && inspect(join(path, entry.name)) === "file"),
    )
    .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
}

/** A pipe that another process made non-blocking refuses to wait, so the waiting is done here. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") {
        throw error;
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) {
    done += whenReady(() => fs.writeSync(descriptor, bytes, done));
  }
}

/** Full but for the last chunk of a file. */
function readChunk(descriptor: number): Buffer {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let size = 0;
  for (let more = 1; more > 0 && size < CHUNK_BYTES; size += more) {
    more = whenReady(() => fs.readSync(descriptor, chunk, size, CHUNK_BYTES - size, null));
  }
  return chunk.subarray(0, size);
}

function* readChunks(descriptor: number, first: Buffer): Generator<Buffer> {
  yield first;
  for (let chunk = first; chunk.length === CHUNK_BYTES; ) {
    chunk = readChunk(descriptor);
    yield chunk;
  }
}

/** Node can unpack synchronously only all at once. */
function gunzip(chunks: Iterable<Buffer>): Buffer {
  const packed = Buffer.concat([...chunks]);
  try {
    return gunzipSync(packed, { maxOutputLength: mostUnpackedBytes(packed.length) });
  } catch (error) {
    throw new Error(error instanceof RangeError ? GZIP_PAST_LIMIT : GZIP_DAMAGED);
  }
}

export function* read(path: string, unpack: boolean): Generator<Uint8Array> {
  const isStandardInput = unpack && path === "-";
  const descriptor = isStandardInput ? 0 : fs.openSync(path, "r");
  try {
    const first = readChunk(descriptor);
    const chunks = readChunks(descriptor, first);
    yield* unpack && first[0] === 0x1f && first[1] === 0x8b ? [gunzip(chunks)] : chunks;
  } finally {
    if (!isStandardInput) {
      fs.closeSync(descriptor);
    }
  }
}

function filesBelow(root: string, folder: string): SourceFile[] {
  return list(join(root, folder)).flatMap((entry) => {
    const name = join(folder, entry.name);
    return entry.isFolder
      ? filesBelow(root, name)
      : [{ name, contents: () => fs.readFileSync(join(root, name)) }];
  });
}

/** A file, which may be gzipped, or a folder on disk. Files are read only if the core opens them. */
export function readSource(path: string): Source {
  return inspect(path) === "folder"
    ? { name: path, files: filesBelow(path, "") }
    : { name: path, contents: () => read(path, true) };
}
