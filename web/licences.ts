import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";

function readBuilt(path: string): string {
  return readFileSync(fileURLToPath(new URL(`../build/wasm/${path}`, import.meta.url)), "utf8");
}

function licenceOf(folder: string): string {
  const names = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
  const texts = names.map((name) => readFileSync(join(folder, name), "utf8"));
  return [folder.split("node_modules/").at(-1), ...texts].join("\n");
}

/** Ends the page with the licences of what it contains, so that they travel with every copy. */
export function licences(): Plugin {
  return {
    name: "licences",
    transformIndexHtml: {
      order: "post",
      handler(html, { chunk }): string {
        const folders = (chunk?.moduleIds ?? []).flatMap(
          (id) => id.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
        );
        const texts = [
          readBuilt("generated/system/xxhash.h").split("*/")[0],
          `libyaml\n${readBuilt("libyaml-0.2.5/License")}`,
          `YAJL\n${readBuilt("yajl-2.1.0/COPYING")}`,
          `msgpack-c\n${readBuilt("msgpack-c-4.0.0/LICENSE_1_0.txt")}`,
          readBuilt("zlib-1.2.13.dfsg/zlib.h").split("*/")[0],
          ...[...new Set(folders)].sort().map(licenceOf),
        ];
        return `${html}<!--\n${texts.join("\n\n").replaceAll(">", "")}\n-->\n`;
      },
    },
  };
}
