/** From blobs to the binding's sources. Only a worker can read a blob as the core needs it. */
import type { Source, SourceFile } from "tunedb";
import { gunzip, type NamedBlob, type Upload } from "./blobs";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const CHUNK_BYTES = 8 << 20;

function read(blob: Blob): Uint8Array {
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
}

function* chunksOf(blob: Blob): Generator<Uint8Array> {
  for (let start = 0; start < blob.size; start += CHUNK_BYTES) {
    yield read(blob.slice(start, start + CHUNK_BYTES));
  }
}

export function toFile({ name, blob }: NamedBlob): SourceFile {
  return { name, contents: () => chunksOf(blob) };
}

export function toSource(upload: Upload): Source {
  return "files" in upload
    ? { name: upload.name, files: upload.files.map(toFile) }
    : toFile(upload);
}

async function toUnpackedFile({ name, blob }: NamedBlob): Promise<SourceFile> {
  const [first, second] = read(blob.slice(0, 2));
  try {
    return toFile({ name, blob: first === 0x1f && second === 0x8b ? await gunzip(blob) : blob });
  } catch (error) {
    throw new Error(`${name}: ${(error as Error).message}`);
  }
}

/** For logs and measurements, which may be gzipped. */
export function toUnpackedFiles(files: NamedBlob[]): Promise<SourceFile[]> {
  return Promise.all(files.map(toUnpackedFile));
}
