// The filters of the extracted list, and the request that they make.

import { address } from "../../core/address.js";
import { html } from "../../core/html.js";
import { space, spaces } from "../../core/session.js";
import { Choice, chosen, TextFilter, Toggle } from "../../parts/filters.js";

const STATES = [
  ["open", "To sift"],
  ["accepted", "Accepted"],
  ["rejected", "Rejected"],
  ["in_termbase", "In the termbase"],
  ["unspecified", "All"],
];
const LENGTHS = [
  ["", "Any length"],
  ["one", "Single words"],
  ["several", "Several words"],
];
const CLASSES = [
  ["", "Any word class"],
  ["NOUN", "Nouns"],
  ["VERB", "Verbs"],
  ["ADJ", "Adjectives"],
  ["names", "Names"],
];
const FREQUENCIES = [
  ["", "Any frequency"],
  ["2", "Twice or more"],
  ["5", "5 times or more"],
  ["20", "20 times or more"],
];

/** @returns {pb.TermCandidateFilter} */
function filterOfAddress() {
  const length = chosen("length", LENGTHS);
  const wordClass = chosen("class", CLASSES);
  return {
    state: /** @type {pb.TermCandidateFilter.State} */ (`STATE_${chosen("state", STATES).toUpperCase()}`),
    contains: address.value.q,
    likely: Boolean(address.value.likely) && wordClass !== "names",
    defined: Boolean(address.value.defined),
    names: wordClass === "names",
    pos: wordClass && wordClass !== "names" ? [wordClass] : [],
    minWords: length === "several" ? 2 : 0,
    maxWords: length === "one" ? 1 : 0,
    minFrequency: Number(chosen("frequency", FREQUENCIES)),
  };
}

function references() {
  const alike = spaces().filter((other) => other !== space() && other.build && other.language === space().language);
  return [["", "Against general language"], ...alike.map(({ name }) => [name, `Against ${name}`])];
}

export const requestOfAddress = () => ({ filter: filterOfAddress(), reference: chosen("reference", references()) });

export function Filters() {
  const against = references();
  return html`
    <div class="filters">
      <${TextFilter} name="Filter the candidates" field="q" />
      <${Choice} name="State" field="state" options=${STATES} />
      <${Choice} name="Length" field="length" options=${LENGTHS} />
      <${Choice} name="Word class" field="class" options=${CLASSES} />
      <${Choice} name="Frequency" field="frequency" options=${FREQUENCIES} />
      ${against.length > 1 && html`<${Choice} name="Reference corpus" field="reference" options=${against} />`}
      <${Toggle} name="Likely only" field="likely" />
      <${Toggle} name="Defined only" field="defined" />
    </div>
  `;
}
