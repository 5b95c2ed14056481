import { getSystemErrorMap } from "node:util";

/** An error's bare cause, in the words that the native host uses too. */
export function causeOf(error: unknown): string {
  const { code, errno, message } = error as NodeJS.ErrnoException;
  if (code === "EISDIR") {
    return "it is a folder";
  }
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}
