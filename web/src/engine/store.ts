import { useLayoutEffect, useState } from "preact/hooks";

/** A value that outlives the components that show it. */
export class Store<State> {
  readonly #listeners = new Set<() => void>();
  #state: State;

  constructor(state: State) {
    this.#state = state;
  }

  get state(): State {
    return this.#state;
  }

  protected set(state: State): void {
    this.#state = state;
    for (const listener of this.#listeners) {
      listener();
    }
  }

  /** Returns the function that ends the listening. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    listener();
    return () => this.#listeners.delete(listener);
  }
}

/** Draws the component again whenever the state changes. */
export function useStore<State>(store: Store<State>): State {
  const [, setState] = useState(store.state);
  useLayoutEffect(() => store.listen(() => setState(store.state)), [store]);
  return store.state;
}
