// Why a candidate is proposed.

import { call } from "./api.js";
import { bar, count, h, label, note, sentence, termLink, when } from "./dom.js";

const REASONS = 4;
const SENTENCES = 3;

export async function evidenceOf(term, candidate, relation, decision, buttons) {
  const explained = await call("Explain", { term, related: candidate.term, relation }).catch((error) => ({ warnings: [error.message] }));
  const { reasons = [], patterns = [], warnings = [] } = explained;
  const quotes = patterns.length
    ? patterns.map((p) => [h("h3", {}, `“${p.text}”`, h("small", {}, ` × ${count(p.count)}`)), sentence(p.sentence)])
    : await together(term, candidate.term);
  return [
    h("h2", {}, termLink(candidate.term), h("small", {},
      [`for ${label(relation)}`, candidate.pos?.toLowerCase(), candidate.frequency && `${count(candidate.frequency)} times`].filter(Boolean).join(" · "))),
    h("div", { class: "actions" }, buttons.slice(0, 4), h("span", {}, h("small", {}, "Accept as"), buttons.slice(4))),
    h("div", { class: "scroll", tabindex: 0 },
      decision && note(`Marked ${label(decision.verdict)} by ${decision.editor}, ${when(decision.decideTime)}.`),
      warnings.map((warning) => h("p", { class: "warning" }, warning)),
      h("ul", { class: "reasons" }, reasons.slice(0, REASONS).map(({ text, weight }) => h("li", {}, bar(weight / reasons[0].weight), text))),
      quotes),
  ];
}

async function together(term, other) {
  const { sentences = [], total } = await call("Concordance", { term, other, limit: SENTENCES });
  if (!total) return note("No sentence has both terms.");
  return [h("h3", {}, "In one sentence", h("small", {}, ` × ${count(total)}`)), sentences.map(sentence)];
}
