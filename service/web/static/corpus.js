// What the corpus says of a term, in tabs.

import { call } from "./api.js";
import { bar, count, h, note, say, sentence, show, termLink } from "./dom.js";
import { graphOf } from "./graph.js";
import { termField } from "./search.js";

let current = "Examples"; // kept from term to term, so that one can walk through the graph

export function corpusPanel(term) {
  const tabs = {
    Examples: () => examples(term),
    Concordance: () => concordance(term),
    Collocates: () => collocates(term),
    Compare: (other) => comparison(term, other, compareWith),
    Graph: () => graphOf(term),
  };
  const names = Object.keys(tabs);
  const panel = h("div", { class: "scroll", role: "tabpanel", tabindex: 0 });
  const buttons = names.map((name) => h("button", { role: "tab", onclick: () => open(name) }, name));

  function open(name, other) {
    current = panel.ariaLabel = name;
    buttons.forEach((button) => (button.ariaSelected = String(button.textContent === name)));
    show(panel, () => tabs[name](other));
  }

  function compareWith(other) {
    open("Compare", other);
  }

  open(current);
  return { node: h("section", { class: "corpus", "aria-label": "Corpus" }, h("div", { role: "tablist" }, buttons), panel), compareWith };
}

async function examples(term) {
  const { sentences } = await call("Examples", { term });
  return sentences?.map(sentence) ?? note("This space has no sentences.");
}

async function concordance(term, page = "") {
  const { sentences = [], total, nextPageToken } = await call("Concordance", { term, pageToken: page });
  const onclick = ({ target }) => {
    target.disabled = true;
    concordance(term, nextPageToken).then((more) => target.replaceWith(more), (error) => say(error.message, true));
  };
  return h("div", {},
    !page && note(`${count(total)} sentences`), sentences.map(sentence), nextPageToken && h("button", { onclick }, "More"));
}

async function collocates(term) {
  const { left = [], right = [] } = await call("Collocates", { term });
  const side = (title, found) => h("div", {}, h("h3", {}, title), h("ul", {}, found.map((collocate) =>
    h("li", {}, termLink(collocate.term), h("small", {}, count(collocate.count)), bar(collocate.score / 14)))));
  return h("div", { class: "sides" }, side(`… ${term}`, left), side(`${term} …`, right));
}

async function comparison(term, other, compareWith) {
  const field = termField(`Compare ${term} with…`, compareWith);
  if (!other) return [field, note("Or choose a candidate above, and press C.")];
  const answer = await call("Compare", { term, other, limit: 15 }).catch((error) => ({ error }));
  if (answer.error) return [field, note(answer.error.message)];
  const side = (title, contexts = []) => h("div", {}, h("h3", {}, title), h("ul", {}, contexts.map(({ text }) => h("li", {}, text))));
  return [field, h("div", { class: "sides" },
    side(`Only ${answer.term}`, answer.onlyTerm),
    side(`Both (cosine ${(answer.similarity ?? 0).toFixed(2)})`, answer.shared),
    side(`Only ${answer.other}`, answer.onlyOther))];
}
