/** The files that the page has taken, and how commands name them. */
import type { Identity } from "tunedb";
import type { Upload } from "../engine/blobs";
import type { Operand } from "../engine/query";

export type Kind = Exclude<Identity["kind"], "folder" | "unusable">;

export interface Input {
  id: string;
  /** Inputs are in the order of this. A later source replaces an earlier one. */
  rank: number;
  /** No two have the same. */
  name: string;
  kind: Kind;
  /** What it holds, in a few words. */
  summary: string;
  warnings: string[];
  origin: "bundled" | "embedded" | "files" | "url" | "page";
  url?: string;
  /** As a command line would name it. */
  paths: string[];
  /** The files themselves. Tables may have only their database. */
  uploads: Upload[];
  /** Of tables, once they have been read. */
  database?: Blob;
  /** If it has the tables of only this arch, and so says nothing of others. */
  arch?: string;
  isAlsoTables?: boolean;
  isStored?: boolean;
}

export type Draft = Omit<Input, "id" | "rank">;

export function nameOfMany([first = "", ...rest]: string[]): string {
  return rest.length === 0 ? first : `${first} and ${rest.length} more`;
}

export function ofKinds(inputs: Input[], ...kinds: Kind[]): Input[] {
  return inputs.filter(({ kind }) => kinds.includes(kind));
}

export function cameWithPage({ origin }: Input): boolean {
  return origin === "bundled" || origin === "embedded";
}

export function isUnread({ kind, database }: Input): boolean {
  return kind === "tables" && database === undefined;
}

function whereaboutsOf({ origin, name, url, paths }: Input): string | undefined {
  if (origin === "bundled") {
    return undefined;
  }
  if (origin === "embedded") {
    return "Run it where you ran `tunedb dashboard`.";
  }
  if (origin !== "files") {
    return url ? `Save ${url} as ${name} first.` : `Save ${name} from this page first.`;
  }
  return paths.length === 1 && / \(\d+\)$/.test(name)
    ? `Put the path of the file in place of ${name}.`
    : "Run it in the folder that you took the files from.";
}

/** Its own files, where the page has them. */
export function filesOperand(input: Input): Operand {
  const { id, name, paths, uploads } = input;
  return uploads.length === 0
    ? operandOf(input)
    : {
        id: `${id} files`,
        name,
        paths,
        uploads,
        whereabouts: whereaboutsOf(input),
        isUnread: isUnread(input),
      };
}

/** For tables, the database that they were read into. */
export function operandOf(input: Input): Operand {
  const { id, name, paths, database } = input;
  return database
    ? { id, name, paths, uploads: [{ name, blob: database }], whereabouts: whereaboutsOf(input) }
    : filesOperand(input);
}

/** Gives the input a name that none of the others has, which its messages then use too. */
export function namedApart<Each extends Draft>(input: Each, others: Input[]): Each {
  let name = input.name;
  for (let copy = 2; others.some((other) => other.name === name); copy++) {
    name = `${input.name} (${copy})`;
  }
  if (name === input.name || input.paths.length !== 1) {
    return { ...input, name };
  }
  const keepsFileName = input.kind === "tables";
  const uploads = input.uploads.map((upload) => (keepsFileName ? upload : { ...upload, name }));
  return { ...input, name, paths: [name], uploads };
}
