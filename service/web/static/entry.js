// A term's page: its relations, the evidence for one candidate, and what the corpus says.

import { call, session } from "./api.js";
import { corpusPanel } from "./corpus.js";
import { count, h, note, termLink } from "./dom.js";
import { relationsPanel } from "./relations.js";

export async function entryView(typed) {
  let term, match;
  try {
    ({ term, match } = await call("Resolve", { term: typed }));
  } catch (error) {
    if (error.code !== "not_found") throw error;
    return notFound(typed, error.message);
  }
  const corpus = corpusPanel(term.term);
  const { columns, evidence, options } = await relationsPanel(term.term, corpus.compareWith);
  const facts = [
    term.pos?.join(", ").toLowerCase(),
    term.frequency && `${count(term.frequency)} times in ${count(term.documents)} document${term.documents > 1 ? "s" : ""}`,
    term.forms?.length > 1 && term.forms.slice(0, 6).join(", "),
    term.variants && ["also ", term.variants.map((variant, at) => [at > 0 && ", ", termLink(variant)])],
    match !== "MATCH_EXACT" && `found from “${typed}”`,
  ];
  return h("div", { class: "entry" },
    h("div", { class: "headword" },
      h("h1", { lang: session.language }, term.term), facts.filter(Boolean).map((fact) => h("span", {}, fact)), options),
    columns, evidence, corpus.node);
}

async function notFound(typed, message) {
  const { terms = [] } = await call("Complete", { prefix: typed, limit: 12 });
  return h("article", {},
    h("h1", {}, `No entry for “${typed}”`),
    note(message.replace(/\. Did you mean.*/, ""), "."),
    h("p", { class: "cloud" }, terms.map(({ term }) => termLink(term))));
}
