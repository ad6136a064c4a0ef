// Answers for a screen. A late answer to an earlier question is dropped, and a new build is asked afresh.

import { address, adjust } from "./address.js";
import { isPassing } from "./api.js";
import { useLayoutEffect, useRef, useState } from "./html.js";
import { ask, session, space } from "./session.js";
import { useCounter } from "./store.js";

const LARGEST_PAGE = 500;

/**
 * Other `keys` are another question. Other `versions` ask the same again, while the old answer stays in view.
 * @template Value
 * @param {() => Promise<Value>} load
 * @returns {Loading<Value>}
 */
export function useLoaded(load, keys, versions = []) {
  const question = JSON.stringify([address.value.space, keys]);
  const [state, setState] = useState({ question: "", value: undefined, error: undefined });
  const [attempt, reload] = useCounter();
  const offline = Boolean(session.value.error);

  useLayoutEffect(() => {
    let wanted = true;
    const keep = (old) => (old.question === question ? old.value : undefined);
    load().then(
      (value) => wanted && setState({ question, value, error: undefined }),
      (error) => wanted && setState((old) => ({ question, error, value: keep(old) })),
    );
    return () => (wanted = false);
  }, [question, space()?.build, attempt, ...versions]);

  useLayoutEffect(() => {
    if (!offline && state.error) reload();
  }, [offline]);

  const change = (revise) =>
    setState((old) => (old.question === question && old.value ? { ...old, value: revise(old.value) } : old));
  return { ...(state.question === question && state), reload, change };
}

/**
 * @template {Unary} M
 * @template {RequestOf<M>} R
 * @param {M} method
 * @param {Checked<M, R>} request
 */
export const useAnswer = (method, request, versions = []) =>
  useLoaded(() => ask(method, /** @type {any} */ (request)), [method, request], versions);

/**
 * A list that grows by pages. The address keeps its length under `lengthKey`, so that a reload finds her row.
 * @template {Paged} M
 * @template {RequestOf<M>} R
 * @template {keyof AnswerOf<M>} Field
 * @param {M} method
 * @param {Checked<M, R>} request
 * @param {Field} field
 * @returns {PagedList<M, Field>}
 */
export function usePages(
  method,
  request,
  field,
  { size = 50, largest = LARGEST_PAGE, versions = [], lengthKey = "rows" } = {},
) {
  const length = useRef(0);
  const [growth, setGrowth] = useState(/** @type {Attempt} */ ({}));

  const pageAfter = (list, limit) =>
    ask(method, /** @type {any} */ ({ ...request, limit, pageToken: list.nextPageToken }));
  const extended = (list, page) => ({
    ...page,
    ...list,
    nextPageToken: page.nextPageToken,
    items: [...list.items, ...(page[field] ?? [])],
  });

  async function load() {
    const wanted = Math.max(size, (lengthKey ? Number(address.value[lengthKey]) : length.current) || 0);
    /** @type {any} */
    let list = { items: [] };
    do {
      list = extended(list, await pageAfter(list, Math.min(wanted - list.items.length, largest)));
    } while (list.nextPageToken && list.items.length < wanted);
    return list;
  }

  const loaded = useLoaded(load, [method, request], versions);
  const shown = useRef();
  shown.current = loaded.value;

  function remember(count) {
    length.current = count;
    if (lengthKey) adjust({ [lengthKey]: count });
  }

  async function more() {
    const list = loaded.value;
    if (!list?.nextPageToken || growth.busy) return;
    setGrowth({ busy: true });
    try {
      const page = await pageAfter(list, size);
      if (shown.current?.nextPageToken === list.nextPageToken) {
        loaded.change((latest) => extended(latest, page));
        remember(list.items.length + size);
      }
      setGrowth({});
    } catch (error) {
      if (isPassing(error)) return setGrowth({ error });
      // The page token has outlived its build, so read the list again from the active one.
      setGrowth({});
      remember(list.items.length + size);
      loaded.reload();
    }
  }

  useLayoutEffect(() => () => (shown.current = null), []);
  return { ...loaded, more, growth };
}

/** Run a task now and then while the page is in view, and at once when it comes back. Gives a way to stop. */
export function poll(task, pause) {
  let timer;
  let stopped = false;
  async function run() {
    if (!document.hidden) await task();
    clearTimeout(timer);
    if (!stopped) timer = setTimeout(run, pause());
  }
  document.addEventListener("visibilitychange", run);
  timer = setTimeout(run, pause());
  return () => {
    stopped = true;
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", run);
  };
}
