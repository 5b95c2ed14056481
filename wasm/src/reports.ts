/** What `map`, `audit`, `diff`, `timings`, `eval` and `gen` print with --json. The docs explain the fields. */
import type { SavedFile } from "./memory-host.js";
import type { Answer, Device, Match, ProblemFields, TableRow } from "./types.js";

export interface MapRegion {
  /** A position in the map's `picks`. */
  pick: number;
  table: string | null;
  match: Match;
  borrowed: boolean;
  row?: TableRow;
}

export interface MapPick {
  pick: string | null;
  label: string | null;
  /** No two picks of a map have the same. */
  title: string;
  cell_count: number;
  area_percent: number;
}

export interface MapPoint {
  x: number;
  y: number;
  distance: number;
  /** A position in the map's `regions`. */
  region: number;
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
  picks: MapPick[];
  regions: MapRegion[];
  asked: MapPoint;
  points: MapPoint[];
  sizes: number[];
  /** Positions in `regions`, row by row from the lowest. */
  cells: number[];
  distances: number[];
}

export type Grade = Match | "borrowed" | "copied" | "fallback";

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
  /** One of several ways in which an engine may run a model's layer. */
  alternative?: true;
  /** Why there is no kernel. */
  reason?: string;
}

export interface AuditedAnswer extends Answer, Weight {}

export interface BriefAnswer extends Device, Weight {
  problem: string;
  library: string;
  policy: string;
  /** As the driver calls the GPU, where that is known. */
  device_name?: string;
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
  flops: number;
  time_us: number;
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

export interface LibraryShares {
  library: string;
  title: string;
  problems: number;
  calls: number;
  time_us: number;
  shares: Record<Grade, Share>;
}

export interface Offender {
  index: number;
  nearest: string | null;
  /** Such as "has a default kernel". */
  why: string;
  padding_percent: number | null;
}

export interface Audit<Problem> extends Reading {
  calls: number;
  time_us: number;
  gpu_time_percent: number | null;
  flops: number;
  what_if: string | null;
  tune_command: string | null;
  shares: Record<Grade, Share>;
  libraries: LibraryShares[];
  /** Problems that a log names once, whatever their calls. */
  logged_once: number;
  unserved: { problem: string; calls: number; time_us: number | null; ran: string | null }[];
  untuned: number;
  /** What --untuned-to writes. */
  untuned_file: string;
  untuned_files: string[];
  /** Those files, one for each tuner. This is not among the result's own keys. */
  readonly saved: SavedFile[];
  next_steps: string[];
  offenders: Offender[];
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
  /** By the speeds in the rows of two exact matches, where nothing is measured. */
  claimed_speed: SpeedChange;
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
  claimed_ratio: number | null;
  /** Those in which the two picks differ. */
  parameters: { name: string; old: string | null; new: string | null }[];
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
  failed: number;
  /** For each config, its percentage of the best speed, why it failed, or null if it never ran. */
  cells: (number | RunStatus | null)[];
}

export interface FailedRun {
  problem: string;
  config: string;
  /** The config's place among all of the sheet's, which may be past those that it lists. */
  column: number;
  status: RunStatus;
  note: string | null;
}

export interface Sheet extends Device {
  title: string;
  kernel: string | null;
  operation: string;
  type: string;
  unit: string;
  statuses: Record<RunStatus, number>;
  failures: FailedRun[];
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

export interface FoldScores {
  scored: number;
  methods: Record<string, Scores>;
  /** The predictor, when it is told which configs were timed on each problem. */
  informed?: Scores;
  /** How far the first pick's `expected` is from its real share, and above it, in points. */
  expected_error?: number;
  expected_bias?: number;
}

export interface EvaluatedTable extends MeasuredTable {
  operation: string;
  type: string;
  folds: Record<"problem" | "m", FoldScores>;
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
