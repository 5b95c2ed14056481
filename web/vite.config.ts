import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

// Everything is inlined, because a page on file:// can fetch nothing beside itself.
export default defineConfig({
  plugins: [viteSingleFile()],
  logLevel: "warn",
  build: {
    outDir: "../build/share/tunedb",
    emptyOutDir: false,
    modulePreload: false,
    rollupOptions: { input: "web/dashboard.html" },
  },
});
