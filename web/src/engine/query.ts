/** One question to the core. It makes both the request and the command that a view shows. */
import {
  type AuditOptions,
  type CoverOptions,
  type DiffOptions,
  type MapOptions,
  type PickOptions,
  type QueryOptions,
  type TableOptions,
  type TimingsOptions,
  toArguments,
} from "tunedb";
import type { Upload } from "./blobs";

/** One of the page's inputs, as a command takes it. */
export interface Operand {
  /** Changes when the contents do. */
  id: string;
  name: string;
  /** What a command line calls it. The bundled database has none. */
  paths: string[];
  uploads: Upload[];
  /** A sentence on where those paths are. */
  whereabouts?: string;
  /** An installed library that has not been read into a database yet. */
  isUnread?: boolean;
}

interface Options {
  pick: PickOptions;
  coverage: QueryOptions;
  map: MapOptions;
  audit: AuditOptions;
  compare: TableOptions;
  diff: DiffOptions;
  check: Record<string, never>;
  timings: TimingsOptions;
  eval: CoverOptions;
  gen: CoverOptions & { output: string };
  export: { format: string; output: string };
}

export type Command = keyof Options;

export interface Query<Name extends Command = Command> {
  command: Name;
  options: Options[Name];
  /** Options that only say how much to list or how finely to draw. The command leaves them out. */
  detail?: Partial<Options[Name]>;
  /** Files that options name, by the option. */
  named?: Partial<Record<"db" | "base" | "model" | "measurements", Operand[]>>;
  operands?: Operand[];
  /** A problem. */
  line?: string;
  /** The file or folder that an export updates. */
  into?: Operand;
}

/** Equal for queries that have the same answer. */
export function keyOf(query: Query | undefined): string {
  return JSON.stringify(query ?? null, (name, value) => (name === "uploads" ? undefined : value));
}

export function operandsOf({ named = {}, operands = [], into }: Query): Operand[] {
  return [...Object.values(named).flat(), ...operands, ...(into ? [into] : [])];
}

function quoted(word: string): string {
  return /^[\w=+,./:@%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function lineOf(command: string, options: string[], operands: string[]): string {
  const separator = operands.some((operand) => operand.startsWith("-")) ? ["--"] : [];
  return ["tunedb", command, ...options, ...separator, ...operands].map(quoted).join(" ");
}

const SIDES = ["old.tdb", "new.tdb"];

/** `diff` takes one path for each side, so a side of any other number is imported first. */
function diffSides(sides: Operand[]): { preparations: string[]; paths: string[] } {
  return {
    preparations: sides.flatMap(({ paths }, side) =>
      paths.length === 1 ? [] : [lineOf("import", [`--output=${SIDES[side]}`], paths)],
    ),
    paths: sides.flatMap(({ paths }, side) => (paths.length === 1 ? paths : (SIDES[side] ?? []))),
  };
}

export function commandOf({ command, options, named = {}, operands = [], line }: Query): string {
  const files = Object.entries(named).flatMap(([option, each]) =>
    each.flatMap(({ paths }) => paths).map((path) => `--${option}=${path}`),
  );
  const { preparations, paths } =
    command === "diff"
      ? diffSides(operands)
      : { preparations: [], paths: operands.flatMap((operand) => operand.paths) };
  const rest = line === undefined ? paths : [line];
  return [...preparations, lineOf(command, [...files, ...toArguments(options)], rest)].join(" && ");
}
