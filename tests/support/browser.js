import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import playwright from "playwright-core";
import { NATIVE, picks, scratch, succeed } from "./programs.js";

/** The headless shell is Chromium without its own interface, which each new page would load. */
const BROWSER = process.env.TUNEDB_BROWSER ?? "chromium-headless-shell";

export function launch() {
  return playwright.chromium.launch({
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

/** Debian's own build, which is driven through WebDriver BiDi. */
export function launchFirefox() {
  return playwright._bidiFirefox.launch({
    channel: "moz-firefox",
    executablePath: succeed(["sh"], ["-c", "command -v firefox-esr"]).trim(),
  });
}

const isChromium = (page) => page.context().browser().browserType().name() === "chromium";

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
  page.setDefaultTimeout(Number(process.env.TUNEDB_PATIENCE_MS ?? 180_000));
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

function listing(path) {
  const isFolder = statSync(path).isDirectory();
  const names = isFolder ? readdirSync(path, { recursive: true }) : [""];
  return names
    .filter((name) => statSync(join(path, name)).isFile())
    .map((name) => ({
      path: isFolder ? `${basename(path)}/${name}` : "",
      name: basename(join(path, name)),
      base64: readFileSync(join(path, name), "base64"),
    }));
}

/** Hands files to a chooser as the browser would. Firefox cannot be made to drop them. */
function choose(page, files) {
  return page.getByLabel(files[0].path ? "Add folder" : "Add files").evaluate((input, listed) => {
    const value = listed.map(({ path, name, base64 }) => {
      const file = new File([Uint8Array.fromBase64(base64)], name);
      return Object.defineProperty(file, "webkitRelativePath", { value: path });
    });
    Object.defineProperty(input, "files", { value, configurable: true });
    input.dispatchEvent(new Event("change"));
  }, files);
}

/** Drops real files and folders, as a file manager would. */
export async function drop(page, ...files) {
  await page.locator("main").waitFor();
  if (!isChromium(page)) {
    for (const path of files) {
      await choose(page, listing(path));
    }
    return;
  }
  const session = await page.context().newCDPSession(page);
  // A drop is lost if the element under it is replaced, so it lands on the title.
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 30, y: 20, data });
  }
}

export const chip = (page, name) => page.getByLabel(`Remove ${name}`, { exact: true });

/** Drops files, and waits until each has been taken. */
export async function add(page, ...files) {
  await drop(page, ...files);
  for (const path of files) {
    await chip(page, basename(path)).waitFor();
  }
  await page
    .getByText(/^Reading /)
    .first()
    .waitFor({ state: "detached" });
}

/** The texts of some elements, with options where the page names their controls. */
export function coreTexts(locator) {
  return locator.evaluateAll((elements) =>
    elements.map((element) =>
      [...element.childNodes]
        .map(
          (node) => node.dataset?.option ?? (node.tagName ? `\`${node.textContent}\`` : node.data),
        )
        .join(""),
    ),
  );
}

export async function goTo(page, view) {
  await page.getByRole("navigation").getByRole("link", { name: view, exact: true }).click();
}

export const heading = (page, name) => page.getByRole("heading", { name }).waitFor();

/** Firefox tells of no download, so there the file is taken from the page. */
export async function downloaded(page, name) {
  const button = page.getByRole("button", { name });
  if (isChromium(page)) {
    const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
    return readFileSync(await download.path());
  }
  await page.evaluate(() => {
    window.offered = new Promise((resolve) => {
      const create = URL.createObjectURL;
      let latest;
      URL.createObjectURL = (blob) => {
        latest = blob;
        return create(blob);
      };
      HTMLAnchorElement.prototype.click = () => resolve(latest);
    });
  });
  await button.click();
  const base64 = await page.evaluate(async () => (await (await window.offered).bytes()).toBase64());
  return Buffer.from(base64, "base64");
}

export async function showsNativeAnswer(page, commandLine) {
  const [answer] = picks(NATIVE, commandLine);
  const side = page
    .locator(".answer")
    .filter({ hasText: `${answer.problem} on ${answer.arch}` })
    .filter({ hasText: `policy: ${answer.policy}` });
  await heading(side, answer.summary);
  await side.locator("[aria-busy=false] [aria-busy=false]").waitFor();
  assert.equal(await side.locator(".config").textContent(), answer.pick);
  assert.deepEqual(
    await side.locator(".config-fields dt").allTextContents(),
    Object.keys(answer.fields),
  );
  assert.deepEqual(
    await coreTexts(side.locator(".trail li")),
    answer.trail.map(({ text }) => text),
  );
  assert.equal(await side.locator(".candidates tbody tr").count(), answer.candidates.length);
}
