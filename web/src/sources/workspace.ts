/** The loaded sources, and what their tables are together. */
import type { Tables } from "tunedb";
import { blobOfBase64, type NamedBlob, type Upload } from "../engine/blobs";
import { resident } from "../engine/client";
import type { Imported } from "../engine/service";

export interface LoadedSource extends Imported {
  /** No two have the same. */
  name: string;
  origin: "bundled" | "embedded" | "files" | "url";
  url?: string;
  uploads: Upload[];
}

export interface Workspace extends Tables {
  sources: LoadedSource[];
}

export function databaseOf({ name, database }: LoadedSource): NamedBlob {
  return { name, blob: database };
}

export async function openWorkspace(sources: LoadedSource[]): Promise<Workspace> {
  return { ...(await resident.call("load", sources.map(databaseOf))), sources };
}

/** `tunedb dashboard SOURCE` puts its tables into the page, as base64 after any "bundled:". */
export async function openEmbedded(): Promise<Workspace> {
  const encoded = document.getElementById("embedded-database")?.textContent;
  if (!encoded) {
    return openWorkspace([]);
  }
  const isBundled = encoded.startsWith("bundled:");
  const name = isBundled ? "Bundled database" : "Command line";
  const database = await blobOfBase64(encoded.slice(encoded.lastIndexOf(":") + 1));
  const source: LoadedSource = {
    name,
    origin: isBundled ? "bundled" : "embedded",
    database,
    uploads: [{ name, blob: database }],
    tableCount: 0,
    warnings: [],
  };
  const workspace = await openWorkspace([source]);
  return { ...workspace, sources: [{ ...source, tableCount: workspace.tables.length }] };
}

/** The bundled database serves only until there is another source. */
export function withSource(sources: LoadedSource[], added: LoadedSource): LoadedSource[] {
  const kept = sources.filter(({ origin }) => origin !== "bundled");
  let name = added.name;
  for (let copy = 2; kept.some((source) => source.name === name); copy++) {
    name = `${added.name} (${copy})`;
  }
  return [...kept, { ...added, name }];
}
