// What must hold in every view: names stay text, axe finds nothing serious, and 400 px will do.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { drop, goTo, launch, open, writePage } from "../support/browser.js";
import { debugFile, modelledRows, randomShapes, tile } from "../support/measurements.js";
import { scratch } from "../support/programs.js";
import { LARGE, SMALL, shard } from "../support/tables.js";
import { linear, trace } from "../support/traces.js";

const HOSTILE = '</script><img src=x onerror="window.broken=1">';
const NAME = "<img src=x onerror=window.broken=1><script>";
const spell = (...sizes) => (sizes[0] === 16 ? `${HOSTILE}${sizes}` : tile(...sizes));
const folder = scratch({
  [`${NAME}.inc`]: shard(`gfx90a${HOSTILE}_gemm_f16`, [HOSTILE, LARGE]),
  [`${NAME}2.inc`]: shard("gfx942_gemm_f16", [HOSTILE, SMALL, SMALL]),
  [`${NAME}.log`]: `gemm f16 m=100 n=200 k=300\nhipblaslt-bench -m ${HOSTILE}\n`,
  [`${NAME}.json`]: trace([linear(8, 64, 64, 10, `Cijk_${HOSTILE}`)]),
  [`${NAME}2.json`]: trace([linear(8, 64, 64, 5)]),
  [`${NAME}.debug`]: debugFile(modelledRows(randomShapes(1, 12), {}, spell)),
});
const at = (ending) => join(folder, NAME + ending);
const browser = await launch();
after(() => browser.close());

/** Each view, what is dropped on it, and what shows that it is ready. */
const TOUR = [
  ["Coverage", "2.inc", `[aria-label="Remove ${NAME}2.inc"]`],
  ["Pick", null, ".candidates :text('onerror')"],
  ["Pick map", null, '[data-side="256"]'],
  ["Workload", ".log", '[data-side="256"]'],
  ["Compare", ".json 2.json", ".data-table [title*='onerror']"],
  ["Measurements", ".debug", ".figures"],
  ["Diff", null, ".data-table :text('onerror')"],
  ["Findings", null, ".findings :text('onerror')"],
];

async function assertSound(page, view) {
  await page.locator("progress, [aria-busy=true]").first().waitFor({ state: "detached" });
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${view}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
  const facts = await page.evaluate(() => ({
    images: document.images.length,
    isBroken: "broken" in window,
    overflows: document.documentElement.scrollWidth > innerWidth,
  }));
  assert.deepEqual(facts, { images: 0, isBroken: false, overflows: false }, view);
}

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 400],
]) {
  test(`every view of hostile files, ${colorScheme}, ${width} px wide`, async (context) => {
    const page = await open(browser, context, `${writePage(at(".inc"))}#device=MI300X`, {
      colorScheme,
      viewport: { width, height: 800 },
    });
    await page.getByLabel(`Remove ${NAME}.inc`).waitFor();
    await page.evaluate(axe.source);
    for (const [view, ending, sign] of TOUR) {
      await goTo(page, view);
      if (ending) {
        await assertSound(page, `${view}, before the drop`);
        await drop(page, ...ending.split(" ").map(at));
      }
      await page.locator(sign).first().waitFor();
      await assertSound(page, view);
    }
  });

  test(`the bundled database, ${colorScheme}, ${width} px wide`, async (context) => {
    const page = await open(browser, context, writePage(), {
      colorScheme,
      viewport: { width, height: 800 },
    });
    await page.locator(".front-door").waitFor();
    await page.evaluate(axe.source);
    await assertSound(page, "the first screen");
    await page.getByRole("button", { name: "Try an example model" }).click();
    await page.locator('[data-side="256"]').waitFor();
    await assertSound(page, "the example");
    await page.getByRole("button", { name: "Add URL" }).click();
    await assertSound(page, "the dialog");
  });
}
