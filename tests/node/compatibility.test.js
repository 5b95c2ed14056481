// What a release has promised: its API stays, and its files open whole.
import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brokenAmong, publicFacts, SONAME } from "../support/api.js";
import { BUILDS, picks, ROOT, scratch, succeed } from "../support/programs.js";

const STORED = join(ROOT, "tests/stored");
const read = (name) => readFileSync(join(STORED, name), "utf8");
const expected = JSON.parse(read("expected.json"));

test("the public API has lost nothing, and all of it is recorded", () => {
  const facts = publicFacts();
  assert.deepEqual(
    facts.filter((fact) => fact.includes(ROOT)),
    [],
    "these would differ in another folder. Give each type a name",
  );
  const recorded = read("api.txt")
    .split("\n")
    .filter((fact) => fact && (!fact.startsWith("lib") || fact.startsWith(`${SONAME} `)));
  assert.deepEqual(
    brokenAmong(
      recorded.filter((fact) => !facts.includes(fact)),
      facts,
    ),
    [],
    "programs may rely on these",
  );
  const added = facts.filter((fact) => !recorded.includes(fact));
  if (process.env.UPDATE_API) {
    appendFileSync(join(STORED, "api.txt"), added.map((fact) => `${fact}\n`).join(""));
  } else {
    assert.deepEqual(added, [], "record these with UPDATE_API=1");
  }
});

for (const [name, build] of BUILDS) {
  const json = (...commandLine) =>
    JSON.parse(succeed(build, [...commandLine, "--json"], { cwd: STORED }));

  test(`${name}: a .tdb of format 1 has its tables, and gives its answers`, () => {
    assert.deepEqual(
      json("tables", "format-1.tdb").tables.map((table) => `${table.name} ${table.configs}`),
      expected.tables,
    );
    for (const [question, answer] of Object.entries(expected.answers)) {
      const [{ table, match, pick }] = picks(build, ["--db=format-1.tdb", ...question.split(" ")], {
        cwd: STORED,
      });
      assert.equal(`${match} ${table} ${pick}`, answer, question);
    }
  });

  test(`${name}: format 1's measurements and predictors answer as they did, for each operation`, () => {
    const lines = read("format-1-operations.txt").trimEnd().split("\n");
    const input = lines.map((line) => line.split("\t")[0]).join("\n");
    const question = ["--db=format-1-operations.tdb", "--arch=gfx942", "--explain", "--problems=-"];
    const answers = picks(build, question, { cwd: STORED, input }).map(
      ({ problem, match, candidates }) =>
        `${problem}\t${match} ${candidates.map((each) => `${each.index}:${each.expected ?? each.tflops}`).join(" ")}`,
    );
    assert.deepEqual(answers, lines);
  });

  test(`${name}: a .tdb of format 2 answers as it did, from each kind of table`, () => {
    for (const line of read("format-2.txt").trimEnd().split("\n")) {
      const [question, answer] = line.split("\t");
      const commandLine = ["--db=format-2.tdb", ...question.split(" ")];
      const [{ match, table, pick, candidates }] = picks(build, commandLine, { cwd: STORED });
      const ranked = candidates.map(
        ({ index, expected }) => index + (expected ? `:${expected}` : ""),
      );
      assert.equal(`${match} ${table} ${pick} ${ranked}`, answer);
    }
  });

  test(`${name}: a results file of the first release has its rows`, () => {
    const { sheets } = json("timings", "results-1.debug");
    const rows = sheets.flatMap(({ problems }) =>
      problems.map(({ problem, winner, cells }) => `${problem} ${winner} ${cells}`),
    );
    assert.deepEqual(rows, expected.results);
    assert.equal(
      json("gen", "results-1.debug", "-o", join(scratch(), "a.tdb")).tables.length,
      sheets.length,
    );
  });
}

test("a C program of the first release compiles, and answers from a file of that release", () => {
  const bytes = readFileSync(join(STORED, "format-1-operations.tdb")).join(",");
  const cwd = scratch({
    "program.c": read("program-1.c.txt"),
    "tuned.h": `static const unsigned char tuned_tdb[] = {${bytes}};\n`,
  });
  const library = join(ROOT, "build/lib/libtunedb_lookup.a");
  const options = ["-Wall", "-Wextra", "-Werror", `-I${join(ROOT, "core/include")}`];
  succeed(["gcc"], [...options, "program.c", library], { cwd });
  assert.equal(
    succeed([join(cwd, "a.out")], ["gfx942", "64", "64", "64"]),
    "predicted: tile_m=64,tile_n=64\n",
  );
});

test("the worker resumes from that file", () => {
  const cwd = scratch({ "r.debug": read("results-1.debug") });
  succeed(
    [join(ROOT, "build/bin/tunedb-worker")],
    [...expected.worker, "--configs", join(STORED, "configs-1.txt"), "-o", "r.debug"],
    { cwd },
  );
  assert.equal(readFileSync(join(cwd, "r.debug"), "utf8"), read("results-1.debug"));
});
