/** `tdb_status` of lookup.h, by name. */
export type ErrorKind = "usage" | "input" | "unsupported" | "damaged" | "limit" | "io" | "memory";

export interface ErrorDetails {
  kind: ErrorKind;
  /** What is wrong and what to do next, without the position. */
  reason: string;
  file: string | null;
  line: number | null;
}

export class TunedbError extends Error implements ErrorDetails {
  override readonly name = "TunedbError";
  readonly kind: ErrorKind;
  readonly reason: string;
  readonly file: string | null;
  readonly line: number | null;

  constructor({ kind, reason, file, line }: ErrorDetails) {
    const position = line === null ? file : `${file}:${line}`;
    super(position === null ? reason : `${position}: ${reason}`);
    this.kind = kind;
    this.reason = reason;
    this.file = file;
    this.line = line;
  }
}

export function errorOf(kind: ErrorKind, reason: string): TunedbError {
  return new TunedbError({ kind, reason, file: null, line: null });
}
