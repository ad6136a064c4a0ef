// The collocations that an entry keeps. Each is a field of its term, under TBX's name for it.

import { html } from "../../core/html.js";
import { mayEdit } from "../../core/session.js";
import { baseLanguage } from "../../core/words.js";
import { write } from "../../core/writing.js";
import { Icon } from "../../parts/basics.js";
import { addTo, inLanguage, revise } from "./edits.js";

const NAME = "collocation";

/** @param {pb.Concept.Field} field */
export const isCollocation = ({ name }) => name === NAME;

/** @param {pb.Concept.Term} term */
const wordingsOf = ({ fields = [] }) => fields.filter(isCollocation).map(({ value }) => value);

/** @param {Pick<Entry, "concept" | "language">} entry */
export const collocationsOf = ({ concept, language }) => inLanguage(concept?.terms, language).flatMap(wordingsOf);

/** @param {Entry} entry */
export const keepCollocation = (entry, value) =>
  addTo(entry, `Kept the collocation “${value}”`, { fields: [{ name: NAME, value }] });

/** @param {Pick<Entry, "concept" | "language">} entry */
export function dropCollocation({ concept, language }, value) {
  return revise(concept, `Removed the collocation “${value}”`, (current) => {
    for (const term of inLanguage(current.terms, language)) {
      term.fields = term.fields?.filter((field) => !isCollocation(field) || field.value !== value);
    }
  });
}

/** @param {{concept: pb.Concept, term: pb.Concept.Term}} props */
export function KeptCollocations({ concept, term }) {
  const drop = (wording) => write(dropCollocation({ concept, language: baseLanguage(term.language) }, wording));
  return wordingsOf(term).map((wording) => html`
    <div class="passage collocation">
      <div>
        <p lang=${term.language} dir="auto">${wording}</p>
        <cite>Collocation</cite>
      </div>
      ${mayEdit() && html`
        <button class="close" aria-label="Remove “${wording}”" onClick=${() => drop(wording)}>
          <${Icon} name="rejected" />
        </button>
      `}
    </div>
  `);
}
