/** Serves one page on loopback, and nothing else. */
import { spawn } from "node:child_process";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { causeOf } from "./cause.js";

const FAILED = 2;

function statusFor(request: IncomingMessage): number {
  // Another name means that a web site has pointed its own at this machine.
  if (!/^(127\.0\.0\.1|localhost)(:|$)/.test(request.headers.host ?? "")) {
    return 403;
  }
  if (request.method !== "GET" && request.method !== "HEAD") {
    return 405;
  }
  return request.url?.split("?")[0] === "/" ? 200 : 404;
}

function open(url: string): void {
  const browser = process.env.BROWSER || (process.platform === "darwin" ? "open" : "xdg-open");
  // Without a browser, the printed address is all that the user needs.
  spawn(browser, [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

export function servePage(page: Uint8Array, port: number, openBrowser: boolean): void {
  const server = createServer((request, response) => {
    response.statusCode = statusFor(request);
    response.setHeader("Content-Type", "text/html; charset=utf-8");
    response.setHeader("Cache-Control", "no-store");
    response.end(response.statusCode === 200 ? page : "");
  });
  server.on("error", (error) => {
    console.error(`tunedb: error: http://127.0.0.1:${port}/: ${causeOf(error)}`);
    process.exitCode = FAILED;
  });
  server.listen(port, "127.0.0.1", () => {
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    console.error(`The dashboard is at ${url} (Ctrl-C stops it).`);
    if (openBrowser) {
      open(url);
    }
  });
}
