// A concept in a list or in the tree.

import { entryHref, go } from "../../core/address.js";
import { html } from "../../core/html.js";
import { mayEdit } from "../../core/session.js";
import { counted, joined, label } from "../../core/words.js";
import { Row } from "../../parts/rows.js";
import { Concept } from "../concept/concept.js";
import { addComment, mark } from "./review.js";

/** @param {pb.Concept} concept */
const openEntry = ({ id, name }) => go(entryHref(name, { concept: id }));

/** @param {pb.Concept} concept */
function reviewKeys(concept) {
  const approval = { key: "A", text: "Approve", run: () => mark(concept, "approved"), advance: true };
  const comment = { key: "C", text: "Comment", run: () => addComment(concept) };
  return label(concept.state) === "approved" ? [comment] : [approval, comment];
}

/** @param {{concept: pb.Concept, id?: string, remark?: string, keys?: object[]}} props */
export function ConceptRow({ concept, id = concept.id, remark, keys = [], ...row }) {
  const named = concept.terms.find(({ text }) => text === concept.name);
  const others = concept.terms.filter((term) => term !== named);
  const state = label(concept.state);
  const actions = () => [
    { key: "Enter", text: "Open with its evidence", run: () => openEntry(concept) },
    ...(mayEdit() ? reviewKeys(concept) : []),
    ...keys,
  ];
  const remarks = joined(
    remark ?? (!concept.definitions && "no definition"),
    concept.comments && counted(concept.comments.length, "comment"),
    state !== "draft" && state,
  );
  const summary = () => html`
    <span class="term">
      ${concept.name}${" "}
      <span class="others">
        ${others.map(({ text, language }) => html`<span lang=${language}>${text}</span>`)}
      </span>
    </span>
    <small>${remarks}</small>
  `;
  const detail = (buttons) => html`
    <${Concept} concept=${concept} />
    ${buttons}
  `;
  return html`<${Row} id=${id} item=${concept} actions=${actions} summary=${summary} detail=${detail} ...${row} />`;
}
