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

type OnOpen = (file: NamedBlob) => void;

export function toFile(file: NamedBlob, onOpen?: OnOpen): SourceFile {
  return {
    name: file.name,
    contents: () => {
      onOpen?.(file);
      return chunksOf(file.blob);
    },
  };
}

export function toSource(upload: Upload, onOpen?: OnOpen): Source {
  return "files" in upload
    ? { name: upload.name, files: upload.files.map((file) => toFile(file, onOpen)) }
    : toFile(upload, onOpen);
}

export async function unpacked(blob: Blob): Promise<Blob> {
  const [first, second] = read(blob.slice(0, 2));
  return first === 0x1f && second === 0x8b ? gunzip(blob) : blob;
}
