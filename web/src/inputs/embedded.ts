/** The sources that `tunedb dashboard` put into the page. */
import { blobOfBase64 } from "../engine/blobs";
import { type Draft, nameOfMany } from "./input";

async function embeddedSource(encoded: string): Promise<Draft> {
  const colon = encoded.indexOf(":");
  const arch = colon < 0 ? undefined : encoded.slice(0, colon);
  const parts = await Promise.all(
    encoded
      .slice(colon + 1)
      .split(",")
      .map(blobOfBase64),
  );
  const database = parts.pop() as Blob;
  const paths = await Promise.all(parts.map((part) => part.text()));
  return {
    name: (arch === undefined ? "" : `${arch} of `) + (nameOfMany(paths) || "Bundled database"),
    kind: "tables",
    summary: "tables",
    warnings: [],
    origin: paths.length === 0 ? "bundled" : "embedded",
    paths,
    uploads: [],
    database,
    arch,
  };
}

export function embeddedSources(): Promise<Draft[]> {
  const encoded = document.getElementById("embedded-database")?.textContent ?? "";
  return Promise.all(encoded.split(";").slice(0, -1).map(embeddedSource));
}
