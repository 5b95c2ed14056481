import type { Device } from "tunedb";

const numbers = new Intl.NumberFormat("en-US");

export function figure(value: number): string {
  return numbers.format(value);
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function percent(value: number): string {
  return `${value.toFixed(1)}%`;
}

export function deviceName({ arch, product, cus }: Device): string {
  const details = [product, cus && `${cus} CUs`].filter(Boolean).join(", ");
  return details ? `${arch} (${details})` : arch;
}

/** Whether the text has every word of a filter. */
export function passes(text: string, filter = ""): boolean {
  const lowered = text.toLowerCase();
  return filter
    .toLowerCase()
    .split(" ")
    .every((word) => lowered.includes(word));
}
