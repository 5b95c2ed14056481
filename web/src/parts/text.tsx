/** The core's texts, set for reading. */
import type { ComponentChild, JSX } from "preact";
import { useMemo } from "preact/hooks";

/** What stands between backticks is code. */
export function Prose({ text }: { text: string }): JSX.Element {
  return (
    <>
      {text
        .split("`")
        .map((part, position) => (position % 2 ? <code key={position}>{part}</code> : part))}
    </>
  );
}

const LONGEST_UNBROKEN = 48;

/** A long text breaks after its commas. A short one is one node, which is quicker to change. */
export function Listed({ text }: { text: string }): ComponentChild {
  return useMemo(() => {
    const parts = text.length > LONGEST_UNBROKEN ? text.split(/(?<=,)/) : [];
    return parts.length === 0 ? (
      text
    ) : (
      <span class="long">{parts.map((part, position) => [part, <wbr key={position} />])}</span>
    );
  }, [text]);
}
