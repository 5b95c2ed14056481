import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { QuickOutcome } from "../engine/outcomes";
import type { Command as CommandName } from "../engine/query";
import { Command } from "./command";
import { Failure, Warnings } from "./notices";

interface QuickResultProps<Name extends CommandName> {
  outcome: QuickOutcome<Name>;
  /** What is drawn of its value. */
  children: ComponentChildren;
}

const PATIENCE_MS = 250;

/** Whether the answer is so slow to come that the old one must be marked. */
function useLateness(isPending: boolean): boolean {
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    setLate(false);
    const timer = isPending ? setTimeout(() => setLate(true), PATIENCE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isPending]);
  return isPending && isLate;
}

/** Marks a value that is not the answer to the view's query. */
export function QuickResult<Name extends CommandName>({
  outcome: { value, warnings, failure, isPending, query },
  children,
}: QuickResultProps<Name>): JSX.Element {
  const isStale = failure !== undefined;
  const isLate = useLateness(isPending);
  return (
    <div class={isLate ? "stack result stale" : "stack result"} aria-busy={isPending}>
      <Failure text={failure} />
      {isStale && <Command query={query} />}
      {isStale && value && <p class="quiet">Out of date: this answers an earlier question.</p>}
      <Warnings texts={warnings} />
      {!value && isPending && <progress aria-label="Waiting for the answer" />}
      <div class={isStale ? "stack stale" : "stack"} inert={isStale}>
        {children}
      </div>
    </div>
  );
}
