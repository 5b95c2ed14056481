// What `cmake --install` and CPack give, away from the checkout and from where it was installed.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { picks, ROOT, run, scratch, succeed } from "../support/programs.js";
import { AUDITED, auditInstalled, needsDebian } from "../support/wheel.js";

const BUILD = join(ROOT, "build");
const home = scratch();
const prefix = join(home, "moved");
succeed(["cmake"], ["--install", BUILD, "--prefix", join(home, "first")]);
renameSync(join(home, "first"), prefix);

const files = readdirSync(prefix, { recursive: true });
const installed = (name) =>
  join(
    prefix,
    files.find((file) => `/${file}`.endsWith(`/${name}`)),
  );
const libraries = dirname(installed("libtunedb_lookup.a"));
const examples = join(prefix, "share/doc/tunedb/examples");
const TUNEDB = [join(prefix, "bin/tunedb")];
const env = {
  PATH: `${prefix}/bin:${process.env.PATH}`,
  PKG_CONFIG_PATH: `${libraries}/pkgconfig`,
  LD_LIBRARY_PATH: libraries,
};
const shell = (script, cwd = scratch()) => succeed(["bash"], ["-ec", script], { cwd, env });
const COMMANDS = [...succeed(TUNEDB, ["--help"]).matchAll(/^ {2}([a-z]+) {2}/gm)].map(
  ([, name]) => name,
);

const [BUNDLED] = picks(TUNEDB, ["--arch=sm_90", "gemm f16 m=77 n=4096 k=4096"]);
const CHOICE = `${BUNDLED.match}: ${BUNDLED.pick}\n`;

test("the programs find the bundled database, the dashboard and the kernels", () => {
  assert.equal(BUNDLED.table, "sm_90_gemm_f16");
  assert.match(shell("tunedb dashboard -o -"), /id="embedded-database">iVRE/);
  assert.match(
    shell(
      "tunedb-worker --backend cpu --cache c --top 1 'scan i32 n=300' -o r.debug >&2; cat r.debug",
    ),
    /\tok\t/,
  );
});

test("no text file names the checkout or the first prefix", () => {
  assert.equal(run(["grep"], ["-rIlF", "-e", ROOT, "-e", home, prefix]).stdout, "");
});

test("the example that embeds a .tdb builds with find_package", () => {
  const script = `cmake -S ${examples}/embed -B . >&2; cmake --build . >&2; ./choose_config sm_90 77 4096 4096`;
  assert.equal(shell(script), CHOICE);
});

test("the example kernel is tuned, and its table picks", () => {
  const script = `tunedb-worker --backend cpu --cache c --kernel ${examples}/kernel/simple_gemm.kernel --space quick 'gemm f16 m=5 n=9 k=7' -o r.debug >&2
    tunedb gen r.debug --allow-emulated -o t.tdb >&2
    tunedb pick --db t.tdb --arch gfx942 --json 'gemm f16 m=5 n=9 k=7'`;
  assert.match(JSON.parse(shell(script)).pick, /^rows=\d+,threads=\d+$/);
});

const PARSER = `#include <tunedb/tools.h>
int main(int count, char **arguments) {
    tdb_problem problem;
    return count > 1 ? tdb_run(0, 0, 0, 0, 0) : (int)tdb_problem_parse("scan int", &problem, 0);
}\n`;

test("pkg-config links either library, shared or static, and C++ takes the headers", () => {
  const cwd = scratch({ "parser.c": PARSER });
  shell("tunedb export --format c-header -o tuned.h", cwd);
  for (const [link, query] of [
    ["", ""],
    ["-static", "--static"],
  ]) {
    const flags = (name) => `${link} -I. $(pkg-config ${query} --cflags --libs ${name})`;
    const script = `gcc ${examples}/embed/choose_config.c ${flags("tunedb-lookup")}; ./a.out sm_90 77 4096 4096
      g++ -x c++ parser.c ${flags("tunedb")}; ./a.out`;
    assert.equal(shell(script, cwd), CHOICE);
  }
});

test("each of the CMake package's targets links", () => {
  const targets = ["tools", "tools_shared"].map(
    (name) => `add_executable(${name} parser.c)\ntarget_link_libraries(${name} tunedb::${name})\n`,
  );
  const cwd = scratch({
    "parser.c": PARSER,
    "lookup.c":
      "#include <tunedb/lookup.h>\nint main(void) { return *tdb_match_name(TDB_MATCH_EXACT) != 'e'; }\n",
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.18)\nproject(user C)\nfind_package(tunedb REQUIRED)\n${targets.join("")}
      add_executable(lookup lookup.c)\ntarget_link_libraries(lookup tunedb::lookup_shared)\n`,
  });
  assert.equal(
    shell("(cmake -B b && cmake --build b) >&2; b/tools; b/tools_shared; b/lookup; echo ran", cwd),
    "ran\n",
  );
});

test("the shared libraries export their headers' functions, and nothing else", () => {
  const declared = (name) =>
    [
      ...readFileSync(installed(`tunedb/${name}.h`), "utf8").matchAll(
        /^(?!typedef)\w[\w *]*\b(tdb_\w+)\(/gm,
      ),
    ].map(([, symbol]) => symbol);
  const exported = (name) =>
    succeed(
      ["nm"],
      ["-D", "--defined-only", "--format=just-symbols", installed(`libtunedb_${name}.so`)],
    )
      .trim()
      .split("\n")
      .sort();
  // TDB_DECLARE_LIBRARY declares these.
  const rules = exported("lookup").filter((symbol) => symbol.startsWith("tdb_library_"));
  assert.ok(rules.includes("tdb_library_custom"));
  const lookup = [...declared("lookup"), ...rules];
  assert.deepEqual(exported("lookup"), lookup.sort());
  assert.deepEqual(exported("tools"), [...lookup, ...declared("tools")].sort());
});

test("every command has a man page, with its options and its example", () => {
  for (const name of [
    "tunedb",
    "tunedb-worker",
    ...COMMANDS.map((command) => `tunedb-${command}`),
  ]) {
    const { stdout, stderr } = run(
      ["groff"],
      ["-man", "-ww", "-Tascii", "-rLL=200n", "-P-cbou", installed(`${name}.1`)],
    );
    assert.equal(stderr, "", name);
    const help = shell(`${name === "tunedb-worker" ? name : name.replace("-", " ")} --help`);
    const [, example] = help.match(/\nExample:\n {2}(tunedb.*)\n/);
    assert.deepEqual(
      [example, ...help.match(/--[a-z-]+/g)].filter((text) => !stdout.includes(text)),
      [],
      name,
    );
  }
});

test("bash, zsh and fish complete commands and options", () => {
  const inBash = (words) =>
    shell(`. ${installed("completions/tunedb")}; set +e; COMP_WORDS=(${words.join(" ")}); COMP_CWORD=${words.length - 1}
    _tunedb ${words[0]} ${words.at(-1)} ${words.at(-2)}; echo "\${COMPREPLY[@]}"`);
  const inZsh = (words) =>
    succeed(
      ["zsh"],
      [
        "-fc",
        `_describe() { print -l -- \${(P)2} }; words=(${words.join(" ")}); CURRENT=${words.length}
    PREFIX=${words.at(-1)}; service=${words[0]}; complete() { . ${installed("site-functions/_tunedb")} }; complete`,
      ],
      { env },
    );
  const inFish = (words) =>
    succeed(
      ["fish"],
      ["--no-config", "-c", `source ${installed("tunedb.fish")}; complete -C '${words.join(" ")}'`],
      { env: { ...env, HOME: home } },
    );
  for (const complete of [inBash, inZsh, inFish]) {
    assert.match(complete(["tunedb", "cov"]), /^coverage\b/m);
    assert.match(complete(["tunedb", "audit", "--unt"]), /^--untuned-to\b/m);
    assert.match(complete(["tunedb-worker", "--bud"]), /^--budget\b/m);
  }
  assert.equal(inBash(["tunedb", "pick", "--arch", "gfx94"]), "gfx942\n");
  assert.equal(inBash(["tunedb", "logic", "sc"]), "scan scope\n");
});

test("CPack makes a .deb and a tarball, and each works", async (context) => {
  const cwd = scratch();
  shell(
    `cpack --config ${BUILD}/CPackConfig.cmake -B . && dpkg-deb -x tunedb_*.deb deb && mkdir tar && tar -xf tunedb-*.tar.gz -C tar --strip-components=1`,
    cwd,
  );
  assert.match(shell("dpkg-deb -f tunedb_*.deb Depends", cwd), /libc6.*libyaml.*zlib1g/);
  for (const root of ["deb/usr", "tar"].map((folder) => join(cwd, folder))) {
    assert.deepEqual(picks([join(root, "bin/tunedb")], ["--arch=sm_90", BUNDLED.problem]), [
      BUNDLED,
    ]);
    assert.deepEqual(
      files.filter((file) => !existsSync(join(root, file))),
      [],
    );
  }
  await context.test("the .deb audits a log on installed tables", needsDebian, () => {
    assert.deepEqual(auditInstalled([join(cwd, "deb/usr/bin/tunedb")]), AUDITED);
  });
});
