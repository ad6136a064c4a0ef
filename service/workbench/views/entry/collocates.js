// A term's collocations, grouped by grammar, and the words that set it apart from another.

import { address, go, href } from "../../core/address.js";
import { html } from "../../core/html.js";
import { useAnswer } from "../../core/loading.js";
import { mayEdit } from "../../core/session.js";
import { count } from "../../core/words.js";
import { write } from "../../core/writing.js";
import { Bar, Empty, TermLink, whenLoaded } from "../../parts/basics.js";
import { TermField } from "../../parts/term-field.js";
import { collocationsOf, dropCollocation, keepCollocation } from "../concept/collocations.js";

const HIGHEST_LOG_DICE = 14;
const IN_A_GROUP = 12;

/** @type {Partial<Record<pb.GrammaticalRelation, string>>} */
export const GRAMMAR = {
  GRAMMATICAL_RELATION_OBJECT_OF: "Object of",
  GRAMMATICAL_RELATION_SUBJECT_OF: "Subject of",
  GRAMMATICAL_RELATION_OBJECTS: "Its objects",
  GRAMMATICAL_RELATION_SUBJECTS: "Its subjects",
  GRAMMATICAL_RELATION_MODIFIERS: "Modifiers",
  GRAMMATICAL_RELATION_MODIFIES: "What it modifies",
  GRAMMATICAL_RELATION_PREPOSITIONAL: "With a preposition",
  GRAMMATICAL_RELATION_AND_OR: "And, or",
};

export const compareWith = (other) => go(href({ ...address.value, tab: "compare", other }));

function Side({ title, items = [], draw }) {
  return html`
    <div>
      <h2 class="label">${title}</h2>
      ${items.length
        ? html`
            <ul class="measures">
              ${items.map((item) => html`<li>${draw(item)}</li>`)}
            </ul>
          `
        : html`<p class="note">None.</p>`}
    </div>
  `;
}

/** @param {{entry: Entry, relation: pb.GrammaticalRelation, collocate: pb.CollocatesResponse.Collocate}} props */
function Collocation({ entry, relation, collocate: { term, wording, count: times } }) {
  const sentences = href({ ...address.value, tab: "concordance", near: term, grammar: relation, rows: "" });
  const isKept = collocationsOf(entry).includes(wording);
  const toggle = () => write((isKept ? dropCollocation : keepCollocation)(entry, wording));
  return html`
    <a class="collocation" href=${sentences} lang=${entry.language} dir="auto">${wording}</a>
    <small>${count(times)} ×</small>
    ${mayEdit() && html`
      <button class="link" aria-label="Keep “${wording}”" aria-pressed=${isKept} onClick=${toggle}>
        ${isKept ? "Kept" : "Keep"}
      </button>
    `}
  `;
}

/** @param {{entry: Entry, groups: pb.CollocatesResponse.Group[]}} props */
function Sketch({ entry, groups }) {
  /** @param {pb.CollocatesResponse.Group} group */
  const group = ({ relation, collocates }) => html`
    <${Side}
      title=${GRAMMAR[relation]}
      items=${collocates}
      draw=${(collocate) => html`<${Collocation} entry=${entry} relation=${relation} collocate=${collocate} />`}
    />
  `;
  return html`<div class="sides sketch">${groups.map(group)}</div>`;
}

/** @param {{entry: Entry}} props */
export function Collocates({ entry }) {
  const answer = useAnswer("Collocates", { term: entry.term, limit: IN_A_GROUP });
  const draw = (collocate) => html`
    <${TermLink} term=${collocate.term} />
    <small>
      <a href=${href({ ...address.value, tab: "concordance", near: collocate.term, grammar: "" })}>
        ${count(collocate.count)} ×
      </a>
    </small>
    <${Bar} share=${collocate.score / HIGHEST_LOG_DICE} />
  `;
  return whenLoaded(answer, ({ groups, left, right }) => html`
    ${groups && html`<${Sketch} entry=${entry} groups=${groups} />`}
    <details class="neighbours" open=${!groups}>
      <summary>Words within two places of it</summary>
      <div class="sides">
        <${Side} title="Before it" items=${left} draw=${draw} />
        <${Side} title="After it" items=${right} draw=${draw} />
      </div>
    </details>
  `);
}

function Contexts({ term, other }) {
  const answer = useAnswer("Compare", { term, other, limit: 15 });
  const draw = ({ text }) => text;
  return whenLoaded(answer, (found) => html`
    <div class="sides">
      <${Side} title="Only ${found.term}" items=${found.onlyTerm} draw=${draw} />
      <${Side} title="Both (cosine ${(found.similarity ?? 0).toFixed(2)})" items=${found.shared} draw=${draw} />
      <${Side} title="Only ${found.other}" items=${found.onlyOther} draw=${draw} />
    </div>
  `);
}

export function Comparison({ entry: { term } }) {
  const { other } = address.value;
  return html`
    <div class="filters"><${TermField} name="Compare with…" onChoose=${compareWith} /></div>
    ${other
      ? html`<${Contexts} term=${term} other=${other} />`
      : html`
          <${Empty} title="What sets it apart?">
            Name another term, to see the words that go with one, the other or both.
          <//>
        `}
  `;
}
