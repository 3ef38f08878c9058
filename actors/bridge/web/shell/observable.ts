import {useLayoutEffect, useReducer} from 'preact/hooks';

/** State that lives outside components, and tells them when it has changed. */
export class Observable {
  readonly #listeners = new Set<() => void>();

  /** Returns the function that stops the calls. */
  observe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  protected changed(): void {
    for (const listener of this.#listeners) listener();
  }
}

/** Renders the calling component again whenever `state` changes. */
export function useObserved(state: Observable): void {
  const [, render] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => state.observe(render), [state]);
}
