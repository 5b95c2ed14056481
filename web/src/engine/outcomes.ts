/** Keeps a view's result with the query that it answers. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { resident } from "./client";
import type { Job } from "./job";
import { type Command, keyOf, type Query } from "./query";
import type { Answered } from "./service";
import { useStore } from "./store";

export interface Outcome<Name extends Command> extends Partial<Answered<Name>> {
  /** What the value, or else the failure, is the answer to. */
  query?: Query<Name>;
  failure?: string;
}

export interface QuickOutcome<Name extends Command> extends Outcome<Name> {
  /** The view's query has not been answered yet. */
  isPending: boolean;
}

/**
 * For what the resident engine answers at once. The last good value stays while the user types
 * through a bad one, and the view must then mark it. Of the queries that arise while one is under
 * way, only the last is put.
 */
export function useAnswer<Name extends Command>(
  query: Query<Name> | undefined,
): QuickOutcome<Name> {
  const key = keyOf(query);
  const [outcome, setOutcome] = useState<Outcome<Name> & { key?: string }>({});
  const queue = useRef<{ next?: Query<Name>; isBusy?: boolean }>({}).current;

  async function drain(): Promise<void> {
    queue.isBusy = true;
    for (let next = queue.next; next; next = queue.next) {
      const settled = { key: keyOf(next), query: next };
      queue.next = undefined;
      await resident.answer(next).then(
        (answered) => setOutcome({ ...answered, ...settled }),
        ({ message }: Error) =>
          setOutcome(({ value }) => ({ value, failure: message, ...settled })),
      );
    }
    queue.isBusy = false;
  }

  useLayoutEffect(() => {
    queue.next = query;
    if (!queue.isBusy) {
      drain();
    }
  }, [key]);
  return query ? { ...outcome, isPending: outcome.key !== key } : { isPending: false };
}

export interface JobOutcome<Name extends Command> extends Outcome<Name> {
  start(): void;
}

/** For long work that waits to be started. It has a value only for this very query. */
export function useManualJob<Name extends Command>(
  job: Job<Answered<Name>>,
  query: Query<Name> | undefined,
): JobOutcome<Name> {
  const key = keyOf(query);
  const state = useStore(job);
  useLayoutEffect(() => {
    if (job.state.key !== key) {
      job.reset();
    }
  }, [key]);
  const start = (): void => void (query && job.start((engine) => engine.answer(query), key));
  return state.key === key ? { ...state.value, failure: state.failure, query, start } : { start };
}

/** The same, for work that starts whenever the query changes. */
export function useJob<Name extends Command>(
  job: Job<Answered<Name>>,
  query: Query<Name> | undefined,
): Outcome<Name> {
  const outcome = useManualJob(job, query);
  useLayoutEffect(() => {
    if (job.state.phase === "idle") {
      outcome.start();
    }
  }, [keyOf(query)]);
  return outcome;
}
