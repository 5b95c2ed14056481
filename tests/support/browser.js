import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "playwright-core";
import { succeed } from "./programs.js";

export function launch() {
  return chromium.launch({
    executablePath: succeed(["sh"], ["-c", "command -v chromium"]).trim(),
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
  const [message] = await once(server.stderr, "data");
  return String(message).match(/http:\S+/)[0];
}
