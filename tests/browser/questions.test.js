// A view asks the question that it shows, and its links ask the one that they name.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  add,
  chip,
  goTo,
  heading,
  launch,
  open,
  showsNativeAnswer,
  writePage,
} from "../support/browser.js";
import { below, PACKAGES } from "../support/keyed.js";
import { table } from "../support/logic.js";
import { LOGGED, SOURCES } from "../support/logs.js";
import { debugFile, modelledRows, randomShapes, TILES, tile } from "../support/measurements.js";
import { corpus, needsCorpus, report, scratch } from "../support/programs.js";
import { LARGE, SMALL, shard } from "../support/tables.js";
import { linear, trace } from "../support/traces.js";

const BENCH =
  "hipblaslt-bench -m 512 -n 256 -k 128 --a_type f16_r --b_type f16_r --c_type f16_r --d_type f16_r";
const MANY_CONFIGS = Array.from({ length: 150 }, (_, split) => tile(32, 32, split + 1));
const folder = scratch({
  ...SOURCES,
  ...below("packages", PACKAGES),
  "old.inc": shard("gfx942_gemm_f16", [LARGE]),
  "new.inc": shard("gfx942_gemm_f16", [SMALL]),
  "mi210.yaml": table({ ArchitectureName: "gfx90a", CUCount: 104 }),
  "odd.yaml": table({
    kind: "Equality",
    rows: [1000, 1002, 1024].map((m, row) => [[m, 333, 1, 64], row]),
  }),
  "twice.yaml": table({
    kind: "Equality",
    rows: [
      [[1024, 1024, 1, 1024], 0],
      [[7, 9, 1, 11], 0],
      [[7, 9, 1, 11], 1],
    ],
  }),
  "shapes.csv": "m,n,k\n512,256,128\n",
  "types.log": ["f16 m=9 n=1", "bf16 m=9 n=1", "f16 m=10 n=1024"]
    .map((line) => `gemm ${line} k=8\n`)
    .join(""),
  "long.log": Array.from({ length: 400 }, (_, m) => `gemm f16 m=${m + 1} n=8 k=8\n`).join(""),
  "before.json": trace([linear(8, 64, 64, 30)]),
  "after.json": trace([linear(8, 64, 64, 10)]),
  "modelled.debug": debugFile(modelledRows(randomShapes(1, 8))),
  "failing.debug": debugFile(
    [1, 2, 3].flatMap((M) =>
      MANY_CONFIGS.map((PerfConfig, rank) => ({
        M,
        PerfConfig,
        TFlops: rank < 100 ? 200 - rank : "nan",
      })),
    ),
  ),
});
const at = (path) => join(folder, path);
const browser = await launch();
after(() => browser.close());

const openOn = (context, hash, ...sources) =>
  open(browser, context, `${writePage(...sources.map(at))}#${hash}`);
const control = (page, label) => page.getByLabel(label, { exact: true });
const paste = (page, line) => page.getByLabel("Problem, or any line").fill(line);
const command = (page, text) =>
  page.locator(".command > div > code", { hasText: text }).first().waitFor();
const askAll = (...sources) => [
  ...sources.flatMap((source) => ["--db", at(source)]),
  "--gpu=mi300x",
];

test("Pick asks for as many candidates as the command does", needsCorpus, async (context) => {
  const logic = corpus("hipblaslt/asm_full");
  const page = await open(browser, context, `${writePage(logic)}#view=pick&device=MI300X`);
  const line =
    "hipblaslt-bench -m 16 -n 128 -k 128 --a_type f16_r --b_type f8_r --c_type f16_r --d_type f16_r --compute_type f32_r";
  await paste(page, line);
  await heading(page, "solution 89");
  await control(page, "Candidates").fill("8");
  await heading(page, "solution 205");
  await command(page, "--top=8");
});

test("a pasted line goes to its own library, until the user insists on another", async (context) => {
  const page = await openOn(context, "view=coverage&library=rocmlir", "gfx942.inc", "blas");
  await page.getByRole("link", { name: "gfx942 gemm f16: imported" }).click();
  await control(page, "GPU").selectOption("MI300X");
  await paste(page, BENCH);
  await showsNativeAnswer(page, [...askAll("gfx942.inc", "blas"), BENCH]);
  await control(page, "Library").selectOption("rocmlir");
  await showsNativeAnswer(page, [...askAll("gfx942.inc", "blas"), "--library=rocmlir", BENCH]);
  await paste(page, LOGGED.rocblas);
  await command(page, "--gpu=MI300X './rocblas-bench");
  await page.getByText("Run it where you ran tunedb dashboard").waitFor();
});

test("a new type takes the old one's partners away, and the sliders keep each other's moves", async (context) => {
  const page = await openOn(context, "view=map&problem=gemm f16 m=9 n=9 k=64 type_b=fp8", "blas");
  await control(page, "type_b").waitFor();
  await control(page, "Type").selectOption("bf16");
  await command(page, "'gemm bf16 m=9 n=9 k=64'");
  await page.evaluate(async () => {
    for (const name of ["K", "Batch"]) {
      const slider = document.querySelector(`[type=range][aria-label=${name}]`);
      slider.value = "3";
      slider.dispatchEvent(new Event("input"));
      await Promise.resolve();
    }
  });
  await command(page, "k=8 g=8");
});

test("options show in every view that they change, and a policy that is lacking is dropped", async (context) => {
  const page = await openOn(
    context,
    "view=coverage&list-max=1&policy=rocblas&architecture=Hopper",
    "gfx942.inc",
  );
  await page.getByText("Options for rocMLIR: list-max").waitFor();
  await command(page, /--library=rocmlir --list-max=1$/);
  await page.locator(".matrix").waitFor();
  await add(page, at("types.log"));
  await command(page, /tunedb audit .*--list-max=1/);
});

test("a finding's link opens its own row, and a change's link both sides", async (context) => {
  const page = await openOn(context, "view=findings");
  await add(page, at("twice.yaml"));
  await page.getByRole("link", { name: "Pick this row" }).click();
  await page.getByText("gemm f16 m=7 n=9 k=11 on gfx942").waitFor();

  await goTo(page, "Diff");
  await add(page, at("old.inc"), at("new.inc"));
  await command(page, "tunedb diff old.inc new.inc");
  await page.getByRole("button", { name: "Swap" }).click();
  await command(page, "tunedb diff new.inc old.inc");
  await page.getByLabel("Answers that change").getByRole("link").first().click();
  await page.locator(".config").nth(1).waitFor();
  const [first, second] = await page.locator(".config").allTextContents();
  assert.match(first, /^v4:16,16,/);
  assert.equal(second, LARGE);
});

test("a result goes when its inputs change", async (context) => {
  const page = await openOn(context, "device=MI300X&base=on", "gfx942.inc");
  await add(page, at("types.log"));
  await heading(page, "time is tuned");
  await control(page, "CUs").fill("many");
  await page.getByRole("alert").getByText("CUs takes a whole number").waitFor();
  assert.equal(await page.getByText("time is tuned").count(), 0);

  await add(page, at("modelled.debug"));
  await page.getByRole("button", { name: "Generate" }).click();
  const download = page.getByRole("button", { name: "Download tuned.tdb" });
  await download.waitFor();
  await chip(page, "gfx942.inc").click();
  await download.waitFor({ state: "detached" });
  await chip(page, "modelled.debug").click();
  await heading(page, "Drop the worker's results here");
});

test("an export says what it drops", async (context) => {
  const page = await openOn(context, "view=measurements&format=rocmlir-shards&into=dropping");
  const configs = TILES.map(([m, n]) => tile(m, n, 2));
  await add(
    page,
    join(
      scratch({ "dropping/Gfx942GemmF16.inc": shard("gfx942_gemm_f16", [...new Set(configs)]) }),
      "dropping",
    ),
    at("modelled.debug"),
  );
  await page.getByRole("button", { name: "Generate" }).click();
  await page.getByRole("button", { name: "Export" }).click();
  await page.locator(".warnings").getByText(`the update drops ${configs[0]}`).waitFor();
});

test("the map snaps to each tuned size, and opens what its readout names", async (context) => {
  const page = await openOn(
    context,
    "view=map&device=MI300X&from=900&to=1K&problem=gemm f16 m=910 n=910 k=64",
    "odd.yaml",
  );
  await page.locator('[data-side="256"]').waitFor();
  assert.ok((await page.locator(".plane svg text").count()) >= 8, "a narrow range has ticks");
  await control(page, "From").fill("256");
  await control(page, "To").fill("4K");
  await page.locator('[aria-busy=false] [aria-label*="from 256 to 4096"]').waitFor();
  const canvas = page.locator('[data-side="256"] canvas');
  const { width } = await canvas.boundingBox();
  const place = (size) => (Math.log2(size / 256) / 4) * width;
  const position = { x: place(1024) + 2.6, y: width - place(333) - 1.4 };
  await canvas.hover({ position });
  await page.locator(".readout", { hasText: /^m=1,024 n=333.*exact/ }).waitFor();
  await canvas.click({ position });
  await showsNativeAnswer(page, [...askAll("odd.yaml"), "gemm f16 m=1024 n=333 k=64"]);
});

test("a config's colour is the same after a reload", async (context) => {
  const page = await openOn(context, "view=map&problem=gemm f16 m=9 n=9 k=64", "old.inc");
  const colour = () =>
    page.locator("[aria-busy=false] .map-legend .swatch").first().getAttribute("style");
  await colour();
  await add(page, at("new.inc"));
  await command(page, "new.inc");
  const before = await colour();
  await page.reload();
  assert.equal(await colour(), before);
});

test("Measurements finds a problem, names its winner, and draws every failure", async (context) => {
  const page = await openOn(context, "view=measurements");
  await add(page, at("failing.debug"));
  await heading(page, "150 invalid");
  assert.equal(
    await control(page, "Failures").locator("table").getAttribute("aria-rowcount"),
    "151",
  );
  const red = await page
    .locator(".heat-map canvas")
    .evaluate((canvas) => [
      ...canvas.getContext("2d").getImageData(canvas.width - 9, 9, 1, 1).data,
    ]);
  assert.deepEqual(red, [229, 72, 77, 255]);
  await control(page, "Find problems").fill("m=2");
  await heading(page, "1 problem down");
  await control(page, "Winners").getByText(MANY_CONFIGS[0]).waitFor();
});

test("filters match whole words, sizes sort as numbers, and products find their rows", async (context) => {
  const page = await openOn(context, "device=MI300X", "blas", "mi210.yaml");
  await add(page, at("types.log"));
  const problems = () => control(page, "Problems").getByRole("link").allTextContents();
  await control(page, "Find problems").fill("f16");
  await control(page, "Problems").getByRole("button", { name: "Problem" }).click();
  assert.deepEqual(await problems(), ["gemm f16 m=9 n=1 k=8", "gemm f16 m=10 n=1024 k=8"]);
  await control(page, "Find problems").fill("n=1");
  assert.deepEqual(await problems(), ["gemm bf16 m=9 n=1 k=8", "gemm f16 m=9 n=1 k=8"]);

  await goTo(page, "Coverage");
  await control(page, "Devices").fill("gfx120, MI210");
  const devices = await page.locator(".device code").allTextContents();
  assert.deepEqual(devices, ["gfx90a, 104 CUs", "gfx1200", "gfx1201"]);
});

test("a sheet gets its type and transposes from the controls, which the message names", async (context) => {
  const page = await openOn(context, "device=MI300X&audited-library=hipblaslt", "blas", "packages");
  await add(page, at("shapes.csv"));
  await page.getByRole("alert").locator("q", { hasText: "Type" }).waitFor();
  await page.getByText("For sheets of shapes").click();
  await control(page, "Type").selectOption("f16");
  await control(page, "Transposes").selectOption("NN");
  await heading(page, "100.0% of the estimated time is tuned");
  await control(page, "Transposes").selectOption("TN");
  await heading(page, /^0.0% of the estimated time is tuned/);
  await page.getByText("tunedb tune shapes.csv --data-type f16 --trans TN -o tuned/").waitFor();
});

test("a cell of an engine opens one of its tuned shapes", async (context) => {
  const page = await openOn(context, "view=coverage", "packages");
  await control(page, "Family").selectOption("CDNA");
  for (const { library } of report("coverage", at("packages")).libraries) {
    await goTo(page, "Coverage");
    await control(page, "Library").selectOption(library);
    await command(page, new RegExp(`--library=${library}$`));
    await page.locator(".matrix .listed_only").first().click();
    await page.locator("[aria-busy=false] .verdict.good").waitFor();
  }
});

test("two traces are compared", async (context) => {
  const page = await openOn(context, "view=compare");
  await add(page, at("before.json"), at("after.json"));
  await heading(page, "3.00 times as fast");
  await page.getByRole("button", { name: "Swap" }).click();
  await heading(page, "0.33 times as fast");
});

test("Back returns to the place, and on a narrow screen the answer comes first", async (context) => {
  const page = await openOn(context, "device=MI300X", "gfx942.inc");
  await page.setViewportSize({ width: 400, height: 700 });
  await add(page, at("long.log"));
  await page.locator('[data-side="256"]').waitFor();
  const frame = control(page, "Problems");
  await frame.evaluate((element) => element.scrollTo(0, 6400));
  await frame.locator('[aria-rowindex="205"] a').click();
  await page.locator(".verdict").waitFor();
  const top = async (selector) => (await page.locator(selector).boundingBox()).y;
  assert.ok((await top(".verdict")) < (await top("textarea")));
  await page.goBack();
  await frame.locator('[aria-rowindex="205"]').waitFor();
  await page.waitForFunction(() => scrollY > 0);
});
