// What the page has to say: the latest message, and every failure until she has dealt with it.

import { Store } from "./store.js";

export const notices = new Store({ message: null, failures: [] });

/** `undoes` is the change that the message offers to take back. */
export const say = (text, undoes = null) => notices.update({ message: { text, undoes } });

export const hush = () => notices.update({ message: null });

export function complain(text, retry = null) {
  const others = notices.value.failures.filter((failure) => failure.retry || failure.text !== text);
  notices.update({ message: null, failures: [...others, { text, retry }] });
}

export function dismiss(failure) {
  notices.update({ failures: notices.value.failures.filter((other) => other !== failure) });
}

export const report = (error) => complain(error.message);
