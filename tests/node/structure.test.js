// The architecture's rules.
import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NATIVE, ROOT, run, scratch, succeed } from "../support/programs.js";

/** A folder may include its own headers, and those of lower layers. */
const LAYERS = {
  tunedb: 0,
  include: 1,
  support: 2,
  model: 3,
  store: 4,
  workloads: 5,
  libraries: 6,
  generate: 7,
  analysis: 8,
  commands: 9,
  cli: 10,
};
const REGISTRIES = ["libraries/registry.c", "libraries/tools_registry.c", "commands/run.c"];
/** `best` is no library, but the policy that they share. */
const libraryOf = (path) =>
  path.match(/^libraries\/(?!best)(\w+)\/(?:lookup|tools|commands)\//)?.[1];

function faultOf(file, header) {
  const [from, to] = [file, header].map((path) =>
    path.includes("/commands/") ? "commands" : path.split("/")[0],
  );
  if (from !== to && !(LAYERS[to] < LAYERS[from])) {
    return "points the wrong way";
  }
  if (libraryOf(header) && libraryOf(header) !== libraryOf(file) && !REGISTRIES.includes(file)) {
    return "reaches into a library";
  }
  return file.includes("/lookup/") && header.includes("tools")
    ? "takes lookup into tools"
    : undefined;
}

test("includes point one way", () => {
  assert.ok(
    faultOf("model/type.c", "store/file.h") &&
      faultOf("commands/pick.c", "libraries/rocmlir/tools/trail.h"),
  );
  const files = readdirSync(join(ROOT, "core"), { recursive: true }).filter((file) =>
    /\.[ch]$/.test(file),
  );
  const faults = files.flatMap((file) =>
    [...readFileSync(join(ROOT, "core", file), "utf8").matchAll(/^#\s*include\s*"(.*\.h)"/gm)]
      .map(([, header]) => faultOf(file, header) && `${file}: ${header} ${faultOf(file, header)}`)
      .filter(Boolean),
  );
  assert.ok(files.length > 50);
  assert.deepEqual(faults, []);
});

const archive = (name) => join(ROOT, `build/lib/libtunedb_${name}.a`);

test("tunedb::lookup stays under 100 KB", () => {
  const [code, data] = succeed(["size"], ["--totals", archive("lookup")])
    .trim()
    .split("\n")
    .at(-1)
    .trim()
    .split(/\s+/)
    .map(Number);
  assert.ok(code > 0 && code + data < 100_000, `${code + data} bytes`);
});

test("the core has no mutable global, and calls nothing that does I/O or exits", () => {
  const archives = [archive("lookup"), archive("tools")];
  assert.doesNotMatch(
    succeed(["size"], ["-A", ...archives]),
    /^\.(bss|data|data\.rel|data\.rel\.local) +[1-9]/m,
  );
  const called = succeed(["nm"], ["--undefined-only", "--format=just-symbols", ...archives]).split(
    "\n",
  );
  const allowed =
    /^$|:$|^tdb_|^yaml_(parser|event)_|^_GLOBAL|^__stack_chk|^(__)?(mem|str|v?snprintf|[mc]alloc|realloc|free|qsort|bsearch)/;
  assert.deepEqual(
    called.filter((name) => !allowed.test(name)),
    [],
  );
});

test("without the web build, dashboard says how to go on", () => {
  const folder = scratch({ "bin/other": "" });
  copyFileSync(NATIVE[0], join(folder, "bin/tunedb"));
  const { status, stderr } = run([join(folder, "bin/tunedb")], ["dashboard"]);
  assert.equal(status, 2);
  assert.match(stderr, /tunedb import .* drop tables\.tdb/);
});
