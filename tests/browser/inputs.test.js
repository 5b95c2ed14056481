// Every file gets its own outcome, wherever it is dropped, and tables survive a reload.
import assert from "node:assert/strict";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  add,
  chip,
  drop,
  goTo,
  heading,
  launch,
  open,
  showsNativeAnswer,
  writePage,
} from "../support/browser.js";
import { below, grid, half, library, solution } from "../support/installed.js";
import { table } from "../support/logic.js";
import { debugFile, modelledRows, randomShapes } from "../support/measurements.js";
import { scratch } from "../support/programs.js";
import { LARGE, SMALL, shard } from "../support/tables.js";
import { LLAMA } from "../support/traces.js";

const RDNA = shard("gfx1103_gemm_f16", [SMALL]);
const RESULTS = debugFile(modelledRows(randomShapes(1, 6)));
const ARCHS = ["gfx908", "gfx90a", "gfx950", "gfx1100", "gfx1201"];
const folder = scratch({
  "one.inc": shard("gfx942_gemm_f16", [LARGE, SMALL]),
  "checkout/mlir/rdna.inc": RDNA,
  "checkout/README.md": "",
  "broken.inc": shard("gfx950_gemm_f16", [LARGE]).replace("kSetCover, 1", "kSetCover, 2"),
  "server.log": "gemm f16 m=1 n=2 k=3\n",
  "node2/server.log": "gemm f16 m=4 n=5 k=6\ngemm f16 m=7 n=8 k=9\n",
  "node2/notes.txt": "Run again on Monday.\n",
  "growing.log": "gemm f16 m=1 n=2 k=3\n",
  "results.log": gzipSync(RESULTS),
  "cut.debug": RESULTS.slice(0, -40),
  "cut.gz": gzipSync(RESULTS).subarray(0, 99),
  "empty.log": "",
  "config.json": JSON.stringify(LLAMA),
  "faulty/a.yaml": table().replace("ProblemType:", "Problem:"),
  "faulty/b.yaml": table().slice(0, -30),
  "faulty/c.yaml": table({ kind: "Equality" }),
  ...below("old", library("gfx90a", half(), grid(1), solution(1))),
  ...below("new", library("gfx90a", half(), grid(2), solution(2))),
  ...Object.fromEntries(ARCHS.map((arch) => [`${arch}.inc`, shard(`${arch}_gemm_f16`, [SMALL])])),
});
const at = (path) => join(folder, path);
const browser = await launch();
after(() => browser.close());

const imported = (page, arch) => page.getByRole("link", { name: `${arch} gemm f16: imported` });
const refused = (page, words) => page.getByRole("alert").getByText(words).waitFor();
const openCoverage = (context, ...sources) =>
  open(browser, context, `${writePage(...sources)}#view=coverage`);
const linked = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1));

test("a mixed drop is sorted by content, and its bad files alone are left out", async (context) => {
  const page = await open(browser, context, writePage());
  const good = ["one.inc", "results.log", "server.log", "cut.debug", "config.json"];
  await drop(page, ...[...good, "broken.inc", "cut.gz", "empty.log"].map(at));
  await refused(page, "broken.inc:5: the entry counts 2 configs");
  await refused(page, "cut.gz was left out: the gzip data is damaged");
  await refused(page, "empty.log was left out: the file is empty");
  await chip(page, "one.inc").waitFor();
  assert.deepEqual(await page.locator(".chip-note").allTextContents(), [
    "1 table",
    "timings of 6 problems",
    "a log of 1 problem",
    "timings of 6 problems, 1 warning",
    "a model's config",
  ]);
  await heading(page, "time is tuned");
  await goTo(page, "Measurements");
  await page.getByRole("button", { name: "Generate" }).click();
  await page.getByRole("button", { name: "Download tuned.tdb" }).waitFor();
  await page.locator(".card .warnings[open]").getByText("is cut short").waitFor();
});

test("of many files of tables, the good ones make one source", async (context) => {
  const page = await openCoverage(context);
  await drop(page, at("broken.inc"), ...ARCHS.map((arch) => at(`${arch}.inc`)));
  await refused(page, "broken.inc was left out");
  await chip(page, "gfx908.inc and 4 more").waitFor();
  await imported(page, "gfx1201").waitFor();
});

test("logs of one name stay apart, and a folder of logs stands for its files", async (context) => {
  const page = await openCoverage(context, at("one.inc"));
  await drop(page, at("server.log"));
  await heading(page, "in 1 call of 1 problem");
  await drop(page, at("node2/server.log"));
  await heading(page, "in 3 calls of 3 problems");
  await chip(page, "server.log").click();
  await heading(page, "in 2 calls of 2 problems");
  await page.getByText("Put the path of the file in place of server.log (2)").waitFor();
  await drop(page, at("node2"));
  await chip(page, "node2/server.log").waitFor();
  await refused(page, "node2/notes.txt was left out");
});

test("a log that grows after it was dropped can still be audited", async (context) => {
  const page = await open(browser, context, writePage(at("one.inc")));
  await add(page, at("growing.log"));
  appendFileSync(at("growing.log"), "gemm f16 m=4 n=5 k=6\n");
  await page.getByLabel("GPU", { exact: true }).selectOption("MI210");
  await heading(page, "on gfx90a (MI210, 104 CUs), in 1 call");
});

test("faulty files of a folder are warned of, and are findings", async (context) => {
  const page = await open(browser, context, `${writePage()}#view=findings`);
  await add(page, at("faulty"));
  await page.getByText("1 table, 2 warnings").waitFor();
  await heading(page, "2 errors");
});

test("tables survive a reload until they are removed or forgotten", async (context) => {
  const page = await openCoverage(context);
  await page.getByRole("link", { name: "gfx942 gemm f16: unmeasured" }).waitFor();
  await page.getByLabel("Add folder").setInputFiles(at("checkout"));
  await imported(page, "gfx1103").waitFor();
  await add(page, at("one.inc"), at("server.log"));
  assert.equal(await chip(page, "Bundled database").count(), 0);
  await goTo(page, "Coverage");
  await page.reload();
  await imported(page, "gfx1103").waitFor();
  await page.getByText("This address was made with server.log, which is not loaded").waitFor();
  await page.getByRole("button", { name: "Go on without it" }).click();

  await chip(page, "checkout").click();
  await imported(page, "gfx1103").waitFor({ state: "detached" });
  await page.reload();
  await imported(page, "gfx942").waitFor();
  assert.deepEqual(await page.locator(".chip-name").allTextContents(), ["one.inc"]);
  await page.getByRole("button", { name: "Forget stored tables" }).click();
  await chip(page, "Bundled database").waitFor();
  await page.reload();
  await chip(page, "Bundled database").waitFor();
});

test("the address names the sources after Back, and remembers one that was removed", async (context) => {
  const page = await openCoverage(context, at("one.inc"), at("gfx90a.inc"));
  await goTo(page, "Pick");
  await add(page, at("checkout"));
  await chip(page, "one.inc").click();
  await page.getByRole("button", { name: "Put back one.inc" }).waitFor();
  await page.goBack();
  await imported(page, "gfx1103").waitFor();
  assert.deepEqual(
    [linked(page).get("sources"), linked(page).get("without")],
    ["checkout", "one.inc"],
  );
  await page.reload();
  await imported(page, "gfx90a").waitFor();
  assert.equal(await imported(page, "gfx942").count(), 0);
  await page.getByRole("button", { name: "Put back one.inc" }).click();
  await imported(page, "gfx942").waitFor();
});

test("of two installed folders the later answers, as on the command line", async (context) => {
  const page = await open(browser, context, `${writePage()}#view=pick&device=gfx90a`);
  await add(page, at("old"), at("new"));
  const line = "gemm f16 m=64 n=64 k=64";
  await page.getByLabel("Problem, or any line").fill(line);
  await showsNativeAnswer(page, ["--db", at("old"), "--db", at("new"), "--arch=gfx90a", line]);
});

async function serveTables(context) {
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    if (url !== "/slow.inc") {
      response
        .writeHead(url === "/rdna.inc" ? 200 : 404, { "access-control-allow-origin": "*" })
        .end(RDNA);
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  context.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return { requests, site: `http://127.0.0.1:${server.address().port}` };
}

async function addUrl(page, url) {
  await page.getByRole("button", { name: "Add URL" }).click();
  await page.getByLabel("Address of").fill(url);
  await page.keyboard.press("Enter");
}

test("a link's URL is fetched on request alone", async (context) => {
  const { requests, site } = await serveTables(context);
  const page = await open(
    browser,
    context,
    `${writePage()}#view=coverage&sources=${site}/rdna.inc`,
  );
  await page.locator(".matrix").waitFor();
  assert.deepEqual(requests, []);
  await page.getByRole("button", { name: "Fetch it" }).click();
  await imported(page, "gfx1103").waitFor();
  await addUrl(page, `${site}/absent.inc`);
  await refused(page, `${site}/absent.inc was left out: the server answered 404`);
  assert.match(page.complaints.pop(), /status of 404/);
});

test("a URL that hangs holds up no file, can be cancelled, and has a time limit", async (context) => {
  const { site } = await serveTables(context);
  const page = await openCoverage(context);
  await page.clock.install();
  await addUrl(page, `${site}/slow.inc`);
  await drop(page, at("one.inc"));
  await imported(page, "gfx942").waitFor();
  await page.clock.fastForward(31_000);
  await refused(page, `${site}/slow.inc was left out: the server sent nothing for 30 seconds`);
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await addUrl(page, `${site}/slow.inc`);
  await page.getByRole("button", { name: "Cancel" }).dispatchEvent("click");
  await page.getByText(`Reading ${site}/slow.inc was cancelled`).waitFor();
  assert.equal(await imported(page, "gfx942").count(), 1);
});

test("rocMLIR's table is requested on its click, and nothing is before", async (context) => {
  const page = await open(browser, context, "about:blank");
  const requests = [];
  await page.route(/^https?:/, (route) => {
    requests.push(route.request().url());
    return route.fulfill({ body: RDNA, headers: { "access-control-allow-origin": "*" } });
  });
  await page.goto(`${writePage()}#view=coverage`);
  await page.locator(".matrix").waitFor();
  assert.deepEqual(requests, []);
  await page.locator("main").getByRole("button", { name: "Fetch rocMLIR's current table" }).click();
  await imported(page, "gfx1103").waitFor();
  assert.match(requests.join(), /^https:[^,]*\/ROCm\/rocMLIR\/[^,]*QuickTuningPerfconfigs.inc$/);
});
