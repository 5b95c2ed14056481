/** What the commands print with --json. docs/commands.md explains the fields. */

export type Match =
  "exact" | "nearest" | "predicted" | "general" | "default" | "undetermined" | "none";
export type Evidence = "measured" | "imported" | "unmeasured";

export interface Device {
  arch: string;
  cus: number | null;
  product: string | null;
}

export interface ConfigView {
  fields: Record<string, number>;
  tile: { m: number; n: number; k: number } | null;
}

export interface Candidate extends Partial<ConfigView> {
  config: string;
  index: number;
  padding: number | null;
  padding_percent?: number;
  sweep: number | null;
  tflops?: number;
  expected?: number;
  rejected?: string;
  remark?: string;
}

export interface TrailStep {
  step: string;
  text: string;
}

export interface ProblemFields {
  operation: string;
  type: string;
  /** Those that differ from their defaults. */
  values: Record<string, string>;
}

export interface Answer extends Device, ConfigView {
  problem: string;
  library: string;
  policy: string;
  table: string | null;
  match: Match;
  borrowed: boolean;
  evidence: Evidence;
  suggestion: boolean;
  pick: string | null;
  pick_index: number | null;
  summary: string;
  candidates: Candidate[];
  trail: TrailStep[];
  problem_fields?: ProblemFields;
}

export type CellState = "own" | "borrowed" | "missing";

export interface CoverageCell {
  operation: string;
  type: string;
  state: CellState;
  table: string | null;
  lender: string | null;
  evidence: Evidence | null;
  reason: string;
}

export interface CoverageColumn {
  operation: string;
  type: string;
  problem: string;
}

export interface CoverageRow extends Device {
  family: string;
  cells: CoverageCell[];
}

export interface LibraryCoverage extends Record<CellState, number> {
  library: string;
  policy: string;
  columns: CoverageColumn[];
  devices: CoverageRow[];
}

export interface Coverage {
  libraries: LibraryCoverage[];
}

export interface LibraryOption {
  name: string;
  value: string | null;
  help: string;
}

export interface Library {
  name: string;
  title: string;
  policies: { name: string; help: string }[];
  options: LibraryOption[];
}

export interface Table extends Device {
  library: string;
  name: string;
  operation: string;
  type: string;
  variant: string | null;
  alias_of: string | null;
  policy: string;
  evidence: Evidence;
  configs: number;
  origin: string;
}

export interface Tables {
  libraries: Library[];
  tables: Table[];
}

export interface Arch {
  arch: string;
  family: string;
  generation: number;
  integrated: boolean;
  matrix_unit: string;
  wave_size: number;
  waves_per_eu: number;
  vgprs_per_eu: number;
  lds_bytes_per_cu: number;
  lds_bytes_per_workgroup: number;
  min_cus: number;
  chiplets: number;
}

export interface Devices {
  archs: Arch[];
  products: { arch: string; cus: number; product: string; chiplets: number }[];
}

export interface ProblemField {
  name: string;
  kind: "size" | "flag" | "choice" | "layout";
  default: string | null;
  choices?: string[];
}

export interface Operation {
  name: string;
  example: string;
  fields: ProblemField[];
}

export interface ProblemSyntax {
  types: string[];
  operations: Operation[];
}
