// The address holds her whole place: the screen, its filters and its selection. So Back, reload and links keep it.

import { enclosing } from "./html.js";
import { Store } from "./store.js";

// Browsers refuse more than about ten rewrites a second, which a held arrow key would pass.
const REWRITE_PAUSE = 110;

const parse = (search) => Object.fromEntries(new URLSearchParams(search));

export const address = new Store(parse(location.search));

export function href(place) {
  const given = Object.entries({ space: address.value.space, ...place }).filter(([, value]) => value);
  return `?${new URLSearchParams(given)}`;
}

/** An entry opens on the kind of evidence that she is reading, so that she can walk from term to term. */
export function entryHref(term, place = {}) {
  const { tab, ranking, kind, k, depth } = address.value;
  return href({ term, tab, ranking, kind, k, depth, ...place });
}

let pause = null;

function rewrite() {
  const wanted = href(address.value);
  pause = null;
  if (wanted === (location.search || "?")) return;
  history.replaceState(null, "", wanted);
  pause = setTimeout(rewrite, REWRITE_PAUSE);
}

/** Go to another place, from which Back returns. */
export function go(target) {
  clearTimeout(pause);
  rewrite();
  if (target !== location.search) history.pushState(null, "", target);
  address.set(parse(target));
}

/** Change something within this place. */
export function adjust(fields) {
  address.set(parse(href({ ...address.value, ...fields })));
  if (!pause) rewrite();
}

/** Change a filter, so that the list starts again. */
export const refine = (fields) => adjust({ pick: "", rows: "", ...fields });

addEventListener("popstate", () => address.set(parse(location.search)));
addEventListener("click", (event) => {
  const target = enclosing(event, "a")?.getAttribute("href");
  if (!target?.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(target);
});
