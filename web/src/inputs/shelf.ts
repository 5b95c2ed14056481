/** All that the page has been given, and what its tables are together. */
import type { Tables } from "tunedb";
import { resident } from "../engine/client";
import { Store } from "../engine/store";
import { cameWithPage, type Draft, type Input, namedApart, ofKinds, operandOf } from "./input";
import { forget, forgetAll, store } from "./storage";

export interface Workspace extends Tables {
  /** All of every kind, but for those that came with the page and are not in use. */
  inputs: Input[];
  /** Those of tables. */
  sources: Input[];
  /** Those that came with the page, and that the user has removed. */
  leftOut: Input[];
}

let lastRank = 0;

/** Rises across reloads too, so that what is added comes after what was stored. */
export function nextRank(): number {
  lastRank = Math.max(lastRank + 1, Date.now());
  return lastRank;
}

export function makeInput(draft: Draft, rank: number): Input {
  return { ...draft, rank, id: String(nextRank()) };
}

const EMPTY: Workspace = {
  libraries: [],
  formats: [],
  tables: [],
  inputs: [],
  sources: [],
  leftOut: [],
};

export class Shelf extends Store<Workspace> {
  #held: Input[] = [];
  #changes: Promise<unknown> = Promise.resolve();
  /** The names in the address of what the user has removed since the page was opened. */
  readonly removedNames = new Set<string>();

  constructor() {
    super(EMPTY);
  }

  /** Takes the place of `earlier`, if that is still there. Fails if the tables cannot be joined. */
  add(input: Input, earlier?: Input): Promise<Input> {
    return this.#inTurn(async () => {
      const others = this.#held.filter(({ id }) => id !== earlier?.id);
      const named = namedApart(input, others);
      const isForStorage = named.database && !cameWithPage(named) && !named.isStored;
      const added = isForStorage ? await stored(named) : named;
      await this.#publish([...others, added], this.state.leftOut).catch(async (error: Error) => {
        await (added.isStored && forget(added));
        throw error;
      });
      this.removedNames.delete(linkNameOf(added));
      return added;
    });
  }

  /** What the page starts with. */
  fill(inputs: Input[], leftOut: Input[]): Promise<void> {
    return this.#inTurn(() => this.#publish(inputs, leftOut));
  }

  remove(...inputs: Input[]): Promise<void> {
    return this.#inTurn(async () => {
      for (const input of inputs) {
        await (input.isStored && forget(input));
        this.removedNames.add(linkNameOf(input));
      }
      await this.#publish(
        this.#held.filter(({ id }) => !inputs.some((input) => input.id === id)),
        [...this.state.leftOut, ...inputs.filter(cameWithPage)],
      );
    });
  }

  putBack(input: Input): Promise<void> {
    const leftOut = (): Input[] => this.state.leftOut.filter((other) => other !== input);
    return this.#inTurn(() => this.#publish([...this.#held, input], leftOut()));
  }

  async forgetStored(): Promise<void> {
    await this.remove(...this.#held.filter(({ isStored }) => isStored));
    await forgetAll();
  }

  #inTurn<Value>(change: () => Promise<Value>): Promise<Value> {
    const changed = this.#changes.then(change);
    this.#changes = changed.catch(() => {});
    return changed;
  }

  /** The bundled database serves only while there is no other source. */
  async #publish(held: Input[], leftOut: Input[]): Promise<void> {
    const ordered = held.toSorted((left, right) => left.rank - right.rank);
    const hasOwn = ofKinds(ordered, "tables").some(({ origin }) => origin !== "bundled");
    const inputs = ordered.filter(({ origin }) => origin !== "bundled" || !hasOwn);
    const sources = ofKinds(inputs, "tables");
    const idsOf = (some: Input[]): string => some.map(({ id }) => id).join();
    const isSame = this.state !== EMPTY && idsOf(sources) === idsOf(this.state.sources);
    const tables = isSame ? this.state : await resident.call("tables", sources.map(operandOf));
    this.#held = ordered;
    this.set({ ...tables, inputs, sources, leftOut });
  }
}

async function stored(input: Input): Promise<Input> {
  try {
    await store(input);
    return { ...input, isStored: true };
  } catch (error) {
    const warning = `${input.name} will not survive a reload, as the browser cannot store it: ${error}`;
    return { ...input, warnings: [...input.warnings, warning] };
  }
}

/** An address lists the inputs that its page does not bring along: each by its URL, or else its name. */
export function linkNameOf({ url, name }: Input): string {
  return url ?? name;
}

export const shelf = new Shelf();
