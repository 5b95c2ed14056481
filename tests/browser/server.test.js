import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "../support/browser.js";
import { BUILDS, scratch } from "../support/programs.js";
import { LARGE, shard } from "../support/tables.js";

const TABLES = scratch({ "one.inc": shard("gfx942_gemm_f16", [LARGE]) });

for (const [name, build] of BUILDS) {
  test(`the ${name} server opens a browser, and serves its page alone`, async (context) => {
    const opener = join(
      scratch({ browser: '#!/bin/sh\necho "$1" >"$0.partial" && mv "$0.partial" "$0.url"\n' }),
      "browser",
    );
    chmodSync(opener, 0o755);
    const url = await serve(context, build, [TABLES], { BROWSER: opener });
    const statusOf = (path, headers) =>
      new Promise((resolve) =>
        get(url + path, { headers }, (response) => resolve(response.resume().statusCode)),
      );
    assert.deepEqual(
      [
        await statusOf(""),
        await statusOf("one.inc"),
        await statusOf("", { host: "other.invalid" }),
      ],
      [200, 404, 403],
    );
    for (let attempt = 0; attempt < 400 && !existsSync(`${opener}.url`); attempt++) {
      await sleep(50);
    }
    assert.equal(readFileSync(`${opener}.url`, "utf8"), `${url}\n`);
  });
}

for (const [name, build] of BUILDS) {
  test(`the ${name} server listens on loopback alone`, async (context) => {
    const { port } = new URL(await serve(context, build, [TABLES, "--no-open"]));
    const suffix = `:${Number(port).toString(16).toUpperCase().padStart(4, "0")}`;
    const sockets = ["/proc/net/tcp", "/proc/net/tcp6"]
      .filter(existsSync)
      .flatMap((table) => readFileSync(table, "utf8").split("\n"));
    const listening = sockets
      .map((line) => line.trim().split(/ +/))
      .filter(([, address, , state]) => state === "0A" && address.endsWith(suffix));
    assert.deepEqual(
      listening.map(([, address]) => address),
      [`0100007F${suffix}`],
    );
  });
}
