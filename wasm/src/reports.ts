/** What `map`, `audit`, `diff`, `timings`, `eval` and `gen` print with --json. The docs explain the fields. */
import type { Answer, Device, Match, ProblemFields, TableRow } from "./types.js";

export interface MapRegion {
  /** A position in the map's `picks`. */
  pick: number;
  table: string | null;
  match: Match;
  borrowed: boolean;
  row?: TableRow;
}

export interface PickMap extends Device {
  problem: string;
  problem_fields: ProblemFields;
  library: string;
  policy: string;
  x: string;
  y: string;
  from: number;
  to: number;
  picks: { pick: string | null; label: string | null; area_percent: number }[];
  regions: MapRegion[];
  points: { x: number; y: number; distance: number }[];
  sizes: number[];
  /** Positions in `regions`, row by row from the lowest. */
  cells: number[];
  distances: number[];
}

export type Grade = Match | "borrowed" | "fallback";

export interface Weight {
  calls: number;
  flops: number;
  flops_percent: number;
  grade: Grade;
  /** Of all its calls. */
  time_us: number;
  time_percent: number;
  time_source: "measured" | "kernel" | "estimate";
  /** The kernel that the GPU ran, and whether that is the pick. */
  ran?: string;
  ran_pick?: boolean;
  tuned_by_file?: true;
  /** Why there is no kernel. */
  reason?: string;
}

export interface AuditedAnswer extends Answer, Weight {}

export interface BriefAnswer extends Device, Weight {
  problem: string;
  library: string;
  operation: string;
  table: string | null;
  label: string | null;
  padding_percent: number | null;
  /** Its place on a pick map. */
  x?: number;
  y?: number;
}

export interface Share {
  problems: number;
  calls: number;
  calls_percent: number;
  flops_percent: number;
  time_percent: number;
}

/** What was skipped, ignored and assumed while logs were read. */
export interface Reading {
  skipped: number;
  other_lines: number;
  announced_misses: number;
  gpu_time_us: number | null;
  warnings: string[];
  notes: string[];
  skipped_examples: {
    count: number;
    reason: string;
    file: string | null;
    line: number | null;
    text: string;
  }[];
}

export interface TimedCalls {
  calls: number;
  call_us: number;
  ran: string | null;
}

export interface TimedChange {
  by: "problem" | "kernel";
  speedup: number | null;
  before: Reading & { time_us: number; unmatched_us: number };
  after: TimedChange["before"];
  problems: {
    problem?: string;
    kernel?: string;
    before: TimedCalls | null;
    after: TimedCalls | null;
    speedup: number | null;
    saved_us: number;
    kernel_changed: boolean;
  }[];
}

export interface Audit<Problem> extends Reading {
  calls: number;
  time_us: number;
  gpu_time_percent: number | null;
  what_if: string | null;
  shares: Record<Grade, Share>;
  unserved: { problem: string; calls: number; time_us: number | null; ran: string | null }[];
  untuned: number;
  /** What --untuned-to writes. */
  untuned_file: string;
  next_steps: string[];
  offenders: { index: number; nearest: string | null; padding_percent: number | null }[];
  problems: Problem[];
}

export interface SpeedChange {
  measured: number;
  faster: number;
  slower: number;
  ratio: number | null;
}

export interface ChangeCounts {
  compared: number;
  changed: number;
  picks_changed: number;
  coverage_lost: number;
  coverage_gained: number;
  speed: SpeedChange;
  tuned_speed: SpeedChange;
}

export interface TableChange extends Device {
  change: "added" | "removed" | "changed";
  library: string;
  name: string;
  variant: string | null;
  old_configs: number | null;
  new_configs: number | null;
}

export interface AffectedDevice extends Device, ChangeCounts {
  library: string;
  only_through_fallback: boolean;
}

export interface SideAnswer {
  policy: string | null;
  table: string | null;
  match: Match;
  borrowed: boolean;
  pick: string | null;
  label: string | null;
  pick_index: number | null;
  candidate_count: number;
  tflops: number | null;
  tuned_tflops: number | null;
}

export interface PickChange extends Device {
  library: string;
  problem: string;
  change: "pick" | "candidates" | "table" | "match";
  coverage: "lost" | "gained" | null;
  through_fallback: boolean;
  ratio: number | null;
  old: SideAnswer;
  new: SideAnswer;
}

export interface Diff extends ChangeCounts {
  tables: TableChange[];
  devices: AffectedDevice[];
  changes: PickChange[];
}

export type RunStatus = "ok" | "invalid" | "compile_error" | "wrong" | "crashed" | "timeout";

export interface SheetRow {
  problem: string;
  winner: string | null;
  speed: number;
  /** For each config, its percentage of the best speed, why it failed, or null if it never ran. */
  cells: (number | RunStatus | null)[];
}

export interface Sheet extends Device {
  title: string;
  kernel: string | null;
  operation: string;
  type: string;
  unit: string;
  statuses: Record<RunStatus, number>;
  failures: { problem: string; config: string; status: RunStatus; note: string | null }[];
  config_count: number;
  configs: { config: string; wins: number; mean_percent: number }[];
  problems: SheetRow[];
}

export interface Timings {
  sheets: Sheet[];
}

export interface Scores {
  /** Entry k - 1 is for a list of k configs. */
  regret: number[];
  coverage: number[];
  shortest: number | null;
}

export interface MeasuredTable extends Device {
  library: string;
  table: string;
  kernel: string | null;
  problems: number;
}

export interface EvaluatedTable extends MeasuredTable {
  operation: string;
  type: string;
  folds: Record<"problem" | "m", { scored: number; methods: Record<string, Scores> }>;
}

export interface Evaluation {
  loss: number;
  tables: EvaluatedTable[];
}

export interface Generated {
  left_out: number;
  tables: (MeasuredTable & { base: string | null; added: number; cover: string[] })[];
  rows: { table: string; problem: string; fate: string; winner: string }[];
  /** The .tdb file. */
  bytes: Uint8Array;
  warnings: string[];
}
