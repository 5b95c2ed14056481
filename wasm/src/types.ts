/** What `pick`, `coverage`, `check` and the listing commands print with --json. docs/commands.md explains the fields. */

export type Match =
  "exact" | "nearest" | "predicted" | "general" | "default" | "undetermined" | "none";
export type Evidence = "measured" | "imported" | "unmeasured";

/** What the command would have printed to standard error. It is not among the result's own keys. */
export interface Warned {
  readonly warnings: string[];
}

export interface Identity {
  path: string;
  kind:
    | "tables"
    | "log"
    | "trace"
    | "model"
    | "measurements"
    | "tuner-results"
    | "folder"
    | "unusable";
  /** What it holds, or why it is unusable. */
  summary: string;
  is_installed: boolean;
  is_also_tables: boolean;
}

export interface Device {
  arch: string;
  cus: number | null;
  product: string | null;
}

export interface Question extends Device {
  problem: string;
}

export interface ConfigView {
  /** Stands in for a config whose text is too long to read. */
  label?: string;
  fields: Record<string, number>;
  tile: { m: number; n: number; k: number } | null;
}

export interface Candidate extends Partial<ConfigView> {
  config: string;
  index: number;
  solution_index?: number;
  /** Where candidates can come from several tables. */
  table?: string;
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

/** The row that gave the pick. Its sizes are null when it holds a range of them. */
export interface TableRow {
  index: number;
  file: string;
  line: number;
  m: number | null;
  n: number | null;
  batch: number | null;
  k: number | null;
}

export interface Extent {
  size: number;
  tile: number;
  tiles: number;
  padded: number;
}

/** How the pick's tiles cover the problem, seen as a GEMM. */
export interface Tiling {
  m: Extent;
  n: Extent;
  k: Extent;
  batch: number;
  padding_percent: number;
}

export interface Answer extends Device, ConfigView {
  problem: string;
  library: string;
  policy: string;
  table: string | null;
  match: Match;
  borrowed: boolean;
  /** The table of another GPU whose contents the answer's table has. */
  copy_of?: string;
  copy_evidence?: CopyEvidence;
  evidence: Evidence;
  suggestion: boolean;
  pick: string | null;
  pick_index: number | null;
  /** The pick's number in an installed library's logs and bench program. */
  solution_index?: number;
  /** Absent when a tuned table answers. */
  route?: "untuned" | "fallback";
  /** An override file, or TunableOp's, has settled the answer. */
  is_overridden?: true;
  /** When hipBLASLt fills a short list: how many candidates its tables gave, and from how many it fills. */
  ordered_count?: number;
  untuned_count?: number;
  /** rocBLAS hands the call to hipBLASLt. */
  is_forwarded?: true;
  may_be_gemv?: true;
  summary: string;
  row?: TableRow;
  candidates: Candidate[];
  trail: TrailStep[];
  problem_fields?: ProblemFields;
  tiling?: Tiling;
}

/** How the original was told from its copy. */
export type CopyEvidence = "speed" | "age" | "sameness";

export type CellState = "own" | "borrowed" | "missing";

export type Reach = "all" | "listed" | "model";

export interface ProblemKind {
  operation: string;
  type: string;
  transposes?: string;
  epilogue?: string;
}

export interface CoverageCell extends ProblemKind {
  state: CellState;
  reach: Reach | null;
  table: string | null;
  table_cus: number | null;
  lender: string | null;
  evidence: Evidence | null;
  /** How many shapes have rows, for a library that goes by them. */
  shapes?: number;
  /** The table of another GPU whose contents this one has. */
  copy_of?: string;
  copy_evidence?: CopyEvidence;
  /** One of those shapes. */
  problem?: string;
  reason: string;
}

export interface CoverageColumn extends ProblemKind {
  group: string;
  label: string;
  problem: string;
  is_rare: boolean;
}

export interface CoverageRow extends Device {
  family: string;
  cells: CoverageCell[];
}

export interface LibraryCoverage extends Record<CellState | Evidence, number> {
  holes: number;
  library: string;
  policy: string;
  listed_only: number;
  copied: number;
  columns: CoverageColumn[];
  devices: CoverageRow[];
}

export interface Coverage {
  libraries: LibraryCoverage[];
}

export interface Finding {
  code: string;
  severity: "error" | "warning" | "note";
  file: string;
  line: number | null;
  message: string;
  remedy: string;
  library: string | null;
  table: string | null;
  example: Question | null;
  /** False when the example is only some problem of the table. */
  example_is_row: boolean;
}

export interface Findings {
  findings: Finding[];
  totals: Record<Finding["severity"], number>;
  counts: Record<string, number>;
}

export interface LibraryOption {
  name: string;
  value: string | null;
  help: string;
}

export interface Library {
  name: string;
  title: string;
  example: Question | null;
  is_blas: boolean;
  policies: { name: string; help: string }[];
  options: LibraryOption[];
}

export interface Table extends Device {
  library: string;
  name: string;
  operation: string;
  type: string;
  /** Whichever of the next four the table has. */
  variant: string | null;
  kernel?: string;
  section?: string;
  vintage?: string;
  generation?: string;
  alias_of: string | null;
  policy: string;
  evidence: Evidence;
  configs: number;
  origin: string;
}

export interface Tables {
  libraries: Library[];
  formats: { name: string; help: string; file: string }[];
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
  kind: "size" | "flag" | "choice" | "layout" | "type";
  default: string | null;
  choices?: string[];
}

export interface Operation {
  name: string;
  example: string;
  fields: ProblemField[];
  blas_options: ProblemField[];
}

export interface ProblemSyntax {
  types: string[];
  operations: Operation[];
}
