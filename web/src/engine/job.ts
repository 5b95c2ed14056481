/** Long work, in a worker of its own that cancelling ends. A job outlives the view that shows it. */
import { useLayoutEffect, useState } from "preact/hooks";
import { Engine } from "./client";

type Work<Value> = (engine: Engine, signal: AbortSignal) => Promise<Value>;

export interface JobState<Value> {
  phase: "idle" | "running" | "done" | "failed" | "cancelled";
  progress?: string;
  /** Of the last run that succeeded. */
  value?: Value;
  failure?: string;
}

export class Job<Value> {
  state: JobState<Value> = { phase: "idle" };
  readonly listeners = new Set<() => void>();
  #inputs: unknown[] = [];
  #work?: Work<Value>;
  #running?: AbortController;

  /** Ends a run that is under way. */
  async start(work: Work<Value>): Promise<void> {
    this.#running?.abort();
    this.#work = work;
    const running = new AbortController();
    const { signal } = running;
    this.#running = running;
    const engine = new Engine(
      (progress) => signal.aborted || this.#enter({ phase: "running", progress }),
    );
    signal.onabort = () => engine.stop();
    this.#enter({ phase: "running" });
    const ended = await work(engine, signal).then(
      (value): JobState<Value> => ({ phase: "done", value }),
      (error: Error): JobState<Value> => ({ phase: "failed", failure: error.message }),
    );
    if (!signal.aborted) {
      running.abort();
      this.#enter(ended);
    }
  }

  /** Starts the work unless it has been started for these inputs. With no work, forgets the last. */
  follow(inputs: unknown[], work: Work<Value> | undefined): void {
    if (
      inputs.length === this.#inputs.length &&
      inputs.every((input, at) => input === this.#inputs[at])
    ) {
      return;
    }
    this.#inputs = inputs;
    if (work) {
      this.start(work);
    } else {
      this.reset();
    }
  }

  cancel(): void {
    this.#running?.abort();
    this.#enter({ phase: "cancelled" });
  }

  retry(): void {
    if (this.#work) {
      this.start(this.#work);
    }
  }

  reset(): void {
    this.#running?.abort();
    this.#enter({ phase: "idle", value: undefined });
  }

  #enter(state: JobState<Value>): void {
    this.state = { value: this.state.value, ...state };
    for (const listener of this.listeners) {
      listener();
    }
  }
}

/** Draws the component again whenever the job's state changes. */
export function useJobState<Value>(job: Job<Value>): JobState<Value> {
  const [, setState] = useState(job.state);
  useLayoutEffect(() => {
    const listener = (): void => setState(job.state);
    job.listeners.add(listener);
    listener();
    return () => job.listeners.delete(listener);
  }, [job]);
  return job.state;
}

/** The same, and keeps the job up to date with its inputs. */
export function useJob<Value>(
  job: Job<Value>,
  inputs: unknown[],
  work: Work<Value> | undefined,
): JobState<Value> {
  const state = useJobState(job);
  useLayoutEffect(() => job.follow(inputs, work), inputs);
  return state;
}
