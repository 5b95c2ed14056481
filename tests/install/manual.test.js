// The commands of the README and of the guides run, and print what is shown there.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { logicOfInstalled, table } from "../support/logic.js";
import { gpu, machine, topology } from "../support/machine.js";
import { corpus, NATIVE, needsCorpus, picks, ROOT, scratch, succeed } from "../support/programs.js";
import { makeBuild } from "../support/rocmlir-build.js";
import { LARGE, SMALL } from "../support/tables.js";
import { DEBIAN, MODEL, needsDebian } from "../support/wheel.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** Each command with what it is shown to print. Other tests run `./run` and pip. */
function commandsOf(page, kinds) {
  const blocks = [...read(page).matchAll(new RegExp(`^\`\`\`(${kinds})\n(.*?)^\`\`\``, "gms"))];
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
  return commands.filter(([line]) => !/^(\.\/run|pip) /.test(line));
}

function follow(page, cwd, env = {}, kinds = "sh|console") {
  const commands = commandsOf(page, kinds);
  const script = commands.map(([line]) => `${line}\nprintf '\\0'\n`).join("");
  const PATH = `${cwd}/bin:${join(ROOT, "build/bin")}:${process.env.PATH}`;
  const outputs = succeed(["bash"], ["-ec", script], { cwd, env: { ...env, PATH } }).split("\0");
  assert.ok(commands.length > 0);
  for (const [position, [line, shown]] of commands.entries()) {
    const parts = shown
      .trim()
      .split(/\s*\.\.\.\s*/)
      .map((part) => part.replace(/[^\w\s]/g, "\\$&"));
    assert.match(outputs[position].trim(), new RegExp(`^${parts.join(".*")}$`, "s"), line);
  }
}

function linkAll(folder, targets) {
  for (const [name, target] of Object.entries(targets)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    symlinkSync(target, join(folder, name));
  }
  return folder;
}

const CHECKOUT = Object.fromEntries(
  ["build", "core", "db", "examples"].map((name) => [name, join(ROOT, name)]),
);

/** The stand-in takes the place of the GPU where one is needed. */
const TUNEDB = `#!/bin/sh
[ "$1" != tune ] || set -- "$@" --stand-in --gpu=7900xt --allow-emulated
exec '${NATIVE}' "$@"`;

/** A user's folder and variables, on a machine with an RX 7900 XT and Debian's libraries. */
function makeMachine(files = {}) {
  const cwd = scratch({ ...files, "bin/python": MODEL, "bin/tunedb": TUNEDB });
  succeed(["chmod"], ["+x", "bin/python", "bin/tunedb"], { cwd });
  const { env } = machine(topology(gpu(110000, 84)));
  linkAll(env.TUNEDB_SYSROOT, { usr: join(DEBIAN, "usr"), [cwd]: cwd });
  return [cwd, env];
}

/** A built checkout of rocMLIR, which also stands for the public repository. Gives git's variables. */
function addRocmlir(cwd) {
  const tables = {
    "mlir/include/mlir/Dialect/Rock/Tuning/QuickTuningPerfconfigs.inc": read(
      "tests/fuzz/seeds/rocmlir/exported.inc",
    ),
  };
  renameSync(makeBuild({ results: { [LARGE]: 2e6, [SMALL]: 1e6 } }, tables), join(cwd, "rocMLIR"));
  symlinkSync("rocMLIR/script.json", join(cwd, "script.json"));
  const script =
    "git init -q && git add mlir && git -c user.name=test -c user.email=test@localhost commit -qm tables";
  succeed(["sh"], ["-c", script], { cwd: join(cwd, "rocMLIR") });
  return {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.file://${cwd}/rocMLIR.insteadOf`,
    GIT_CONFIG_VALUE_0: "https://github.com/ROCm/rocMLIR.git",
    GIT_ALLOW_PROTOCOL: "file",
  };
}

for (const page of ["README.md", "docs/guide-model.md", "docs/hipblaslt.md"]) {
  test(page, needsDebian, () => follow(page, ...makeMachine()));
}

test("docs/guide-tables.md", needsDebian, () => {
  const question = [
    "--gpu=7900xt",
    "--top=500",
    "--all-untuned",
    "gemm bf16 m=64 n=64 k=512 transA",
  ];
  const [{ candidates }] = picks(NATIVE, [`--db=${DEBIAN}`, ...question]);
  const [cwd, env] = makeMachine({
    "hipblaslt/a.yaml": logicOfInstalled("gfx1100", candidates),
    "old/a.yaml": table({ solutions: [{ PrefetchGlobalRead: 1 }] }),
    "new/a.yaml": table({ solutions: [{ PrefetchGlobalRead: 2 }] }),
  });
  follow("docs/guide-tables.md", linkAll(cwd, CHECKOUT), { ...env, ...addRocmlir(cwd) });
});

test("docs/guide-kernel.md", () => {
  const cwd = linkAll(scratch(), CHECKOUT);
  follow("docs/guide-kernel.md", cwd, { XDG_CACHE_HOME: cwd });
});

test("the worked answer on each library's page", needsCorpus, () => {
  const cwd = linkAll(scratch(), {
    rocMLIR: corpus("rocmlir/pr2361-shards"),
    rocprim: corpus("rocprim/sample-b-scan.hpp"),
    aiter: corpus("aiter/configs"),
    miopen: corpus("miopen"),
  });
  for (const name of ["rocmlir", "rocprim", "serving", "miopen"]) {
    follow(`docs/${name}.md`, cwd, {}, "console");
  }
});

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
