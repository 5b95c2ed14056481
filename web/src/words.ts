import type { Device } from "tunedb";

const numbers = new Intl.NumberFormat("en-US");

export function figure(value: number): string {
  return numbers.format(value);
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

const tenths = new Intl.NumberFormat("en-US", {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  roundingMode: "halfEven",
});

/** Rounds as the command line does, which takes an exact half to the even digit. */
export function percent(value: number): string {
  return `${Number.isInteger(4 * value) ? tenths.format(value) : value.toFixed(1)}%`;
}

export function share(part: number, whole: number): string {
  return percent(whole > 0 ? (100 * part) / whole : 0);
}

export function duration(microseconds: number): string {
  const size = Math.abs(microseconds);
  const [unit, scale] = size >= 1e6 ? ["s", 1e6] : size >= 1e3 ? ["ms", 1e3] : ["µs", 1];
  return `${(microseconds / scale).toLocaleString("en-US", { maximumSignificantDigits: 3 })} ${unit}`;
}

export function deviceName({ arch, product, cus }: Device): string {
  const details = [product, cus && `${cus} CUs`].filter(Boolean).join(", ");
  return details ? `${arch} (${details})` : arch;
}

/** A word of letters alone, and the name of a GPU, may be typed in part. */
function patternOf(word: string): RegExp {
  const mayGoOn = /^(\p{L}+|(gfx|mi|rx|sm_?)\w*|.*=)$/iu.test(word);
  const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`(?<![a-z0-9])${literal}${mayGoOn ? "" : "(?![a-z0-9])"}`, "i");
}

/** Makes a test of whether a text has every word of a filter. Commas part alternatives. */
export function filterOf(filter = ""): (text: string) => boolean {
  const alternatives = filter
    .split(/,(?!\d)/)
    .map((words) => words.split(/\s/).filter(Boolean).map(patternOf))
    .filter((patterns) => patterns.length > 0);
  return (text) =>
    alternatives.length === 0 ||
    alternatives.some((patterns) => patterns.every((pattern) => pattern.test(text)));
}
