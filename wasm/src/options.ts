/** Each option is the command-line option of the same name. */
import type { Source, SourceFile, Watcher } from "./memory-host.js";

export type OptionValue = string | number | boolean | undefined;

export interface QueryOptions {
  arch?: string;
  gpu?: string;
  cus?: number | string;
  library?: string;
  policy?: string;
  /** A library's own options, such as `{ accel: "no", "alias-bf16": true }`. */
  libraryOptions?: Record<string, OptionValue>;
}

/** For the problems that do not say these things themselves. */
export interface TableOptions {
  dataType?: string;
  /** Such as "TN". */
  trans?: string;
  order?: "row" | "column";
}

export interface PickOptions extends QueryOptions, TableOptions, Watcher {
  top?: number | string;
  config?: string;
  explain?: boolean;
}

export interface MapOptions extends QueryOptions {
  from?: number | string;
  to?: number | string;
  side?: number;
}

export interface AuditOptions extends QueryOptions, TableOptions, Watcher {
  by?: "time" | "flops" | "calls";
  worst?: number;
  overrideDevice?: boolean;
  untunedAs?: "tunableop";
  /** A language model's config.json, whose layers are audited beside any logs. */
  model?: SourceFile;
  tp?: number | string;
  /** Such as "1,32,2048". */
  tokens?: string;
}

export interface CheckOptions extends Watcher {
  measurements?: readonly SourceFile[];
  /** An earlier version of the sources, whose findings are left out. */
  baseline?: readonly Source[];
}

export interface DiffOptions extends QueryOptions, Omit<CheckOptions, "baseline"> {
  overlay?: boolean;
  oldPolicy?: string;
  limit?: number;
  problems?: SourceFile;
}

export interface TimingsOptions extends Watcher {
  top?: number;
  failures?: number;
}

export interface CoverOptions extends Watcher {
  th?: number | string;
  noSplitk?: boolean;
  /** "networks", the default, or "forest". */
  predictor?: string;
  allowEmulated?: boolean;
}

export interface GenerateOptions extends CoverOptions {
  base?: readonly Source[];
  gpu?: string;
}

export interface ExportOptions {
  /** The file or folder to update. Without it, `name` is written afresh. */
  into?: Source;
  name?: string;
  order?: "cover" | "portfolio";
  arch?: string;
  cus?: number | string;
}

/** The arguments that stand for some options. Values that are files or functions are left out. */
export function toArguments(options: object): string[] {
  return Object.entries({ ...options, ...(options as QueryOptions | undefined)?.libraryOptions })
    .filter(([, value]) => value === true || ["string", "number"].includes(typeof value))
    .map(([name, value]) => [name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`), value])
    .map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`));
}
