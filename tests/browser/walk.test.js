// After each of many random actions, a view shows what its own command prints, or says that it does not.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { drop, launch, launchFirefox, open, writePage } from "../support/browser.js";
import { grid, half, library, solution } from "../support/installed.js";
import { below, CONV, MIOPEN, MOE, PACKAGES, SERVING_LOG } from "../support/keyed.js";
import { table } from "../support/logic.js";
import { LOGGED, SOURCES } from "../support/logs.js";
import { debugFile, modelledRows, randomShapes } from "../support/measurements.js";
import { scratch } from "../support/programs.js";
import { assertTrue, snapshot } from "../support/shown.js";
import { monolith, SMALL, seeded } from "../support/tables.js";
import { LLAMA, linear, trace } from "../support/traces.js";

const STEPS = Number(process.env.WALK_STEPS ?? 120);
const FIRST_SEED = Number(process.env.WALK_SEED ?? 1);

const folder = scratch({
  ...SOURCES,
  ...below("packages", PACKAGES),
  ...below("miopen", MIOPEN),
  ...below("rocm", library("gfx90a", half(), grid(1), solution(1))),
  "all.inc": monolith({ gfx942_gemm_f16: [SMALL], gfx1100_gemm_f16: [SMALL] }),
  "twice.yaml": table({
    rows: [
      [[7, 9, 1, 11], 0],
      [[7, 9, 1, 11], 1],
    ],
  }),
  "model.log": `${Object.values(LOGGED).join("\n")}\ngemm f16 m=512 n=256 k=128\n`,
  "serving.log": SERVING_LOG,
  "shapes.csv": "m,n,k\n512,256,128\n64,64,64\n",
  "config.json": JSON.stringify(LLAMA),
  "before.json": trace([linear(8, 64, 64, 30), linear(512, 256, 128, 7)]),
  "after.json": trace([linear(8, 64, 64, 10)]),
  "a.debug": debugFile(modelledRows(randomShapes(1, 6))),
  "b.debug": debugFile(modelledRows(randomShapes(2, 6), { Chip: "gfx90a", numCU: 104 })),
  "empty.log": "",
  "broken.yaml": table().slice(0, -30),
});
const TABLES = [
  "blas",
  "scoped.yaml",
  "gfx942.inc",
  "all.inc",
  "twice.yaml",
  "packages",
  "miopen",
  "rocm",
];
const OTHERS =
  "model.log serving.log shapes.csv config.json before.json after.json a.debug b.debug empty.log broken.yaml".split(
    " ",
  );
// A file can be added again while it is still being read.
for (const name of [...TABLES, ...OTHERS]) {
  for (const copy of [2, 3]) {
    symlinkSync(name, join(folder, `${name} (${copy})`));
  }
}
const LINES = [
  ...Object.values(LOGGED),
  MOE,
  CONV,
  "gemm f16 m=512 n=256 k=128",
  "-t f16 -g 1 -m 5 -n 6 -k 7",
  "gemm m=",
];
const TYPED = ["", "1", "2", "64", "4K", "f16", "x"];

/** Acts on one of the elements that match, which the share chooses. It runs in the page. */
function operate({ selector, share, other, text }) {
  const all = [...document.querySelectorAll(selector)].filter((each) => !each.closest("[inert]"));
  const element = all[Math.floor(share * all.length)];
  if (element?.matches("select")) {
    element.selectedIndex = Math.floor(other ** 2 * element.length);
    element.dispatchEvent(new Event("change"));
  } else if (element?.matches("textarea, input:not([type=checkbox])")) {
    element.value = text;
    element.dispatchEvent(new Event("input"));
  } else {
    element?.click();
  }
  return `${element?.ariaLabel ?? element?.labels?.[0]?.textContent ?? element?.textContent} ${element?.value ?? ""}`;
}

function actionsOn(page, { below: draw, choose }, chips) {
  const act = (selector, text) =>
    page.evaluate(operate, { selector, text, share: draw(1000) / 1000, other: draw(1000) / 1000 });
  async function add() {
    const name = choose([...TABLES, ...OTHERS].filter((each) => !chips.includes(each)));
    await drop(page, join(folder, name));
    return name;
  }
  const control = () => act("main select, main input:not([type=file])", choose(TYPED));
  const cancel = async (start) =>
    `${await start()}, then ${await act(".working > button:first-of-type")}`;
  const view = () => act("nav a");
  const link = () => act("main a");
  return Object.entries({
    add,
    "add another": add,
    view,
    "view another": view,
    link,
    control,
    "control another": control,
    select: () => act("main select"),
    paste: () => act("textarea", choose(LINES)),
    button: () => act("main section:not(.input-bar) .toolbar > button"),
    remove: () => (chips.length > 5 ? act(".input-bar li > button:last-child") : add()),
    cancel: () => cancel(choose([add, control, view])),
    back: () => page.evaluate(() => navigation.canGoBack && history.back()),
    reload: () => (draw(3) === 0 ? page.reload().then(() => "") : link()),
  });
}

/** The command must be of what the controls and the chips say. */
function assertAsksWhatIsShown({ chips, gpu, line, hasFewerTables }, { command }, isFirst) {
  const words = command.split(/[ =']/);
  for (const name of [...TABLES, ...OTHERS].filter((each) => words.includes(each))) {
    assert.ok(chips.includes(name), `${command} names a file that is not loaded`);
  }
  if (/^tunedb (pick|map|audit|coverage|check)/.test(command) && !hasFewerTables) {
    const missing = TABLES.filter((name) => chips.includes(name) && !words.includes(name));
    assert.deepEqual(missing, [], command);
  }
  for (const value of isFirst ? [gpu, line] : []) {
    assert.ok(value === undefined || command.includes(value), `${command} lacks ${value}`);
  }
}

async function walk(page, seed, steps) {
  const random = seeded(seed);
  const history = [];
  const commands = new Set();
  for (let step = 0; step < steps; step++) {
    const shown = await (await page.waitForFunction(snapshot)).jsonValue();
    try {
      for (const [position, result] of shown.results.entries()) {
        assertAsksWhatIsShown(shown, result, position === 0);
        if (!result.isCancelled && !shown.isPartial) {
          assertTrue(result, folder);
          commands.add(result.command.split(" ")[1]);
        }
      }
    } catch (error) {
      assert.fail(
        `${error.message}\nseed ${seed}, at ${page.url()}, after:\n${history.join("\n")}`,
      );
    }
    const [name, action] = random.choose(actionsOn(page, random, shown.chips));
    history.push(`${name}: ${await action()}`);
  }
  return commands;
}

for (const [name, start, seeds, steps] of [
  ["Chromium", launch, [0, 1], STEPS],
  ["Firefox", launchFirefox, [2], STEPS / 2],
]) {
  test(`a random walk in ${name}`, async (context) => {
    const browser = await start();
    const commands = new Set();
    try {
      for (const seed of seeds) {
        await context.test(`seed ${FIRST_SEED + seed}`, async (inner) => {
          const page = await open(browser, inner, writePage());
          for (const command of await walk(page, FIRST_SEED + seed, steps)) {
            commands.add(command);
          }
        });
      }
    } finally {
      await browser.close();
    }
    context.diagnostic(`compared ${[...commands]}`);
    assert.ok(commands.size > 0);
  });
}
