/** The drops and URLs that are being read, each on its own, and the files that were refused. */
import type { Upload } from "../engine/blobs";
import type { Engine } from "../engine/client";
import { Job } from "../engine/job";
import { Store } from "../engine/store";
import { type Input, isUnread, nameOfMany } from "./input";
import { Intake, type Receiver } from "./intake";
import { makeInput, nextRank, shelf } from "./shelf";
import { uploadOfUrl } from "./uploads";

export interface Arrival {
  /** What has no outcome yet. */
  name: string;
  job: Job<void>;
}

export interface Refusal {
  name: string;
  reason: string;
}

interface Offer {
  name: string;
  obtain(signal: AbortSignal): Upload[] | Promise<Upload[]>;
  origin: Input["origin"];
  url?: string;
  /** Skips asking what the files are. */
  isTables?: boolean;
}

/** One offer on its way to the shelf. After a cancel, it goes on with what was left. */
class Delivery implements Arrival, Receiver {
  readonly job = new Job<void>();
  readonly added: Input[] = [];
  readonly #rank = nextRank();
  readonly #offer: Offer;
  readonly #onRefusal: (refusal: Refusal) => void;
  #left?: Set<Upload>;
  /** An installed library that is on the shelf while it is still being read. */
  #unread?: Promise<Input>;

  constructor(offer: Offer, onRefusal: (refusal: Refusal) => void) {
    this.#offer = offer;
    this.#onRefusal = onRefusal;
  }

  get name(): string {
    const names = [...(this.#left ?? [])].map(({ name }) => name);
    return this.#offer.url ?? (nameOfMany(names) || this.#offer.name);
  }

  async run(engine: Engine, signal: AbortSignal): Promise<void> {
    signal.addEventListener("abort", () => this.#withdraw());
    try {
      this.#left ??= new Set(await this.#offer.obtain(signal));
      const intake = new Intake(engine, this);
      const uploads = [...this.#left];
      await (this.#offer.isTables ? intake.takeTables(uploads[0] as Upload) : intake.take(uploads));
    } catch (error) {
      signal.throwIfAborted();
      this.#onRefusal({ name: this.name, reason: (error as Error).message });
    }
  }

  async accept(...[draft, given]: Parameters<Receiver["accept"]>): Promise<void> {
    const { origin, url } = this.#offer;
    const input = makeInput({ ...draft, origin, url }, this.#rank);
    this.#settle(given);
    if (isUnread(input)) {
      this.#unread = shelf.add(input);
      await this.#unread;
    } else {
      const earlier = this.#unread;
      this.#unread = undefined;
      this.added.push(await shelf.add(input, await earlier));
    }
  }

  refuse(upload: Upload, reason: string): void {
    this.#settle([upload]);
    this.#withdraw();
    this.#onRefusal({ name: this.#offer.url ?? upload.name, reason });
  }

  open(folder: Upload, files: Upload[]): void {
    this.#settle([folder]);
    for (const file of files) {
      this.#left?.add(file);
    }
  }

  #settle(uploads: Upload[]): void {
    for (const upload of uploads) {
      this.#left?.delete(upload);
    }
  }

  #withdraw(): void {
    this.#unread?.then(
      (input) => shelf.remove(input),
      () => {},
    );
    this.#unread = undefined;
  }
}

class Arrivals extends Store<{ arrivals: Arrival[]; refusals: Refusal[] }> {
  /** Told of all that one drop has added. */
  onAdded?: (inputs: Input[]) => void;

  constructor() {
    super({ arrivals: [], refusals: [] });
  }

  add(uploads: Upload[] | Promise<Upload[]>, origin: Input["origin"] = "files"): void {
    this.#deliver({ name: "the dropped files", obtain: () => uploads, origin });
  }

  addUrl(url: string): void {
    const obtain = async (signal: AbortSignal): Promise<Upload[]> => [
      await uploadOfUrl(url, signal),
    ];
    this.#deliver({ name: url, obtain, origin: "url", url });
  }

  /** For a log that has winners in it. */
  async takeAsTables(input: Input): Promise<void> {
    const { name, uploads, origin, url } = input;
    await shelf.remove(input);
    this.#deliver({ name, obtain: () => uploads, origin, url, isTables: true });
  }

  refuse(refusal: Refusal): void {
    this.set({ ...this.state, refusals: [...this.state.refusals, refusal] });
  }

  dismiss(...gone: (Arrival | Refusal)[]): void {
    const { arrivals, refusals } = this.state;
    this.set({
      arrivals: arrivals.filter((arrival) => !gone.includes(arrival)),
      refusals: refusals.filter((refusal) => !gone.includes(refusal)),
    });
  }

  #deliver(offer: Offer): void {
    const delivery = new Delivery(offer, (refusal) => this.refuse(refusal));
    this.set({ ...this.state, arrivals: [...this.state.arrivals, delivery] });
    delivery.job.start(async (engine, signal) => {
      await delivery.run(engine, signal);
      this.dismiss(delivery);
      this.onAdded?.(delivery.added);
    });
  }
}

export const arrivals = new Arrivals();
