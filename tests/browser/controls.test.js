// Forms, links, the keyboard and sources, on tables of our own.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  goTo,
  heading,
  launch,
  open,
  serve,
  showsNativeAnswer,
  writePage,
} from "../support/browser.js";
import { debugFile, modelledRows, randomShapes } from "../support/measurements.js";
import { BUILDS, generate, NATIVE, ROOT, scratch, succeed } from "../support/programs.js";
import { LARGE, SMALL, shard } from "../support/tables.js";

const RDNA = shard("gfx1103_gemm_f16", [SMALL]);
const folder = scratch({
  "tables/one.inc": shard("gfx942_gemm_f16", [LARGE, "v4:16,16,8,16,16,16,8,1,1,2,0,0,0,1", SMALL]),
  "checkout/mlir/rdna.inc": RDNA,
  "checkout/README.md": "",
});
const at = (path) => join(folder, path);
const TABLES = at("tables");
const browser = await launch();
after(() => browser.close());

const imported = (page, arch) => page.getByRole("link", { name: `${arch} gemm f16: imported` });

const WAYS = [
  ...BUILDS.map(([name, build]) => [
    `served by the ${name} build`,
    (context) => serve(context, build, [TABLES, "--no-open"]),
  ]),
  ["from file://", () => writePage(TABLES)],
];

for (const [way, start] of WAYS) {
  test(`from a coverage cell to a pick, ${way}`, async (context) => {
    const page = await open(browser, context, `${await start(context)}#view=coverage`);
    const cell = page.getByRole("link", { name: "gfx90a gemm f16: borrowed from gfx942" });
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

    await page.waitForURL(({ hash }) => hash.includes("transB"));
    await page.reload();
    await showsNativeAnswer(page, [...asked, "gemm f16 m=17 n=1024 k=1024 transB"]);
    await page.goBack();
    await cell.waitFor();
  });
}

test("a pasted line fills the form, and options apply", async (context) => {
  const page = await open(browser, context, `${writePage(TABLES)}#view=pick`);
  await page.getByLabel("Problem, or any line").fill("-t f16 -transA true -g 1 -m 5 -n 6 -k 7");
  await page.getByLabel("This line stands for 2 problems").selectOption({ index: 1 });
  const asked = ["--db", TABLES, "--gpu", "mi300x", "gemm f16 m=5 n=6 k=7 transA transB"];
  await showsNativeAnswer(page, asked);
  assert.equal(await page.getByLabel("k", { exact: true }).inputValue(), "7");
  await page.reload();
  await showsNativeAnswer(page, asked);
  await page.getByText("Options for rocMLIR").click();
  await page.getByLabel("list-max").fill("1");
  await showsNativeAnswer(page, [...asked, "--list-max=1"]);
  await page.getByLabel("Policy", { exact: true }).selectOption("monolith");
  await showsNativeAnswer(page, [...asked, "--policy=monolith"]);
});

test("typing goes on while the browser throttles the URL, which then catches up", async (context) => {
  const page = await open(browser, context, `${writePage(TABLES)}#view=pick`);
  await page.evaluate(() => {
    history.replaceState = () => {};
  });
  await page.getByLabel("m", { exact: true }).fill("17");
  await page.getByLabel("n", { exact: true }).fill("19");
  const asked = ["--db", TABLES, "--gpu", "mi300x", "gemm f16 m=17 n=19 k=1024"];
  await showsNativeAnswer(page, asked);
  await page.evaluate(() => delete history.replaceState);
  await page.waitForURL(({ hash }) => hash.includes("19"));
  await page.reload();
  await showsNativeAnswer(page, asked);
});

test("the copied command gives the answer that is shown", async (context) => {
  const url = await serve(context, NATIVE, [TABLES, "--no-open"]);
  const page = await open(browser, context, `${url}#view=pick&list-max=1`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await page.getByRole("button", { name: "Copy command" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const command = await page.evaluate(() => navigator.clipboard.readText());
  const env = { PATH: `${join(ROOT, "build/bin")}:${process.env.PATH}` };
  await heading(page, JSON.parse(succeed(["sh"], ["-c", `${command} --json`], { env })).summary);
});

test("the keyboard reaches a cell's pick, a map's pick and every view", async (context) => {
  const page = await open(browser, context, `${writePage(TABLES)}#view=coverage`);
  const asked = ["--db", TABLES, "--arch", "gfx90a"];
  await page.locator(".matrix").waitFor();
  await page.getByText("Options for rocMLIR").focus();
  for (const key of ["Tab", "ArrowDown", "ArrowRight", "Enter"]) {
    await page.keyboard.press(key);
  }
  await showsNativeAnswer(page, [...asked, "gemm f16 m=1024 n=1024 k=1024"]);
  await page.keyboard.press("5");
  await page.locator('[data-side="256"] canvas').focus();
  await page.keyboard.press("Shift+ArrowRight");
  await page.locator(".readout").getByText("m=368 n=248").waitFor();
  await page.keyboard.press("Enter");
  await showsNativeAnswer(page, [...asked, "gemm f16 m=368 n=248 k=1024"]);
  await page.keyboard.press("/");
  assert.equal(await page.locator("textarea:focus").count(), 1);
});

/** Leaves the view, rests the pointer where `target` was, and follows a link that brings it back. */
async function appearUnderPointer(page, target, link) {
  const { x, y, width, height } = await target.boundingBox();
  await goTo(page, "Findings");
  await target.waitFor({ state: "detached" });
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.evaluate((hash) => location.assign(hash), link);
  // Chromium looks at what is under the pointer only when something asks for a frame.
  await page.waitForFunction((element) => element.matches(":hover"), await target.elementHandle(), {
    polling: "raf",
  });
}

test("a linked table stays shown until the pointer moves, whatever appears under it", async (context) => {
  const page = await open(browser, context, `${writePage(TABLES, at("checkout"))}#view=coverage`, {
    viewport: { width: 1280, height: 2000 },
  });
  const cell = imported(page, "gfx1103");
  const shown = page.locator(".detail code");
  await appearUnderPointer(page, cell, "#view=coverage&table=gfx942_gemm_f16");
  assert.equal(await shown.textContent(), "gfx942_gemm_f16");

  await cell.hover({ position: { x: 3, y: 3 } });
  await shown.getByText("gfx1103_gemm_f16").waitFor();
  await page.evaluate(() => location.assign("#view=coverage&table=gfx942_gemm_f16&family="));
  await shown.getByText("gfx942_gemm_f16").waitFor();
});

test("a map singles out no config until the pointer moves over its legend", async (context) => {
  const page = await open(browser, context, `${writePage(TABLES)}#view=map`);
  const entry = page.getByLabel("Configs by area").getByRole("listitem").first();
  const canvas = page.locator('[data-side="256"] canvas');
  const picture = () => canvas.evaluate((element) => element.toDataURL());
  const whole = await picture();
  await appearUnderPointer(page, entry, "#view=map");
  assert.ok((await picture()) === whole, "the map is muted");

  await entry.hover({ position: { x: 3, y: 3 } });
  assert.ok((await picture()) !== whole, "the map is not muted");
});

test("the theme follows the system until it is switched, and then stays", async (context) => {
  const page = await open(browser, context, writePage(TABLES), { colorScheme: "dark" });
  const isDark = () =>
    page
      .locator(".top")
      .evaluate((top) => Number(getComputedStyle(top).backgroundColor.match(/\d+/)) < 128);
  assert.equal(await isDark(), true);
  await page.getByLabel("Switch between light and dark").click();
  await page.reload();
  assert.equal(await isDark(), false);
});

test("two sources of the command line are compared", async (context) => {
  const page = await open(browser, context, writePage(`${TABLES}/`, at("checkout")));
  assert.deepEqual(
    await page
      .getByLabel("Loaded files")
      .waitFor()
      .then(() => page.locator(".chip-name").allTextContents()),
    ["tables", "checkout"],
  );
  await goTo(page, "Diff");
  await page
    .getByLabel("Tables that change")
    .getByRole("row", { name: "added gfx1103_gemm_f16" })
    .waitFor();
});

test("a generated table is shown as a suggestion", async (context) => {
  const { path } = generate({ "a.debug": debugFile(modelledRows(randomShapes(1, 20))) });
  const page = await open(
    browser,
    context,
    `${writePage(path)}#view=pick&problem=gemm f16 m=99 n=99 k=99`,
  );
  await showsNativeAnswer(page, ["--db", path, "--gpu", "mi300x", "gemm f16 m=99 n=99 k=99"]);
  await page.getByText("tunedb's suggestion").waitFor();
  assert.equal(await page.getByText("of the best expected").count(), 5);
});
