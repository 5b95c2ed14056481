// The npm package, as a project of someone else's gets it.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, preview } from "vite";
import { launch, open } from "../support/browser.js";
import {
  CERTIFICATES,
  commitCopy,
  NATIVE,
  picks,
  ROOT,
  scratch,
  succeed,
} from "../support/programs.js";
import { LARGE, shard } from "../support/tables.js";
import { AUDITED, auditInstalled, needsDebian } from "../support/wheel.js";

const QUESTION = ["--gpu=h200", "gemm f16 m=77 n=4096 k=4096"];
const [BUNDLED] = picks(NATIVE, QUESTION);

const APP = `import { Tunedb } from "tunedb";
import tables from "tunedb/bundled.tdb?url";
import wasm from "tunedb/tunedb.wasm?url";
const read = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());
Promise.all([read(wasm).then(Tunedb.instantiate), read(tables)]).then(([tunedb, contents]) => {
  const database = tunedb.open([{ name: "bundled.tdb", contents }]);
  document.body.append(database.pick("${QUESTION[1]}", { gpu: "h200" }).pick);
});`;

function install(specification, ...options) {
  const cwd = scratch({
    "package.json": '{"type": "module"}',
    "one.inc": shard("gfx942_gemm_f16", [LARGE]),
    "index.html":
      '<link rel="icon" href="data:,"><body><script type="module" src="app.js"></script>',
    "app.js": APP,
  });
  succeed(["npm"], ["install", "--no-audit", "--prefer-offline", ...options, specification], {
    cwd,
    env: { ...CERTIFICATES, TUNEDB_COMPILER_CACHE: join(ROOT, "build/ccache") },
  });
  copyFileSync(join(ROOT, "examples/node/borrowers.js"), join(cwd, "borrowers.js"));
  return cwd;
}

function assertWorks(cwd) {
  const tunedb = [join(cwd, "node_modules/.bin/tunedb")];
  assert.deepEqual(picks(tunedb, QUESTION, { cwd }), [BUNDLED]);
  assert.match(succeed(tunedb, ["dashboard", "-o", "-"], { cwd }), /id="embedded-database">iVRE/);
  assert.match(
    succeed([process.execPath], ["borrowers.js", "one.inc"], { cwd }),
    /^MI210 borrows gfx942_gemm_f16, and gets v4:/m,
  );
}

test("the tarball needs no compiler, has types, and works in Node and through a bundler", async (context) => {
  const folder = scratch();
  const [{ filename }] = JSON.parse(
    succeed(["npm"], ["pack", "--json", "--ignore-scripts", "--pack-destination", folder], {
      cwd: ROOT,
    }),
  );
  const cwd = install(join(folder, filename), "--offline", "--ignore-scripts");
  assertWorks(cwd);
  await context.test("it audits a log on installed tables", needsDebian, () => {
    assert.deepEqual(auditInstalled([join(cwd, "node_modules/.bin/tunedb")]), AUDITED);
  });

  symlinkSync(join(ROOT, "node_modules/@types"), join(cwd, "node_modules/@types"));
  const strictly =
    "--noEmit --strict --allowJs --module nodenext --target es2022 --types node".split(" ");
  succeed([join(ROOT, "node_modules/.bin/tsc")], [...strictly, "borrowers.js"], { cwd });

  const settings = { root: cwd, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } };
  await build(settings);
  const [server, browser] = await Promise.all([preview(settings), launch()]);
  const page = await open(browser, context, server.resolvedUrls.local[0]);
  context.after(() => Promise.all([browser.close(), server.close()]));
  await page.getByText(BUNDLED.pick).waitFor();
});

test("a git URL builds the same package", () => {
  const project = install(`git+file://${commitCopy()}`);
  assertWorks(project);
  const bundled = (root) => readFileSync(join(root, "build/share/tunedb/bundled.tdb"));
  assert.ok(bundled(join(project, "node_modules/tunedb")).equals(bundled(ROOT)));
});
