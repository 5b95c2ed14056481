import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { launch, serve } from "../support/browser.js";
import { debugFile, modelledRows, randomShapes } from "../support/measurements.js";
import {
  BUILDS,
  corpus,
  generate,
  NATIVE,
  needsCorpus,
  picks,
  scratch,
  succeed,
} from "../support/programs.js";
import { LARGE, SMALL, shard } from "../support/tables.js";

const HOSTILE = '</script><img src=x onerror="window.broken=1">';
const folder = scratch({
  "tables/one.inc": shard("gfx942_gemm_f16", [LARGE, "v4:16,16,8,16,16,16,8,1,1,2,0,0,0,1", SMALL]),
  "checkout/mlir/rdna.inc": shard("gfx1103_gemm_f16", [SMALL]),
  "checkout/README.md": "",
  "hostile.inc": shard(`gfx90a${HOSTILE}_gemm_f16`, [HOSTILE, LARGE]),
  "broken.inc": shard("gfx950_gemm_f16", [LARGE]).replace("kSetCover, 1", "kSetCover, 2"),
});
const TABLES = join(folder, "tables");
const browser = await launch();
after(() => browser.close());

async function open(context, url) {
  const page = await browser.newPage();
  const complaints = [];
  page.setDefaultTimeout(20_000);
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  context.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await page.goto(url);
  return page;
}

function writePage(...sources) {
  const path = join(scratch(), "page.html");
  succeed(NATIVE, ["dashboard", ...sources, "-o", path]);
  return pathToFileURL(path).href;
}

/** Drops real files and folders, as a file manager would. */
async function drop(page, ...paths) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths.map((path) => join(folder, path)), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  }
}

async function showsNativeAnswer(page, commandLine) {
  const [answer] = picks(NATIVE, commandLine);
  await page.getByText(`${answer.problem} on ${answer.arch}`).waitFor();
  await page.getByRole("heading", { name: answer.summary }).waitFor();
  assert.equal(await page.locator(".config").textContent(), answer.pick);
  assert.deepEqual(
    await page.locator(".config-fields dt").allTextContents(),
    Object.keys(answer.fields),
  );
  assert.deepEqual(
    await page.locator(".trail li").allTextContents(),
    answer.trail.map(({ text }) => text),
  );
  assert.equal(await page.locator(".candidates tbody tr").count(), answer.candidates.length);
}

const WAYS = [
  ...BUILDS.map(([name, build]) => [
    `served by the ${name} build`,
    (context) => serve(context, build, [TABLES, "--no-open"]),
  ]),
  ["from file://", () => writePage(TABLES)],
];

for (const [way, start] of WAYS) {
  test(`from a coverage cell to a pick, ${way}`, async (context) => {
    const page = await open(context, await start(context));
    const cell = page.getByRole("link", { name: "gfx90a gemm f16: borrowed from gfx942_gemm_f16" });
    await cell.hover();
    await page.getByText("There is no list gfx90a_gemm_f16").waitFor();
    await cell.click();
    const asked = ["--db", TABLES, "--arch", "gfx90a"];
    await showsNativeAnswer(page, [...asked, "gemm f16 m=1024 n=1024 k=1024"]);

    await page.getByLabel("m", { exact: true }).fill("");
    await page.getByRole("alert").getByText("no value for m").waitFor();
    await page.keyboard.type("17");
    await page.getByLabel("transB").check();
    await showsNativeAnswer(page, [...asked, "gemm f16 m=17 n=1024 k=1024 transB"]);
    await page.getByText("rejected: forceUnroll is not set").waitFor();

    await page.reload();
    await showsNativeAnswer(page, [...asked, "gemm f16 m=17 n=1024 k=1024 transB"]);
    await page.goBack();
    await cell.waitFor();
  });
}

test("a pasted line fills the form, and options apply", async (context) => {
  const page = await open(context, `${writePage(TABLES)}#view=pick`);
  await page.getByLabel("Problem, typed or pasted").fill("-t f16 -transA true -g 1 -m 5 -n 6 -k 7");
  await page.getByLabel("This line stands for 2 problems").selectOption({ index: 1 });
  const asked = ["--db", TABLES, "--gpu", "mi300x", "gemm f16 m=5 n=6 k=7 transA transB"];
  await showsNativeAnswer(page, asked);
  assert.equal(await page.getByLabel("k", { exact: true }).inputValue(), "7");
  await page.getByText("Options for rocMLIR").click();
  await page.getByLabel("list-max").fill("1");
  await showsNativeAnswer(page, [...asked, "--list-max=1"]);
  await page.getByLabel("Policy").selectOption("monolith");
  await showsNativeAnswer(page, [...asked, "--policy=monolith"]);
});

test("files and folders are dropped, chosen and removed", async (context) => {
  const page = await open(context, writePage());
  const own = (arch) => page.getByRole("link", { name: `${arch} gemm f16: own` });
  await page.getByRole("link", { name: "gfx942 gemm f16: own, unmeasured" }).waitFor();
  await page.getByText("These tables are for tunedb's own kernels").waitFor();
  await drop(page, "checkout");
  await own("gfx1103").waitFor();
  assert.equal(await page.getByLabel("Remove Bundled database").count(), 0);
  await page.getByLabel("Remove checkout").click();
  await page.getByText("Drop tuning tables here").waitFor();
  await drop(page, "checkout");
  await own("gfx1103").waitFor();
  await drop(page, "tables/one.inc");
  await own("gfx942").waitFor();

  await drop(page, "broken.inc");
  await page.getByRole("alert").getByText("broken.inc:5: the entry counts 2 configs").waitFor();
  assert.equal(await own("gfx942").count(), 1);

  await page.getByLabel("Remove one.inc").click();
  await own("gfx942").waitFor({ state: "detached" });
  await page.getByLabel("Add folder").setInputFiles(TABLES);
  await own("gfx942").waitFor();
  await page.getByLabel("Add files").setInputFiles(join(folder, "hostile.inc"));
  await page.getByLabel("Remove hostile.inc").waitFor();
});

test("a generated table is shown as a suggestion", async (context) => {
  const { path } = generate({ "a.debug": debugFile(modelledRows(randomShapes(1, 20))) });
  const page = await open(context, `${writePage(path)}#view=pick`);
  await showsNativeAnswer(page, ["--db", path, "--gpu", "mi300x", "gemm f16 m=1024 n=1024 k=1024"]);
  await page.getByText("tunedb's suggestion").waitFor();
  assert.equal(await page.getByText("of the best expected").count(), 5);
});

test("names from files stay text", async (context) => {
  const page = await open(context, `${writePage(join(folder, "hostile.inc"))}#view=pick`);
  await page.locator(".candidates").getByText(HOSTILE).waitFor();
  assert.deepEqual(
    [await page.locator("img").count(), await page.evaluate(() => window.broken)],
    [0, undefined],
  );
});

test("the main job on real tables", needsCorpus, async (context) => {
  const shards = corpus("rocmlir/pr2361-shards");
  const page = await open(context, `${writePage(shards)}#view=pick`);
  await page.getByLabel("GPU or arch").fill("gfx942");
  await page.getByLabel("Problem, typed or pasted").fill("gemm f16 m=1 k=768 n=768");
  await showsNativeAnswer(page, ["--db", shards, "--arch", "gfx942", "gemm f16 m=1 k=768 n=768"]);
  await page.getByRole("heading", { name: "entry 4 of gfx942_gemm_f16" }).waitFor();
});

for (const [name, build] of BUILDS) {
  test(`the ${name} server opens a browser, and serves its page alone`, async (context) => {
    const opener = join(
      scratch({ browser: '#!/bin/sh\necho "$1" >"$0.partial" && mv "$0.partial" "$0.url"\n' }),
      "browser",
    );
    chmodSync(opener, 0o755);
    const url = await serve(context, build, [TABLES], { BROWSER: opener });
    const statusOf = (path, headers) =>
      new Promise((resolve) =>
        get(url + path, { headers }, (response) => resolve(response.resume().statusCode)),
      );
    assert.deepEqual(
      [
        await statusOf(""),
        await statusOf("one.inc"),
        await statusOf("", { host: "other.invalid" }),
      ],
      [200, 404, 403],
    );
    for (let attempt = 0; attempt < 400 && !existsSync(`${opener}.url`); attempt++) {
      await sleep(50);
    }
    assert.equal(readFileSync(`${opener}.url`, "utf8"), `${url}\n`);
  });
}
