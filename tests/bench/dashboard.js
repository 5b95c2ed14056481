import { statSync } from "node:fs";
import { join } from "node:path";
import { drop, heading, launch, writePage } from "../support/browser.js";
import { corpus, needsCorpus, ROOT, scratch } from "../support/programs.js";
import { DEBIAN_LIBRARIES, needsDebian } from "../support/wheel.js";
import { writeTree } from "./logic.js";
import { figure, target } from "./report.js";

const FRAME_MS = 16.7;
const ROWS = 100_000;
const TREE_FILES = 1000;
const NAVI = "device=gfx1100&problem=gemm f16 m=1024 n=1024 k=1024 out=f32";

const quantile = (values, share) =>
  [...values].sort((left, right) => left - right)[Math.floor(share * (values.length - 1))];

async function openingMs(browser, url) {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    window.answered = new Promise((resolve) => {
      const look = () =>
        document.querySelector(".matrix")
          ? setTimeout(() => resolve(performance.now()))
          : requestAnimationFrame(look);
      look();
    });
  });
  await page.goto(`${url}#view=coverage`);
  const milliseconds = await page.evaluate(() => window.answered);
  await page.close();
  return milliseconds;
}

/** From each key's event until the new answer is laid out. Its details follow a frame later. */
async function keystrokesMs(page, url) {
  await page.goto(url);
  await page.getByLabel("m", { exact: true }).click();
  await page.evaluate(() => {
    let pressed;
    window.delays = [];
    addEventListener("keydown", ({ timeStamp }) => {
      pressed = timeStamp;
    });
    new MutationObserver(() => {
      document.body.getBoundingClientRect();
      window.delays.push(performance.now() - pressed);
    }).observe(document.querySelector(".verdict > p"), { characterData: true, subtree: true });
  });
  await page.keyboard.press("End");
  // The browser goes on compiling the core for a while after the page has opened.
  await page.waitForTimeout(3000);
  for (let stroke = 0; stroke < 100; stroke++) {
    await page.keyboard.press(stroke % 2 ? String(stroke % 10) : "Backspace");
    await page.waitForTimeout(100);
  }
  return page.evaluate(() => window.delays);
}

/** From asking the worker until the canvas holds the pixels, for several values of K. */
async function mapsMs(page, url) {
  await page.goto(url);
  await page.locator('[data-side="256"]').waitFor();
  const times = [];
  for (let power = 3; power < 10; power++) {
    await page.evaluate(() => {
      window.drawn = new Promise((resolve) => {
        new PerformanceObserver((marks, observer) => {
          if (marks.getEntriesByName("map drawn").some(({ detail }) => detail === 256)) {
            observer.disconnect();
            document.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1);
            resolve(performance.now() - performance.getEntriesByName("map asked").at(-1).startTime);
          }
        }).observe({ type: "mark" });
      });
    });
    await page.getByRole("slider", { name: "K" }).fill(String(power));
    times.push(await page.evaluate(() => window.drawn));
    await page.waitForTimeout(300);
  }
  return times;
}

/** The lengths of frames, each of which scrolls to rows that were not in sight. */
function scrollFramesMs(page) {
  return page.getByLabel("Problems", { exact: true }).evaluate(async (table) => {
    table.scrollIntoView();
    const times = [];
    for (let frame = 0; frame <= 300; frame++) {
      table.scrollTop = (table.scrollHeight * frame) / 300;
      times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, frame) => time - times[frame]);
  });
}

async function workload(page, url) {
  const lines = Array.from(
    { length: ROWS },
    (_, row) =>
      `gemm f16 m=${16 + (row % 1000) * 8} n=${1 + Math.floor(row / 1000) * 16} k=512 out=f32\n`,
  );
  await page.goto(url);
  const start = performance.now();
  await drop(page, join(scratch({ log: lines.join("") }), "log"));
  await heading(page, "of 100,000 problems");
  figure(
    "a log of 100,000 problems, until it is shown",
    `${((performance.now() - start) / 1000).toFixed(2)} s`,
  );
  await page.locator('[data-side="256"]').waitFor();
  const frames = await scrollFramesMs(page);
  target("scrolling them, 95th percentile of frames, ms", quantile(frames, 0.95), {
    atMost: FRAME_MS + 0.2,
  });
  figure("the longest frame", `${Math.max(...frames).toFixed(1)} ms`);
}

const secondsSince = (start) => (performance.now() - start) / 1000;

async function installedFolder(page) {
  if (needsDebian.skip) {
    return console.log(`an installed folder: skipped, as ${needsDebian.skip}`);
  }
  await page.goto(`${writePage()}#view=pick&device=MI210`);
  const start = performance.now();
  await drop(page, join(DEBIAN_LIBRARIES, "hipblaslt/library"));
  await page.locator("[aria-busy=false] .command", { hasText: "--db=library" }).waitFor();
  target("Debian's installed hipBLASLt, until the first pick, s", secondsSince(start), {
    atMost: 3,
  });
  await page.locator(".chip-note", { hasText: /^\d+ tables/ }).waitFor();
  figure("until all of it is read and stored", `${secondsSince(start).toFixed(1)} s`);
}

/** Also how far the time that the page shows as left is from the truth. */
async function sourceTree(page) {
  const tree = join(scratch(), "tree");
  const bytes = writeTree(tree, TREE_FILES);
  await page.goto(`${writePage()}#view=pick`);
  await page.evaluate(() => {
    window.forecasts = [];
    new MutationObserver(() => {
      const left = document.querySelector(".working output")?.textContent.match(/about (\d+) s/);
      window.forecasts.push(...(left ? [performance.now() / 1000 + Number(left[1])] : []));
    }).observe(document.body, { characterData: true, subtree: true });
  });
  const start = performance.now();
  await drop(page, tree);
  await page.getByLabel("Remove tree").waitFor({ timeout: 600_000 });
  figure(
    `a tree of ${(bytes / 1e6).toFixed(0)} MB of logic files`,
    `${secondsSince(start).toFixed(1)} s`,
  );
  const errors = await page.evaluate(() =>
    window.forecasts.map((end) => Math.abs(end - performance.now() / 1000)),
  );
  figure("the error of the time left, median", `${quantile(errors, 0.5).toFixed(1)} s`);
}

export async function dashboard() {
  if (needsCorpus.skip) {
    return console.log(`dashboard: skipped, as ${needsCorpus.skip}`);
  }
  const browser = await launch();
  console.log(`The dashboard, in Chromium ${browser.version()} with no GPU`);
  target("MB without data", statSync(join(ROOT, "build/share/tunedb/dashboard.html")).size / 1e6, {
    atMost: 1.5,
  });
  const bundled = writePage();
  const openings = [];
  for (let round = 0; round < 5; round++) {
    openings.push(await openingMs(browser, bundled));
  }
  target("until the bundled coverage shows, median ms", quantile(openings, 0.5), { atMost: 1000 });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const navi = writePage(corpus("hipblaslt/asm_full/navi31"));
  const picks = { bundled, rocMLIR: writePage(corpus("rocmlir/pr2361-shards")), hipBLASLt: navi };
  for (const [name, url] of Object.entries(picks)) {
    const delays = await keystrokesMs(page, `${url}#view=pick&${url === navi ? NAVI : ""}`);
    target(`a keystroke, ${name}, median ms`, quantile(delays, 0.5), { atMost: FRAME_MS });
    target("its 95th percentile, ms", quantile(delays, 0.95), { atMost: FRAME_MS });
  }
  const maps = await mapsMs(page, `${navi}#view=map&${NAVI}`);
  target("a 256 by 256 map of 4,224 rows, median ms", quantile(maps, 0.5), { atMost: 150 });
  await workload(page, `${navi}#view=workload&${NAVI}`);
  await installedFolder(await browser.newPage());
  await sourceTree(await browser.newPage());
  await browser.close();
}
