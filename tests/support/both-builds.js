// The binding, with each answer checked against the native program's.
import assert from "node:assert/strict";
import { load, toArguments } from "tunedb";
import { NATIVE, run, scratch } from "./programs.js";

const tunedb = await load();

function writeOut(sources) {
  const files = sources.flatMap(
    (source) =>
      source.files?.map(({ name, contents }) => [`${source.name}/${name}`, contents]) ?? [
        [source.name, source.contents],
      ],
  );
  return scratch(Object.fromEntries(files));
}

function agreed(result, cwd, ...commandLine) {
  const { stdout, stderr } = run(NATIVE, commandLine, { cwd });
  assert.deepEqual(JSON.parse(stdout || JSON.stringify(stderr)), result);
  return result;
}

export const bothBuilds = {
  check: (sources) =>
    agreed(
      tunedb.check(sources),
      writeOut(sources),
      "check",
      "--json",
      ...sources.map(({ name }) => name),
    ),
  open(sources) {
    const database = tunedb.open(sources);
    const cwd = writeOut(sources);
    const common = (options) => [
      "--json",
      ...sources.map(({ name }) => `--db=${name}`),
      ...toArguments(options),
    ];
    return {
      warnings: database.warnings,
      bytes: () => database.bytes(),
      tables: () => agreed(database.tables(), cwd, "tables", ...common({})),
      coverage: (options = {}) =>
        agreed(database.coverage(options), cwd, "coverage", ...common(options)),
      pick: (problem, options) =>
        agreed(database.pick(problem, options), cwd, "pick", ...common(options), "--", problem),
    };
  },
};
