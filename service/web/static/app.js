// The header, and which view an address shows.

import { call, session, stream } from "./api.js";
import { buildsView } from "./builds.js";
import { decisionsView } from "./decisions.js";
import { address, fill, go, h, note, say, show, termLink } from "./dom.js";
import { entryView } from "./entry.js";
import { termField } from "./search.js";

const $ = (selector) => document.querySelector(selector);
const VIEWS = { builds: buildsView, decisions: decisionsView };
const search = termField("Search for a term", (term) => go(address({ term })));

async function view() {
  const query = new URLSearchParams(location.search);
  const { spaces = [] } = await call("ListSpaces");
  if (!spaces.length) return note("There is no space yet. Make one with: ingest build --config termspace.toml");
  const usual = spaces.find(({ name }) => name === localStorage.getItem("space")) ?? spaces[0];
  session.space = query.get("space") || usual.name;
  session.language = spaces.find(({ name }) => name === session.space)?.language;
  fill($("#space"), spaces.map(({ name }) => h("option", { selected: name === session.space }, name)));
  $("#home").href = address({});
  for (const name of Object.keys(VIEWS)) {
    $(`#${name}`).href = address({ view: name });
    $(`#${name}`).ariaCurrent = name === query.get("view") ? "page" : null;
  }
  const term = query.get("term")?.trim();
  document.title = term ? `${term} · Termspace` : "Termspace";
  return term ? entryView(term) : Object.hasOwn(VIEWS, query.get("view")) ? VIEWS[query.get("view")]() : welcome();
}

async function welcome() {
  const { terms = [] } = await call("Complete", { limit: 80 });
  search.querySelector("input").focus();
  return h("article", {},
    h("h1", {}, "Which entry are you writing?"),
    note("Search for a term, or begin with one of the most frequent."),
    h("p", { class: "cloud" }, terms.map(({ term }) => termLink(term))));
}

function tokenForm(error) {
  if (error.code !== "unauthenticated") throw error;
  const input = h("input", { type: "password", "aria-label": "Token", required: true, pattern: "\\s*[!-~]+\\s*" });
  const onsubmit = (event) => {
    event.preventDefault();
    localStorage.setItem("token", input.value.trim());
    render();
  };
  return h("article", {},
    h("h1", {}, "This service needs a token"),
    note(localStorage.getItem("token") ? error.message : "Your administrator makes one for you."),
    h("form", { onsubmit }, input, " ", h("button", {}, "Sign in")));
}

async function render() {
  await show($("main"), () => view().catch(tokenForm));
  $("[data-first]")?.focus({ preventScroll: true });
}

async function download(format) {
  const parts = await stream("Export", { format });
  const file = new Blob(parts.map(({ data }) => Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))));
  h("a", { href: URL.createObjectURL(file), download: `${session.space}.${format}` }).click();
}

$("#search").append(search);
$("#editor").value = localStorage.getItem("editor") ?? "";
$("#editor").oninput = ({ target }) => localStorage.setItem("editor", target.value);
$("#space").onchange = ({ target }) => {
  localStorage.setItem("space", target.value);
  go(address({ space: target.value }));
};
$("#export").onchange = ({ target }) => {
  download(target.value).catch((error) => say(error.message, true));
  target.value = "";
};
addEventListener("click", (event) => {
  const href = event.target.closest("a")?.getAttribute("href");
  if (!href?.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(href);
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input")) return;
  event.preventDefault();
  search.querySelector("input").focus();
});
addEventListener("popstate", render);
render();
