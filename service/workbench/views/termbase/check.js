// What is contradictory or incomplete, each finding beside the concepts that it concerns.

import { entryHref } from "../../core/address.js";
import { changes } from "../../core/changes.js";
import { html } from "../../core/html.js";
import { useAnswer, usePages } from "../../core/loading.js";
import { counted } from "../../core/words.js";
import { Empty, More, whenLoaded } from "../../parts/basics.js";
import { Choice, chosen } from "../../parts/filters.js";
import { Row, Rows, selectedOf } from "../../parts/rows.js";
import { Concept, FLAWS } from "../concept/concept.js";
import { TermbaseHeading } from "./heading.js";

const KINDS = [["", "Every kind"], ...Object.entries(FLAWS)];

function Concerned({ id }) {
  const answer = useAnswer("ListConcepts", { id }, [changes.value.revision]);
  return whenLoaded(answer, ({ concepts: [concept] }) => html`
    <${Concept} concept=${concept} />
    <p class="actions">
      <a class="button" href=${entryHref(concept.name, { concept: id })}>Open with its evidence</a>
    </p>
  `);
}

/** @param {{id: string, finding: pb.AuditTermbaseResponse.Finding, selected: boolean}} props */
function FindingRow({ id, finding, selected }) {
  const { flaw, text, concepts = [] } = finding;
  const summary = () => html`
    <span class="text">${text}</span>
    <span class="tag flaw">${FLAWS[flaw]}</span>
  `;
  const detail = () =>
    concepts.length
      ? concepts.map(
          (one) => html`<${Concerned} key=${one} id=${one} />`,
        )
      : html`<p>${text}</p>`;
  return html`<${Row} id=${id} item=${finding} selected=${selected} summary=${summary} detail=${detail} />`;
}

export function Check() {
  const request = { flaw: chosen("flaw", KINDS) || undefined };
  const list = usePages("AuditTermbase", request, "findings", { versions: [changes.value.revision] });

  /** @param {typeof list.value} pages */
  function rows({ items, total }) {
    if (!items.length) {
      return html`
        <${Empty} title="Nothing to check">No gap or contradiction${request.flaw && " of this kind"} was found.<//>
      `;
    }
    const findings = new Map(items.map((finding) => [[finding.text, finding.concepts?.[0]].join(" "), finding]));
    const selected = selectedOf([...findings.keys()]);
    return html`
      <${Rows} name="Findings" onNearEnd=${list.more}>
        <div class="list-head"><small>${counted(total, "finding")}, contradictions first</small></div>
        <ul>
          ${[...findings].map(([id, finding]) => html`
            <${FindingRow} key=${id} id=${id} finding=${finding} selected=${id === selected} />
          `)}
        </ul>
        <${More} of=${list} />
      <//>
    `;
  }

  return html`
    <div class="page wide">
      <${TermbaseHeading} />
      <div class="filters"><${Choice} name="Kind" field="flaw" options=${KINDS} /></div>
      ${whenLoaded(list, rows)}
    </div>
  `;
}
