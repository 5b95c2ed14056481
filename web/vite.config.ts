import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { licences } from "./licences";

const PACKED_CORE = "virtual:packed-core";

/** The core as the base64 of its gzip, which is under half its size. */
function packedCore(): Plugin {
  const path = fileURLToPath(new URL("../build/share/tunedb/tunedb.wasm", import.meta.url));
  return {
    name: "packed-core",
    resolveId: (id) => (id === PACKED_CORE ? id : undefined),
    load: (id) =>
      id === PACKED_CORE
        ? `export default "${gzipSync(readFileSync(path), { level: 9 }).toString("base64")}"`
        : undefined,
  };
}

// Everything is inlined, because a page on file:// can fetch nothing beside itself.
export default defineConfig({
  plugins: [packedCore(), licences(), viteSingleFile()],
  logLevel: "warn",
  build: {
    outDir: "../build/share/tunedb",
    emptyOutDir: false,
    modulePreload: false,
    rollupOptions: { input: "web/dashboard.html" },
  },
});
