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
  /** If it has the tables of only this arch, and so says nothing of others. */
  arch?: string | undefined;
  /** As a command line would name it. */
  paths: string[];
  /** None for what came with the page. */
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

export function nameOfMany([first = "", ...rest]: string[]): string {
  return rest.length === 0 ? first : `${first} and ${rest.length} more`;
}

async function embeddedSource(encoded: string): Promise<LoadedSource> {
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
  const origin = paths.length === 0 ? "bundled" : "embedded";
  const name =
    (arch === undefined ? "" : `${arch} of `) + (nameOfMany(paths) || "Bundled database");
  const { tables } = await resident.call("load", [{ name, blob: database }]);
  return {
    name,
    origin,
    arch,
    paths,
    database,
    uploads: [],
    tableCount: tables.length,
    warnings: [],
  };
}

/** Opens the sources that `tunedb dashboard` put into the page. */
export async function openEmbedded(): Promise<Workspace> {
  const encoded = document.getElementById("embedded-database")?.textContent ?? "";
  const sources = await Promise.all(encoded.split(";").slice(0, -1).map(embeddedSource));
  return openWorkspace(sources.reduce(withSource, []));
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
