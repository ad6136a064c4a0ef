// Elements are built from nodes and text, never from markup, so the corpus's text stays text.

import { session } from "./api.js";

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const address = (query) => `?${new URLSearchParams({ space: session.space, ...query })}`;
export const termLink = (term) => h("a", { href: address({ term }), lang: session.language }, term);
export const note = (...text) => h("p", { class: "note" }, text);
export const count = (number) => (number ?? 0).toLocaleString("en");
export const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

// "narrower" for DIRECTION_NARROWER.
export const label = (name) => name?.replace(/^[A-Z]+_/, "").toLowerCase() ?? "";

// What a decision makes of its candidate: "antonym", or in a hierarchy "broader".
export const kindOf = ({ relation, newRelation, direction }) =>
  label(direction).replace("unknown", "") || label(newRelation ?? relation);

export const table = (headings, rows) =>
  h("table", {},
    h("thead", {}, h("tr", {}, headings.map((heading) => h("th", { scope: "col" }, heading)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, row.map((cell) => h("td", {}, cell))))));

export function bar(share) {
  const filled = h("i");
  filled.style.width = `${100 * Math.max(0, Math.min(1, share))}%`;
  return h("span", { class: "bar", "aria-hidden": "true" }, filled);
}

export function sentence({ text, spans = [], source, title, defining }) {
  const characters = [...text]; // offsets count code points
  const parts = [];
  let at = 0;
  for (const { start = 0, end } of spans) {
    parts.push(characters.slice(at, start).join(""), h("mark", {}, characters.slice(start, end).join("")));
    at = end;
  }
  return h("blockquote", {},
    h("span", { lang: session.language }, parts, characters.slice(at).join("")),
    h("cite", { title: source }, defining && h("b", {}, "Definition · "), title && `${title} · `, source));
}

let quiet;
export function say(message, failed = false) {
  const status = document.querySelector("#status");
  status.textContent = message;
  status.className = failed ? "failed" : "";
  clearTimeout(quiet);
  quiet = setTimeout(() => (status.textContent = ""), failed ? 12000 : 4000);
}

// Fills a node with what `load` gives, unless a later load has begun.
export async function show(node, load) {
  const turn = (node.turn = Symbol());
  node.setAttribute("aria-busy", "true");
  const content = await load().catch((error) => note(error.message));
  if (node.turn !== turn) return;
  fill(node, content).removeAttribute("aria-busy");
}

export function go(href) {
  history.pushState(null, "", href);
  dispatchEvent(new PopStateEvent("popstate"));
}
