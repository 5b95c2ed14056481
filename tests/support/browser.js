import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { NATIVE, picks, scratch, succeed } from "./programs.js";

/** The headless shell is Chromium without its own interface, which each new page would load. */
const BROWSER = process.env.TUNEDB_BROWSER ?? "chromium-headless-shell";

export function launch() {
  return chromium.launch({
    executablePath: succeed(["sh"], ["-c", `command -v ${BROWSER} || command -v chromium`]).trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/** Starts `tunedb dashboard` for the length of a test, and gives its address. */
export async function serve(context, [program, ...first], commandLine, env = {}) {
  const server = spawn(program, [...first, "dashboard", ...commandLine], {
    env: { ...process.env, ...env },
  });
  context.after(() => server.kill());
  let messages = "";
  while (!messages.includes("http:")) {
    messages += await once(server.stderr, "data");
  }
  return messages.match(/http:\S+/)[0];
}

/** A page that is closed with its test, which fails if the console was not clean. */
export async function open(browser, context, url, options = {}) {
  const page = await browser.newPage(options);
  const complaints = [];
  // Only a hang may reach this: importing a tree takes many seconds on a busy machine.
  page.setDefaultTimeout(180_000);
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  context.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await page.goto(url);
  return Object.assign(page, { complaints });
}

/** Runs `tunedb dashboard -o`, and gives the page's address. */
export function writePage(...sources) {
  const path = join(scratch(), "page.html");
  succeed(NATIVE, ["dashboard", ...sources, "-o", path]);
  return pathToFileURL(path).href;
}

/** Drops real files and folders, as a file manager would. */
export async function drop(page, ...files) {
  await page.locator("main").waitFor();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
}

export async function goTo(page, view) {
  await page.getByRole("navigation").getByRole("link", { name: view, exact: true }).click();
}

export const heading = (page, name) => page.getByRole("heading", { name }).waitFor();

export async function downloaded(page, button) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  return readFileSync(await download.path());
}

export async function showsNativeAnswer(page, commandLine) {
  const [answer] = picks(NATIVE, commandLine);
  const side = page
    .locator(".answer")
    .filter({ hasText: `${answer.problem} on ${answer.arch}` })
    .filter({ hasText: `policy: ${answer.policy}` });
  await heading(side, answer.summary);
  await side.getByText(answer.trail.at(-1).text).waitFor();
  assert.equal(await side.locator(".config").textContent(), answer.pick);
  assert.deepEqual(
    await side.locator(".config-fields dt").allTextContents(),
    Object.keys(answer.fields),
  );
  assert.deepEqual(
    await side.locator(".trail li").allTextContents(),
    answer.trail.map(({ text }) => text),
  );
  const rows = side.locator(".candidates tbody tr");
  await rows.nth(answer.candidates.length).waitFor({ state: "detached" });
  await rows.nth(answer.candidates.length - 1).waitFor({ state: "attached" });
}
