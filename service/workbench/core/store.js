// A value that the page shares, and draws itself again for.

import { useLayoutEffect, useState } from "./html.js";

/** @template Value */
export class Store {
  #listeners = new Set();

  /** @param {Value} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {Value} value */
  set(value) {
    this.value = value;
    for (const listener of this.#listeners) listener();
  }

  /** @param {Partial<Value>} fields */
  update(fields) {
    this.set({ ...this.value, ...fields });
  }

  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}

/** Gives a count, and a function that raises it and so draws the component again. */
export function useCounter() {
  const [count, setCount] = useState(0);
  return /** @type {const} */ ([count, () => setCount((old) => old + 1)]);
}

/**
 * @template Value
 * @param {Store<Value>} store
 */
export function useStore(store) {
  const [, redraw] = useCounter();
  useLayoutEffect(() => store.subscribe(redraw), [store]);
  return store.value;
}
