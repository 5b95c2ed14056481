import { type Inputs, useLayoutEffect, useState } from "preact/hooks";

export interface Outcome<Value> {
  /** The latest good value, which stays while the user types through a bad one. */
  value?: Value;
  failure?: string;
}

/** Asks again whenever an input changes, and ignores replies to older questions. */
export function useResult<Value>(ask: () => Promise<Value>, inputs: Inputs): Outcome<Value> {
  const [outcome, setOutcome] = useState<Outcome<Value>>({});
  useLayoutEffect(() => {
    let isCurrent = true;
    ask().then(
      (value) => isCurrent && setOutcome({ value }),
      (error: Error) => isCurrent && setOutcome(({ value }) => ({ value, failure: error.message })),
    );
    return () => {
      isCurrent = false;
    };
  }, inputs);
  return outcome;
}
