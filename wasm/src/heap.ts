import { errorOf } from "./error.js";

export type Pointer = number;

export interface Allocator {
  memory: WebAssembly.Memory;
  allocate(size: number): Pointer;
  release(pointer: Pointer): void;
}

const POINTER_SIZE = 4;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The module's memory. Any call into the module can move it, so no view is kept. */
export class Heap {
  readonly #module: Allocator;
  readonly #temporaries: Pointer[] = [];

  constructor(module: Allocator) {
    this.#module = module;
  }

  /** Pointers past 2 GiB arrive as negative numbers. */
  view(pointer: Pointer, size?: number): Uint8Array {
    return new Uint8Array(this.#module.memory.buffer, pointer >>> 0, size);
  }

  readString(pointer: Pointer): string {
    const rest = this.view(pointer);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** Reads an array that ends in NULL. */
  readStrings(pointer: Pointer): string[] {
    const pointers = new Uint32Array(this.#module.memory.buffer, pointer >>> 0);
    return Array.from(pointers.subarray(0, pointers.indexOf(0)), (item) => this.readString(item));
  }

  /** Runs `work`, and then releases whatever was copied in during it. */
  scoped<Result>(work: () => Result): Result {
    const start = this.#temporaries.length;
    try {
      return work();
    } finally {
      for (const pointer of this.#temporaries.splice(start)) {
        this.#module.release(pointer);
      }
    }
  }

  copyBytes(bytes: Uint8Array): Pointer {
    const pointer = this.#module.allocate(bytes.length + 1);
    if (pointer === 0) {
      throw errorOf("memory", "out of memory");
    }
    this.#temporaries.push(pointer);
    this.view(pointer).set(bytes);
    return pointer;
  }

  copyString(text: string): Pointer {
    if (typeof text !== "string") {
      throw errorOf("usage", `a problem or a name must be a string, not ${typeof text}`);
    }
    if (text.includes("\0")) {
      throw errorOf("usage", "an argument has a zero character in it");
    }
    return this.copyBytes(encoder.encode(`${text}\0`));
  }

  copyStrings(texts: readonly string[]): Pointer {
    const pointers = Uint32Array.from(texts, (text) => this.copyString(text));
    return this.copyBytes(new Uint8Array(pointers.buffer, 0, texts.length * POINTER_SIZE));
  }

  writeString(pointer: Pointer, capacity: number, text: string): void {
    this.view(pointer, capacity).set(encoder.encode(`${text}\0`));
  }
}
