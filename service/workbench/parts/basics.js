// Small things that every screen uses.

import { entryHref } from "../core/address.js";
import { isPassing } from "../core/api.js";
import { html, useLayoutEffect } from "../core/html.js";
import { space } from "../core/session.js";

const ICONS = {
  accepted: "M3 8.5l3.2 3.2L13 4.8",
  rejected: "M4 4l8 8M12 4l-8 8",
  relabelled: "M3 8h10M9 4l4 4-4 4",
  down: "M4 6l4 4 4-4",
  right: "M6 4l4 4-4 4",
  more: "M3 8h.3M7.85 8h.3M12.7 8h.3",
  upload: "M8 10.5V2.5M5 5.5l3-3 3 3M2.5 10.5v3h11v-3",
};

export function Icon({ name }) {
  return html`<svg class="icon ${name}" viewBox="0 0 16 16" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;
}

export function Bar({ share = 0 }) {
  const width = `${100 * Math.max(0, Math.min(1, share))}%`;
  return html`<span class="bar" aria-hidden="true"><i style=${{ width }} /></span>`;
}

export function TermLink({ term, place = space() }) {
  return html`<a href=${entryHref(term, { space: place.name })} lang=${place.language}>${term}</a>`;
}

/** @param {{terms: pb.Term[]}} props */
export function Cloud({ terms = [] }) {
  return html`
    <p class="cloud">
      ${terms.map(({ term }) => html`<${TermLink} term=${term} />`)}
    </p>
  `;
}

/** The screen's heading, which also names the browser's tab. */
export function Title({ text, lang }) {
  useLayoutEffect(() => {
    document.title = `${text} · Termspace`;
  }, [text]);
  return html`<h1 lang=${lang} dir="auto" tabindex="-1">${text}</h1>`;
}

export function Empty({ title, children }) {
  return html`
    <div class="empty">
      <strong>${title}</strong>
      <p>${children}</p>
    </div>
  `;
}

/**
 * Draws the answer once there is one, and until then says how it stands.
 * @template Value
 * @param {Loading<Value>} loading
 * @param {(value: Value) => unknown} [draw]
 */
export function whenLoaded({ value, error, reload }, draw) {
  const problem =
    error &&
    html`
      <p class=${error.code === "not_found" ? "note" : "warning"}>
        ${error.message}${" "}${isPassing(error) && html`<button class="link" onClick=${reload}>Try again</button>`}
      </p>
    `;
  if (value === undefined) return problem ?? html`<p class="loading" aria-busy="true">Loading…</p>`;
  return html`${problem}${draw(value)}`;
}

/** @param {{of: PagedList<Paged, never>}} props */
export function More({ of: { value, more, growth } }) {
  if (!value?.nextPageToken) return null;
  return html`
    <p class="paging">
      <button onClick=${more} aria-busy=${growth.busy}>Show more</button>
      ${growth.error && html`<span class="warning" role="alert">${growth.error.message}</span>`}
    </p>
  `;
}

/** `links` are [text, href, whether it is the current one]. */
export function Tabs({ name, links, kind = "tabs" }) {
  return html`
    <nav class=${kind} aria-label=${name}>
      ${links.map(([text, href, current]) => html`<a href=${href} aria-current=${current ? "page" : null}>${text}</a>`)}
    </nav>
  `;
}
