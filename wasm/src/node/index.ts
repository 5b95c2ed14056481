import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Tunedb } from "../index.js";
import { SHARE } from "./host.js";

export * from "../index.js";
export { readSource } from "./files.js";
export { NodeHost } from "./host.js";

/** Starts the core from the package's own tunedb.wasm. */
export async function load(): Promise<Tunedb> {
  return Tunedb.instantiate(new Uint8Array(await readFile(join(SHARE, "tunedb.wasm"))));
}
