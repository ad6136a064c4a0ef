// The termbase's concepts, to browse, search and filter.

import { address, href } from "../../core/address.js";
import { changes } from "../../core/changes.js";
import { html } from "../../core/html.js";
import { useAnswer, usePages } from "../../core/loading.js";
import { capital, count, counted, joined, languageName } from "../../core/words.js";
import { Empty, More, whenLoaded } from "../../parts/basics.js";
import { Choice, chosen, TextFilter, Toggle } from "../../parts/filters.js";
import { Rows, selectedOf } from "../../parts/rows.js";
import { FLAWS } from "../concept/concept.js";
import { statusNamed } from "../concept/terms.js";
import { ConceptRow } from "./concept-row.js";
import { TermbaseHeading } from "./heading.js";
import { STATES, stateNamed } from "./review.js";

const STATUSES = [
  ["", "Any status"],
  ...["preferred", "admitted", "deprecated"].map((status) => [status, `Has a term ${status}`]),
];
const BY_STATE = [["", "Any state"], ...STATES.map((state) => [state, capital(state)])];
const OWN_FLAWS = ["FLAW_NO_DEFINITION", "FLAW_SEVERAL_PREFERRED", "FLAW_ONLY_DEPRECATED"];
const GAPS = [["", "Complete or not"], ...OWN_FLAWS.map((flaw) => [flaw, FLAWS[flaw]])];

/** @returns {pb.ListConceptsRequest} */
function requestOfAddress() {
  const { q, has, lacks, subject, commented } = address.value;
  const status = chosen("status", STATUSES);
  const state = chosen("state", BY_STATE);
  return {
    query: q,
    language: has,
    lacksLanguage: lacks,
    subject,
    status: status ? statusNamed(status) : undefined,
    flaw: chosen("flaw", GAPS) || undefined,
    state: state ? stateNamed(state) : undefined,
    commented: Boolean(commented),
  };
}

/** @param {pb.DescribeTermbaseResponse} termbase */
function Filters({ languages = [], subjects = [] }) {
  const byLanguage = (none, word) => [
    ["", none],
    ...languages.map(({ name }) => [name, `${word} ${languageName(name)}`]),
  ];
  const bySubject = [
    ["", "Any subject"],
    ...subjects.map(({ name, concepts }) => [name, `${name} (${count(concepts)})`]),
  ];
  return html`
    <div class="filters">
      <${TextFilter} name="Search the termbase" field="q" />
      ${languages.length > 1 && html`
        <${Choice} name="Has a language" field="has" options=${byLanguage("Any language", "With")} />
        <${Choice} name="Lacks a language" field="lacks" options=${byLanguage("Translated or not", "Without")} />
      `}
      ${subjects.length > 0 && html`<${Choice} name="Subject" field="subject" options=${bySubject} />`}
      <${Choice} name="Status" field="status" options=${STATUSES} />
      <${Choice} name="Gaps" field="flaw" options=${GAPS} />
      <${Choice} name="Review state" field="state" options=${BY_STATE} />
      <${Toggle} name="With comments" field="commented" />
    </div>
  `;
}

export function Concepts() {
  const versions = [changes.value.revision];
  const { concepts, languages = [], subjects } = useAnswer("DescribeTermbase", {}, versions).value ?? {};
  const request = requestOfAddress();
  const list = usePages("ListConcepts", request, "concepts", { versions });
  const isFiltered = Object.values(request).some(Boolean);

  /** @param {typeof list.value} pages */
  function rows({ items, nextPageToken }) {
    if (!items.length && isFiltered) return html`<${Empty} title="No concept matches">Try fewer filters.<//>`;
    if (!items.length) {
      return html`
        <${Empty} title="The termbase is empty">
          <a href=${href({ view: "terms" })}>Accept some terms</a>
          , or import the client's glossary.
        <//>
      `;
    }
    const selected = selectedOf(items.map(({ id }) => id));
    const size = isFiltered
      ? `${count(items.length)}${nextPageToken ? " and more" : ""} of ${counted(concepts, "concept")}`
      : joined(
          counted(concepts, "concept"),
          ...languages.map((one) => `${count(one.concepts)} in ${languageName(one.name)}`),
        );
    return html`
      <${Rows} name="Concepts" onNearEnd=${list.more}>
        <div class="list-head"><small>${concepts && size}</small></div>
        <ul>
          ${items.map((concept) => html`
            <${ConceptRow} key=${concept.id} concept=${concept} selected=${concept.id === selected} />
          `)}
        </ul>
        <${More} of=${list} />
      <//>
    `;
  }

  return html`
    <div class="page wide">
      <${TermbaseHeading} />
      <${Filters} languages=${languages} subjects=${subjects} />
      ${whenLoaded(list, rows)}
    </div>
  `;
}
