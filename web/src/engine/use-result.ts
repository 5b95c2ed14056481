import { type Inputs, useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Outcome<Value> {
  /** The latest good value, which stays while the user types through a bad one. */
  value?: Value;
  failure?: string;
}

/** Asks again whenever an input changes. Of the questions that arise during one, only the last is put. */
export function useResult<Value>(ask: () => Promise<Value>, inputs: Inputs): Outcome<Value> {
  const [outcome, setOutcome] = useState<Outcome<Value>>({});
  const queue = useRef<{ next?: typeof ask; isBusy?: boolean }>({}).current;

  async function drain(): Promise<void> {
    queue.isBusy = true;
    for (let next = queue.next; next; next = queue.next) {
      queue.next = undefined;
      try {
        setOutcome({ value: await next() });
      } catch (error) {
        setOutcome(({ value }) => ({ value, failure: (error as Error).message }));
      }
    }
    queue.isBusy = false;
  }

  useLayoutEffect(() => {
    queue.next = ask;
    if (!queue.isBusy) {
      drain();
    }
  }, inputs);
  return outcome;
}
