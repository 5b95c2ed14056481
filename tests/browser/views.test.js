// Each view does its job on real files, and says what the native command line says.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import {
  add,
  downloaded,
  drop,
  goTo,
  heading,
  launch,
  launchFirefox,
  open,
  serve,
  showsNativeAnswer,
  writePage,
} from "../support/browser.js";
import { corpus, NATIVE, needsCorpus, report, run, scratch, succeed } from "../support/programs.js";

const SHARDS = corpus("rocmlir/pr2361-shards");
const MONOLITH = corpus("rocmlir/monolith/QuickTuningPerfconfigs.excerpt.inc");
const LOGIC = corpus("hipblaslt/asm_full");
const SCAN = corpus("rocprim/sample-d-scan.hpp");
const CONFIGS = corpus("rocmlir/configs/tier1-gemm-configs");
const RESULTS = corpus("measurements/gfx906-f16-megatron.debug.gz");
const NAVI = "gemm f16 m=1024 n=1024 k=1024 out=f32";

const [chromium, firefox] = needsCorpus.skip ? [] : await Promise.all([launch(), launchFirefox()]);
after(() => Promise.all([chromium?.close(), firefox?.close()]));

const figure = (number) => number.toLocaleString("en-US");
const percent = (number) => `${number.toFixed(1)}%`;
const cellsOf = (row) => row.getByRole("cell").allTextContents();

async function coverage(openOn) {
  const page = await openOn(SHARDS, LOGIC, SCAN);
  await goTo(page, "Coverage");
  for (const expected of report("coverage", SHARDS, LOGIC, SCAN).libraries) {
    await page.getByLabel("Library", { exact: true }).selectOption(expected.library);
    await heading(page, `${figure(expected.holes)} holes in`);
  }
  await page.getByLabel("Library", { exact: true }).selectOption("rocmlir");
  await page.getByRole("link", { name: "gfx942 gemm f16: imported" }).hover();
  await page.getByText("gfx942_gemm_f16 is borrowed by gfx908, gfx90a, gfx942").waitFor();
  const [{ borrowed, devices }] = report("coverage", SHARDS).libraries;
  assert.equal(await page.locator(".matrix .borrowed").count(), borrowed);
  await page.getByLabel("Family").selectOption("CDNA");
  await page.getByRole("rowheader", { name: "RDNA" }).waitFor({ state: "detached" });
  assert.equal(
    await page.locator(".device").count(),
    devices.filter(({ family }) => family === "CDNA").length,
  );
}

async function pick(openOn) {
  const page = await openOn(SHARDS, LOGIC, SCAN);
  await goTo(page, "Pick");
  for (const [library, source, arch, line] of [
    [
      "hipblaslt",
      LOGIC,
      "gfx1100",
      "hipblaslt-bench -m 300 -n 50 -k 99 --a_type f16_r --b_type f16_r --c_type f32_r --d_type f32_r",
    ],
    ["rocprim", SCAN, "gfx942", "scan double"],
    ["rocmlir", SHARDS, "gfx942", "gemm f16 m=1 k=768 n=768"],
  ]) {
    await page.getByLabel("GPU", { exact: true }).selectOption(arch);
    await page.getByLabel("Problem, or any line").fill(line);
    await page.getByLabel("Library", { exact: true }).selectOption(library);
    await showsNativeAnswer(page, ["--db", source, "--arch", arch, line]);
  }
  const asked = ["--db", SHARDS, "gemm f16 m=1 k=768 n=768"];
  const { tiling } = report("pick", ...asked, "--arch=gfx942", "--explain");
  await heading(page, `${percent(tiling.padding_percent)} of the work is padding`);
  await page.getByLabel("Other GPU").selectOption("gfx1102");
  await showsNativeAnswer(page, [...asked, "--arch=gfx1102"]);
  await page.getByLabel("Other policy").selectOption("monolith");
  await showsNativeAnswer(page, [...asked, "--arch=gfx1102", "--policy=monolith"]);
  await showsNativeAnswer(page, [...asked, "--arch=gfx942"]);
}

async function map(openOn) {
  const page = await openOn(LOGIC);
  await page.evaluate((hash) => location.assign(hash), `#view=map&device=gfx1100&problem=${NAVI}`);
  await page.getByRole("slider", { name: "K" }).fill("8");
  const asked = ["--db", LOGIC, "--arch=gfx1100"];
  const expected = report("map", ...asked, NAVI.replace("k=1024", "k=256"));
  for (const { cell_count, title } of expected.picks) {
    await page
      .getByLabel("Configs by area")
      .getByText(`${percent((100 * cell_count) / 256 ** 2)}${title}`)
      .waitFor();
  }
  await page.getByLabel("Hide points").check();
  const canvas = page.locator('[aria-busy=false] [data-side="256"] canvas');
  const { width } = await canvas.boundingBox();
  await canvas.click({ position: { x: (150.5 * width) / 256, y: (100.5 * width) / 256 } });
  const [m, n] = [expected.sizes[150], expected.sizes[155]];
  await showsNativeAnswer(page, [...asked, `gemm f16 m=${m} n=${n} k=256 out=f32`]);
  const region = expected.regions[expected.cells[155 * 256 + 150]];
  assert.equal(await page.locator(".config").textContent(), expected.picks[region.pick].pick);
}

async function workload(openOn) {
  const page = await openOn(SHARDS);
  const lines = ["f16 m=1 n=768 k=768", "f16 m=99 n=77 k=55", "bf16 m=4096 n=64 k=64"];
  const log = join(scratch({ log: lines.map((line) => `gemm ${line}\n`).join("") }), "log");
  await add(page, CONFIGS, log);
  await page.getByLabel("GPU", { exact: true }).selectOption("MI300X");
  const untuned = join(scratch(), "untuned.txt");
  const expected = report(
    "audit",
    "--db",
    SHARDS,
    "--gpu=mi300x",
    CONFIGS,
    log,
    "--by=time",
    "--untuned-to",
    untuned,
  );
  await heading(
    page,
    `in ${figure(expected.calls)} calls of ${figure(expected.problems.length)} problems`,
  );
  for (const grade of ["general", "borrowed"]) {
    const { time_percent, flops_percent, calls_percent, problems } = expected.shares[grade];
    const row = page.locator(".figures").getByRole("row", { name: new RegExp(`^${grade}`) });
    assert.deepEqual(await cellsOf(row), [
      percent(time_percent),
      percent(flops_percent),
      percent(calls_percent),
      figure(problems),
    ]);
  }
  assert.deepEqual(await downloaded(page, "Download untuned.txt"), readFileSync(untuned));
  await page.getByText("tunedb-worker --problems").waitFor();
  await page.locator(".plane canvas").waitFor();

  const table = page.getByLabel("Problems", { exact: true });
  const lightest = [...expected.problems].sort((left, right) => left.time_us - right.time_us)[0];
  await table.getByRole("button", { name: "Time" }).click();
  await table.locator('[aria-rowindex="2"]').getByText(lightest.problem, { exact: true }).waitFor();
  await table.evaluate((frame) => frame.scrollTo(0, frame.scrollHeight));
  await table.locator(`[aria-rowindex="${expected.problems.length + 1}"]`).waitFor();
}

async function measurements(openOn) {
  const page = await openOn(SHARDS);
  await goTo(page, "Measurements");
  await drop(page, RESULTS);
  const [sheet] = report("timings", RESULTS).sheets;
  await heading(page, `${figure(sheet.problems.length)} problems down`);
  await page.locator(".heat-map canvas").focus();
  await page
    .locator(".readout")
    .getByText(sheet.problems[sheet.problems.length >> 1].problem)
    .waitFor();
  await page.getByRole("slider", { name: "Cap" }).fill("3");
  await page.getByText("Lost at 3").waitFor();
  for (const [method, { regret }] of Object.entries(
    report("eval", RESULTS).tables[0].folds.problem.methods,
  )) {
    assert.equal(
      (await cellsOf(page.getByRole("row", { name: method })))[0],
      `${regret[2].toFixed(2)}%`,
    );
  }
  const cwd = scratch();
  succeed(NATIVE, ["gen", RESULTS, "-o", "tuned.tdb"], { cwd });
  succeed(NATIVE, ["export", "--db=tuned.tdb", "--format=c-header", "-o", "tuned.h"], { cwd });
  await page.getByRole("button", { name: "Generate" }).click();
  assert.ok(
    (await downloaded(page, "Download tuned.tdb")).equals(readFileSync(join(cwd, "tuned.tdb"))),
  );
  await page.getByLabel("Export as").selectOption("c-header");
  await page.getByRole("button", { name: "Export" }).click();
  assert.ok(
    (await downloaded(page, "Download tuned.h")).equals(readFileSync(join(cwd, "tuned.h"))),
  );
}

async function diff(openOn) {
  const page = await openOn(SHARDS);
  await goTo(page, "Diff");
  await drop(page, MONOLITH);
  const expected = report("diff", SHARDS, MONOLITH);
  await heading(
    page,
    `${figure(expected.changed)} of ${figure(expected.compared)} answers changed`,
  );
  const counts = [expected.picks_changed, expected.coverage_lost, expected.coverage_gained];
  assert.deepEqual(
    (await page.locator(".stats dd").allTextContents()).slice(0, 3),
    counts.map(figure),
  );
  assert.equal(
    String(await downloaded(page, "Download as Markdown")),
    run(NATIVE, ["diff", "--markdown", SHARDS, MONOLITH]).stdout,
  );
  await page.getByLabel("Answers that change").getByRole("link").first().click();
  const [{ problem, arch }] = expected.changes;
  await page.getByText(new RegExp(`${problem} on ${arch}, from .*${basename(MONOLITH)}`)).waitFor();
}

async function findings(openOn) {
  const page = await openOn();
  await goTo(page, "Findings");
  await add(page, LOGIC);
  const expected = report("check", LOGIC);
  await heading(page, `${expected.totals.error} errors, ${expected.totals.warning} warnings`);
  assert.equal(await page.locator(".findings li").count(), expected.findings.length);
  const { example, table } = expected.findings.find(({ code }) => code === "missing-batch-1");
  const card = page.locator(".findings").filter({ hasText: "missing-batch-1" });
  await card.getByRole("link", { name: "Pick" }).first().click();
  await page.getByText(`${example.problem} on ${example.arch}`).waitFor();
  await page.goBack();
  await card.getByRole("link", { name: "Coverage" }).first().click();
  await page.locator(".detail").getByText(table).waitFor();
}

const served = (context, sources) => serve(context, NATIVE, [...sources, "--no-open"]);
const WAYS = {
  served: [chromium, served],
  "from file://": [chromium, (_context, sources) => writePage(...sources)],
  "in Firefox": [firefox, served],
};

for (const [way, [browser, start]] of Object.entries(WAYS)) {
  // Training takes long, so it runs once. The random walks take that view through Firefox.
  const slow = way === "served" ? [measurements] : [];
  for (const job of [coverage, pick, map, workload, ...slow, diff, findings]) {
    test(`${job.name}, ${way}`, needsCorpus, (context) =>
      job(async (...sources) => open(browser, context, await start(context, sources))),
    );
  }
}
