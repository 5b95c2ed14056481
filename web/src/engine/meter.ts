/** Tells how long the reading of a tree has left, from the bytes that it has taken so far. */
import type { NamedBlob, Upload } from "./blobs";

const SETTLING_MS = 1000;

function endingOf({ name }: NamedBlob): string {
  return name.slice(name.lastIndexOf("."));
}

/** The core opens only some kinds of file, so a kind counts once one of it has been opened. */
export class Meter {
  readonly #start = performance.now();
  readonly #unseenBytes = new Map<string, number>();
  readonly #opened = new Set<NamedBlob>();
  #expectedBytes = 0;
  #readBytes = 0;

  constructor(uploads: Upload[]) {
    for (const file of uploads.flatMap((upload) => ("files" in upload ? upload.files : [upload]))) {
      const ending = endingOf(file);
      this.#unseenBytes.set(ending, (this.#unseenBytes.get(ending) ?? 0) + file.blob.size);
    }
  }

  count(file: NamedBlob): void {
    this.#expectedBytes += this.#unseenBytes.get(endingOf(file)) ?? 0;
    this.#unseenBytes.delete(endingOf(file));
    this.#readBytes += this.#opened.has(file) ? 0 : file.blob.size;
    this.#opened.add(file);
  }

  /** Adds the time left to a line of progress. */
  annotate(progress: string): string {
    const spent = performance.now() - this.#start;
    if (progress === "" || spent < SETTLING_MS || this.#readBytes === 0) {
      return progress;
    }
    const seconds = Math.ceil(((this.#expectedBytes / this.#readBytes - 1) * spent) / 1000);
    const left = seconds > 90 ? `${Math.round(seconds / 60)} min` : `${Math.max(1, seconds)} s`;
    return `${progress}, about ${left} left`;
  }
}
