/** Files as the page holds them: by reference, so that they cost nothing to hand to a worker. */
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

const MAX_UNPACKED_BYTES = 2 ** 31;

export async function gunzip(blob: Blob): Promise<Blob> {
  const parts: Blob[] = [];
  const reader = blob.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let size = 0; size <= MAX_UNPACKED_BYTES; ) {
    const { done, value } = await reader
      .read()
      .catch(() => Promise.reject(new Error("the gzip data is damaged or cut short")));
    if (done) {
      return new Blob(parts);
    }
    parts.push(blobOfBytes(value));
    size += value.length;
  }
  throw new Error("it unpacks to more than the limit of 2 GiB. Unpack it first");
}
