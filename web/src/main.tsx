import { render } from "preact";
import { App } from "./app";
import { call } from "./engine/client";
import type { Workspace } from "./engine/service";
import "./styles.css";

/** `tunedb dashboard SOURCE` puts its tables into the page, as base64 after any "bundled:". */
async function loadEmbedded(): Promise<Workspace> {
  const encoded = document.getElementById("embedded-database")?.textContent;
  if (!encoded) {
    return { sources: [], libraries: [] };
  }
  const isBundled = encoded.startsWith("bundled:");
  const response = await fetch(`data:application/octet-stream;base64,${encoded.split(":").at(-1)}`);
  const uploads = [{ name: "embedded.tdb", blob: await response.blob() }];
  return call("add", isBundled ? "Bundled database" : "Command line", uploads, isBundled);
}

const root = document.getElementById("app") as HTMLElement;
Promise.all([call("catalogue"), loadEmbedded()]).then(
  ([catalogue, workspace]) =>
    render(<App catalogue={catalogue} initialWorkspace={workspace} />, root),
  (error: Error) =>
    render(<p role="alert">The dashboard could not start: {error.message}</p>, root),
);
