// A concept in a list or in the tree.

import { entryHref, go } from "../../core/address.js";
import { html } from "../../core/html.js";
import { Row } from "../../parts/rows.js";
import { Concept } from "../concept/concept.js";

/** @param {pb.Concept} concept */
const openEntry = ({ id, name }) => go(entryHref(name, { concept: id }));

/** @param {{concept: pb.Concept, id?: string, remark?: string, keys?: object[]}} props */
export function ConceptRow({ concept, id = concept.id, remark, keys = [], ...row }) {
  const named = concept.terms.find(({ text }) => text === concept.name);
  const others = concept.terms.filter((term) => term !== named);
  const actions = () => [{ key: "Enter", text: "Open with its evidence", run: () => openEntry(concept) }, ...keys];
  const summary = () => html`
    <span class="term">
      ${concept.name}${" "}
      <span class="others">
        ${others.map(({ text, language }) => html`<span lang=${language}>${text}</span>`)}
      </span>
    </span>
    <small>${remark ?? (!concept.definitions && "no definition")}</small>
  `;
  const detail = (buttons) => html`
    <${Concept} concept=${concept} />
    ${buttons}
  `;
  return html`<${Row} id=${id} item=${concept} actions=${actions} summary=${summary} detail=${detail} ...${row} />`;
}
