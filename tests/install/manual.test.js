// The commands of the README and of the walk-through run, and print what is shown there.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { NATIVE, ROOT, scratch, succeed } from "../support/programs.js";
import { makeBuild } from "../support/rocmlir-build.js";
import { LARGE, SMALL } from "../support/tables.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** Each command with what it is shown to print. `./run` is what runs this test. */
function commandsOf(page) {
  const blocks = [...read(page).matchAll(/^```(sh|console)\n(.*?)^```/gms)];
  const commands = blocks.flatMap(([, kind, text]) =>
    kind === "sh"
      ? text
          .trim()
          .split("\n")
          .map((line) => [line, "..."])
      : text
          .split(/^\$ /m)
          .slice(1)
          .map((part) => part.split(/\n(.*)/s)),
  );
  return commands.filter(([line]) => !line.startsWith("./run"));
}

/** A checkout of ours, beside one of rocMLIR that also stands for the public repository. */
function makeFolder() {
  const cwd = scratch();
  const tables = {
    "mlir/include/mlir/Dialect/Rock/Tuning/QuickTuningPerfconfigs.inc": read(
      "tests/fuzz/seeds/rocmlir/exported.inc",
    ),
  };
  renameSync(makeBuild({ results: { [LARGE]: 2e6, [SMALL]: 1e6 } }, tables), join(cwd, "rocMLIR"));
  symlinkSync("rocMLIR/script.json", join(cwd, "script.json"));
  succeed(
    ["sh"],
    [
      "-c",
      "git init -q && git add mlir && git -c user.name=test -c user.email=test@localhost commit -qm tables",
    ],
    { cwd: join(cwd, "rocMLIR") },
  );
  for (const name of ["build", "db", "examples"]) {
    symlinkSync(join(ROOT, name), join(cwd, name));
  }
  return cwd;
}

for (const page of ["README.md", "docs/walkthrough.md"]) {
  test(page, () => {
    const cwd = makeFolder();
    const env = {
      PATH: `${join(ROOT, "build/bin")}:${process.env.PATH}`,
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: `url.file://${cwd}/rocMLIR.insteadOf`,
      GIT_CONFIG_VALUE_0: "https://github.com/ROCm/rocMLIR.git",
      GIT_ALLOW_PROTOCOL: "file",
    };
    const commands = commandsOf(page);
    const script = commands.map(([line]) => `${line}\nprintf '\\0'\n`).join("");
    const outputs = succeed(["bash"], ["-ec", script], { cwd, env }).split("\0");
    assert.ok(commands.length >= 3);
    for (const [position, [line, shown]] of commands.entries()) {
      const parts = shown
        .trim()
        .split("...")
        .map((part) => part.replace(/[^\w\s]/g, "\\$&"));
      assert.match(outputs[position].trim(), new RegExp(`^${parts.join(".*")}$`, "s"), line);
    }
  });
}

test("every link of the manual leads somewhere", () => {
  const anchorOf = (title) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) => anchorOf(title));
  const pages = [
    "README.md",
    ...readdirSync(join(ROOT, "docs"))
      .filter((name) => name.endsWith(".md"))
      .map((name) => `docs/${name}`),
  ];
  for (const page of pages) {
    for (const [link, path, anchor] of read(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      assert.ok(
        existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor)),
        `${page}: ${link}`,
      );
    }
  }
});

test("the example of every command's help uses options that it has", () => {
  for (const [, name] of succeed(NATIVE, ["--help"]).matchAll(/^ {2}([a-z]+) {2}/gm)) {
    const [options, example] = succeed(NATIVE, [name, "--help"]).split("\nExample:\n");
    assert.ok(example.startsWith(`  tunedb ${name}`), name);
    assert.deepEqual(
      (example.match(/--[a-z-]+/g) ?? []).filter((option) => !options.includes(option)),
      [],
    );
  }
});
