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
  machine: 7,
  generate: 7,
  analysis: 8,
  commands: 9,
  cli: 10,
};
/** `best`, `keyed` and `triton` are what libraries share. `tunedb logic` is hipBLASLt's command. */
function libraryOf(path) {
  return path.startsWith("commands/logic/")
    ? "hipblaslt"
    : path.match(/^libraries\/(?!best|keyed|triton)(\w+)\/(?:lookup|tools)\//)?.[1];
}

function faultOf(file, header) {
  const [from, to] = [file, header].map((path) => path.split("/")[0]);
  if (from !== to && !(LAYERS[to] < LAYERS[from])) {
    return "points the wrong way";
  }
  if (to === "libraries" && libraryOf(header) && libraryOf(header) !== libraryOf(file)) {
    return "reaches into a library";
  }
  return file.includes("/lookup/") && header.includes("tools")
    ? "takes lookup into tools"
    : undefined;
}

/** Each C file of a folder, with its text and the headers of the project that it includes. */
function sourcesOf(folder) {
  return readdirSync(join(ROOT, folder), { recursive: true })
    .filter((file) => /\.[ch]$/.test(file))
    .map((file) => {
      const text = readFileSync(join(ROOT, folder, file), "utf8");
      const headers = [...text.matchAll(/^#\s*include\s*"(.*\.h)"/gm)].map(([, header]) => header);
      return { file, text, headers };
    });
}

/** What is left of a graph once all that leads to no cycle is taken away. */
function tangleOf(edges) {
  const sources = new Set(edges.map(([from]) => from));
  const targets = new Set(edges.map(([, to]) => to));
  const kept = edges.filter(([from, to]) => from !== to && targets.has(from) && sources.has(to));
  return kept.length < edges.length ? tangleOf(kept) : [...sources].sort();
}

test("includes point one way", () => {
  assert.ok(
    faultOf("model/type.c", "store/file.h") &&
      faultOf("commands/pick.c", "libraries/rocmlir/tools/trail.h"),
  );
  const sources = sourcesOf("core");
  const faults = sources.flatMap(({ file, headers }) =>
    headers
      .filter((header) => faultOf(file, header))
      .map((header) => `${file}: ${header} ${faultOf(file, header)}`),
  );
  assert.ok(sources.length > 50);
  assert.deepEqual(faults, []);
});

test("no two files depend on each other, by their includes or by their symbols", () => {
  assert.deepEqual(tangleOf(["ab", "bc", "cb", "cd"].map((edge) => [...edge])), ["b", "c"]);
  const stem = (path) => path.replace(/\.[ch]$/, "");
  for (const folder of ["core", "native-worker"]) {
    const edges = sourcesOf(folder).flatMap(({ file, headers }) =>
      headers.map((header) => [stem(file), stem(header)]),
    );
    assert.deepEqual(tangleOf(edges), []);
  }
  const objects = JSON.parse(readFileSync(join(ROOT, "build/compile_commands.json"), "utf8"))
    .filter(({ file }) => !file.startsWith(join(ROOT, "tests")))
    .map(({ directory, command }) => join(directory, command.match(/ -o (\S+)/)[1]));
  const symbols = succeed(["nm"], ["-AgP", ...objects])
    .trim()
    .split("\n")
    .map((line) => line.split(" "));
  const owners = new Map(
    symbols.filter(([, , kind]) => kind !== "U").map(([file, name]) => [name, file]),
  );
  const calls = symbols
    .filter(([, name, kind]) => kind === "U" && owners.has(name))
    .map(([file, name]) => [file, owners.get(name)]);
  assert.ok(calls.length > 1000);
  assert.deepEqual(tangleOf(calls), []);
});

test("every .c file opens with a sentence on its job", () => {
  const silent = ["core", "native-worker", "wasm"]
    .flatMap(sourcesOf)
    .filter(({ file, text }) => file.endsWith(".c") && !text.startsWith("/* "));
  assert.deepEqual(
    silent.map(({ file }) => file),
    [],
  );
});

const archive = (name) => join(ROOT, `build/lib/libtunedb_${name}.a`);

function sizeOf(program) {
  const [code, data] = succeed(["size"], [program]).split("\n")[1].trim().split(/\s+/).map(Number);
  return code + data;
}

test("tunedb adds under 105 KB to the embedding example, and no library that it does not name", () => {
  const cwd = scratch({
    "tuned.h": "static const unsigned char tuned_tdb[1];\n",
    "empty.c": "int main(void) { return 0; }\n",
  });
  const example = join(ROOT, "examples/embed/choose_config.c");
  const headers = ["-I.", `-I${join(ROOT, "core/include")}`];
  succeed(["gcc"], ["-O2", ...headers, example, archive("lookup"), "-o", "example"], { cwd });
  succeed(["gcc"], ["-O2", "empty.c", "-o", "empty"], { cwd });
  const added = sizeOf(join(cwd, "example")) - sizeOf(join(cwd, "empty"));
  assert.ok(added > 10_000 && added < 105_000, `${added} bytes`);
  assert.deepEqual(succeed(["nm"], ["example"], { cwd }).match(/tdb_library_\w+/g), [
    "tdb_library_custom",
  ]);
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
    /^$|:$|^tdb_|^yaml_(parser|event)_|^yajl_|^inflate|^_GLOBAL|^__stack_chk|^__cpu_|^(__)?(mem|str|v?snprintf|[mc]alloc|realloc|free|qsort|bsearch)/;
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
