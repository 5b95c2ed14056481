/** Files that appear whole or not at all, alone or together. */
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname } from "node:path";
import { writeAll } from "./files.js";

function versionOf(path: string): string | undefined {
  const facts = fs.statSync(path, { bigint: true, throwIfNoEntry: false });
  return facts?.isFile() ? `${facts.ino} ${facts.size} ${facts.mtimeNs}` : undefined;
}

/** Node's own recursive mkdir reports a read-only disk as a missing file. */
function makeFolder(path: string): void {
  if (!fs.existsSync(path)) {
    makeFolder(dirname(path));
    try {
      fs.mkdirSync(path);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") {
        throw error;
      }
    }
  }
}

export class Saver {
  /** The version of each file that was read, by its path without links. */
  readonly #versions = new Map<string, string>();
  /** The partial file of each target. */
  readonly #partials = new Map<string, string>();
  #isHolding = false;

  /** A file that was read is saved over only while it is as it was. */
  noteRead(path: string): void {
    const version = versionOf(path);
    if (version !== undefined) {
      this.#versions.set(fs.realpathSync(path), version);
    }
  }

  save(path: string, bytes: Uint8Array): void {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    if (old !== undefined && !old.isFile()) {
      // A device or a pipe must be written to, never replaced.
      fs.writeFileSync(path, bytes);
      return;
    }
    let isWritten = false;
    try {
      this.#writePartial(old ? fs.realpathSync(path) : path, bytes, old?.mode);
      isWritten = true;
    } finally {
      if (!this.#isHolding) {
        this.release(isWritten);
      }
    }
  }

  hold(): void {
    this.#isHolding = true;
  }

  release(keeps: boolean): void {
    try {
      if (keeps) {
        this.#renameAll();
      }
    } finally {
      for (const partial of this.#partials.values()) {
        fs.rmSync(partial, { force: true });
      }
      this.#partials.clear();
      this.#isHolding = false;
    }
  }

  #writePartial(target: string, bytes: Uint8Array, mode: number | undefined): void {
    const partial = this.#partials.get(target) ?? `${target}.${randomUUID()}.partial`;
    makeFolder(dirname(target));
    const descriptor = fs.openSync(partial, "w");
    this.#partials.set(target, partial);
    try {
      if (mode !== undefined) {
        fs.fchmodSync(descriptor, mode & 0o777);
      }
      writeAll(descriptor, bytes);
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  #renameAll(): void {
    for (const target of this.#partials.keys()) {
      if (this.#versions.has(target) && this.#versions.get(target) !== versionOf(target)) {
        throw new Error(
          `${target}: another program has changed it since it was read. Run the command again`,
        );
      }
    }
    for (const [target, partial] of this.#partials) {
      fs.renameSync(partial, target);
      this.#versions.delete(target);
    }
  }
}
