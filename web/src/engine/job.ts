/** Long work, in a worker of its own that cancelling ends. A job outlives the view that shows it. */
import { Engine } from "./client";
import { Store } from "./store";

type Work<Value> = (engine: Engine, signal: AbortSignal) => Promise<Value>;

export interface JobState<Value> {
  phase: "idle" | "running" | "done" | "failed" | "cancelled";
  /** Stands for the inputs of the work. */
  key?: string;
  progress?: string;
  value?: Value;
  failure?: string;
}

export class Job<Value> extends Store<JobState<Value>> {
  #work?: Work<Value>;
  #running?: AbortController;

  constructor() {
    super({ phase: "idle" });
  }

  /** Ends a run that is under way, and forgets the last result. */
  async start(work: Work<Value>, key?: string): Promise<void> {
    this.#running?.abort();
    this.#work = work;
    const running = new AbortController();
    const { signal } = running;
    this.#running = running;
    const engine = new Engine(
      (progress) => signal.aborted || this.set({ phase: "running", key, progress }),
    );
    signal.onabort = () => engine.stop();
    this.set({ phase: "running", key });
    const ended = await work(engine, signal).then(
      (value): JobState<Value> => ({ phase: "done", key, value }),
      (error: Error): JobState<Value> => ({ phase: "failed", key, failure: error.message }),
    );
    if (!signal.aborted) {
      running.abort();
      this.set(ended);
    }
  }

  cancel(): void {
    this.#running?.abort();
    this.set({ phase: "cancelled", key: this.state.key });
  }

  retry(): void {
    if (this.#work) {
      this.start(this.#work, this.state.key);
    }
  }

  reset(): void {
    this.#running?.abort();
    this.set({ phase: "idle" });
  }
}
