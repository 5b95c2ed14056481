/** Files as the page holds them: by reference, so that they cost nothing to hand to a worker. */
import { GZIP_DAMAGED, GZIP_PAST_LIMIT, mostUnpackedBytes } from "tunedb";

export interface NamedBlob {
  name: string;
  blob: Blob;
}

/** A file or a folder, as the user handed it over. */
export type Upload = NamedBlob | { name: string; files: NamedBlob[] };

export async function blobOfBase64(base64: string): Promise<Blob> {
  return (await fetch(`data:application/octet-stream;base64,${base64}`)).blob();
}

export function blobOfBytes(bytes: Uint8Array | string): Blob {
  return new Blob([bytes as BlobPart]);
}

export async function gunzip(blob: Blob): Promise<Blob> {
  const parts: Blob[] = [];
  const reader = blob.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let size = 0; size <= mostUnpackedBytes(blob.size); ) {
    const { done, value } = await reader
      .read()
      .catch(() => Promise.reject(new Error(GZIP_DAMAGED)));
    if (done) {
      return new Blob(parts);
    }
    parts.push(blobOfBytes(value));
    size += value.length;
  }
  throw new Error(GZIP_PAST_LIMIT);
}
