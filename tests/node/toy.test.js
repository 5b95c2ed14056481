// A library is a folder and a dialect a file: with one line in each registry, every command has them.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { NATIVE, picks, ROOT, run, scratch, succeed } from "../support/programs.js";

const REGISTRIES = ["libraries/registry.c", "libraries/tools_registry.c", "workloads/dialects.c"];

function withToyLine(registry) {
  const text = readFileSync(join(ROOT, "core", registry), "utf8");
  return text.replace(/^ {4}EACH\(/m, "    EACH(toy) \\\n$&");
}

const cwd = scratch({
  ...Object.fromEntries(REGISTRIES.map((registry) => [registry, withToyLine(registry)])),
  "tiles.toy": "toy gfx942\ntile=128 tile=32 tile=8\n",
  "model.log": "[rank 0] toymul 96x64x64 2.5\nloading\nTOYMUL 96x64x64 3.5\ntoymul 7x8x8\n",
});
const TOY = [join(cwd, "tunedb")];
const QUESTION = ["--db=tiles.toy", "--arch=gfx942"];

// The changed registries come first, and so stand in for the built archives' own.
before(() => {
  cpSync(join(ROOT, "tests/toy"), cwd, { recursive: true });
  const sources = readdirSync(cwd, { recursive: true }).filter((file) => file.endsWith(".c"));
  const archives = ["native", "tools", "lookup"].map((name) => `tunedb_${name}`);
  succeed(
    ["gcc"],
    [
      ...["-std=c11", "-Wall", "-Wextra", "-Werror", "-o", "tunedb"],
      ...[".", join(ROOT, "core"), join(ROOT, "core/include")].map((folder) => `-I${folder}`),
      ...sources,
      join(ROOT, "core/cli/main.c"),
      ...archives.map((name) => join(ROOT, `build/lib/lib${name}.a`)),
      ...["yaml", "yajl", "z", "pthread"].map((name) => `-l${name}`),
    ],
    { cwd },
  );
});

const json = (...commandLine) => JSON.parse(run(TOY, [...commandLine, "--json"], { cwd }).stdout);

test("the toy's file is a source, and its line a problem", () => {
  const [answer] = picks(TOY, [...QUESTION, "toymul 96x64x64"], { cwd });
  assert.deepEqual(
    [answer.library, answer.problem, answer.pick, answer.trail.at(-1).text],
    ["toy", "gemm f16 m=96 n=64 k=64", "tile=32", "32 is the first tile that divides 96."],
  );
  assert.match(
    succeed(TOY, ["pick", ...QUESTION, "gemm f16 m=256 n=1 k=1"], { cwd }),
    /pick +tile=128/,
  );
});

test("its option is set by name, from the command line or its variable", () => {
  const pick = (options, env) =>
    picks(TOY, [...QUESTION, ...options, "toymul 256x1x1"], { cwd, env })[0].pick;
  assert.equal(pick(["--largest-tile=100"]), "tile=32");
  assert.equal(pick([], { TOY_LARGEST_TILE: "8" }), "tile=8");
  assert.equal(pick(["--largest-tile=100"], { TOY_LARGEST_TILE: "8" }), "tile=32");
  assert.match(succeed(TOY, ["pick", "--help"]), /--largest-tile N/);
  const refused = run(TOY, ["pick", ...QUESTION, "--largest-tile=big", "toymul 1x1x1"], { cwd });
  assert.match(refused.stderr, /takes a number, not 'big'/);
});

test("audit finds its lines, with their calls and time, and writes them back", () => {
  const { problems } = json("audit", ...QUESTION, "model.log", "--untuned-to=untuned");
  assert.deepEqual(
    problems.map(({ calls, time_us, time_source, grade }) => [
      calls,
      time_source === "measured" ? time_us : null,
      grade,
    ]),
    [
      [2, 6, "general"],
      [1, null, "none"],
    ],
  );
  assert.equal(readFileSync(join(cwd, "untuned"), "utf8"), "toymul 96x64x64\ntoymul 7x8x8\n");
});

test("import, tables, coverage, map, diff and check take it", () => {
  succeed(TOY, ["import", "tiles.toy", "-o", "toy.tdb"], { cwd });
  assert.equal(json("tables", "toy.tdb").tables[0].configs, 3);
  assert.match(succeed(TOY, ["coverage", "toy.tdb"], { cwd }), /gfx942/);
  const map = json("map", "--db=toy.tdb", "--arch=gfx942", "--side=64", "toymul 8x8x8");
  assert.ok(map.picks.some(({ pick }) => pick === "tile=8"));
  const other = join(scratch({ "new.toy": "toy gfx942 tile=32" }), "new.toy");
  assert.match(
    succeed(TOY, ["diff", "toy.tdb", other], { cwd }),
    /old .* tile=128\n.* new .* tile=32/,
  );
  assert.deepEqual(json("check", "tiles.toy").findings, []);
});

test("a build without it names the library that a file needs", () => {
  succeed(TOY, ["import", "tiles.toy", "-o", "toy.tdb"], { cwd });
  assert.match(run(NATIVE, ["tables", "toy.tdb"], { cwd }).stderr, /unknown library, 'toy'/);
});
