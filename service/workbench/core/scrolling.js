// Each screen, term and tab has a scroll position of its own, which outlives a reload.

import { useLayoutEffect } from "./html.js";

const HER_OWN_MOVES = ["wheel", "pointerdown", "keydown"];

history.scrollRestoration = "manual";

export function useScrollMemory(place) {
  useLayoutEffect(() => {
    const key = `scroll ${place}`;
    const top = Number(sessionStorage.getItem(key));
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    let restoring = top > 0;

    // The content comes later, so the position is tried again as the page grows.
    function restore() {
      scrollTo(0, top);
      restoring = Math.abs(scrollY - top) > 1;
    }
    const growth = new ResizeObserver(() => restoring && restore());

    restore();
    growth.observe(document.body);
    for (const move of HER_OWN_MOVES) addEventListener(move, () => (restoring = false), options);
    addEventListener("scroll", () => restoring || sessionStorage.setItem(key, String(scrollY)), options);
    return () => {
      growth.disconnect();
      listening.abort();
    };
  }, [place]);
}
