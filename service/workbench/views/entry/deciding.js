// The relations, and what she can make of a candidate for one.

import { html } from "../../core/html.js";
import { label } from "../../core/words.js";
import { write } from "../../core/writing.js";
import { Options } from "../../parts/dialog.js";
import { openEditor } from "../concept/edits.js";

export const HIERARCHY = "RELATION_HIERARCHY";
/** @type {{relation: pb.Relation, title: string, noun: string}[]} */
export const RELATIONS = [
  { relation: "RELATION_SYNONYM", title: "Synonyms", noun: "synonym" },
  { relation: HIERARCHY, title: "Broader and narrower", noun: "broader or narrower term" },
  { relation: "RELATION_ANTONYM", title: "Opposites", noun: "opposite" },
  { relation: "RELATION_DERIVATIVE", title: "Derivatives", noun: "derivative" },
  { relation: "RELATION_FRAME", title: "Same frame", noun: "term of the same frame" },
];

/**
 * What a candidate can be to the entry.
 * @type {({key: string, name: string, phrase: string} & Pick<pb.Decision, "relation" | "direction" | "partitive">)[]}
 */
export const ROLES = [
  { key: "S", name: "synonym", phrase: "a synonym of", relation: "RELATION_SYNONYM" },
  { key: "B", name: "broader", phrase: "broader than", relation: HIERARCHY, direction: "DIRECTION_BROADER" },
  { key: "N", name: "narrower", phrase: "a kind of", relation: HIERARCHY, direction: "DIRECTION_NARROWER" },
  {
    key: "W",
    name: "whole",
    phrase: "the whole that has",
    relation: HIERARCHY,
    direction: "DIRECTION_BROADER",
    partitive: true,
  },
  {
    key: "P",
    name: "part",
    phrase: "a part of",
    relation: HIERARCHY,
    direction: "DIRECTION_NARROWER",
    partitive: true,
  },
  { key: "O", name: "opposite", phrase: "the opposite of", relation: "RELATION_ANTONYM" },
  { key: "D", name: "derivative", phrase: "a derivative of", relation: "RELATION_DERIVATIVE" },
  { key: "F", name: "frame", phrase: "in the frame of", relation: "RELATION_FRAME" },
];

/**
 * The role of a decision or a candidate. There is none in a hierarchy whose direction nobody has said.
 * @param {Omit<pb.Decision, "id">} candidate
 */
export function roleOf({ relation, newRelation, direction, partitive }) {
  const matches = (role) =>
    role.relation !== HIERARCHY || (role.direction === direction && role.partitive === partitive);
  return ROLES.find((role) => role.relation === (newRelation ?? relation) && matches(role));
}

/**
 * The texts are sent as typed, because they are the ones that she sees and that the termbase should have.
 * @param {string} text
 * @param {pb.DecideRequest} request
 * @returns {Write<"Decide", pb.DecideRequest>}
 */
const decision = (text, request) => ({ text, method: "Decide", request: () => ({ ...request, asTyped: true }) });

function acceptance(term, related, relation, role) {
  /** @type {pb.DecideRequest} */
  const verdict =
    role.relation === relation
      ? { verdict: "VERDICT_ACCEPTED" }
      : { verdict: "VERDICT_RELABELLED", newRelation: role.relation };
  const { direction, partitive } = role;
  return decision(`Accepted “${related}” as ${role.phrase} “${term}”`, {
    term,
    related,
    relation,
    direction,
    partitive,
    ...verdict,
  });
}

function askDirection(term, related) {
  const roles = ROLES.filter(({ relation }) => relation === HIERARCHY);
  const options = roles.map(({ name, phrase }) => [name, `${phrase} “${term}”`]);
  openEditor("Which way round?", {
    content: html`<${Options} text="“${related}” is…" name="role" options=${options} />`,
    describe: ({ role }) =>
      acceptance(
        term,
        related,
        HIERARCHY,
        roles.find(({ name }) => name === role),
      ),
  });
}

export function accept(term, related, relation, role) {
  return role ? write(acceptance(term, related, relation, role)) : askDirection(term, related);
}

export function reject(term, related, relation) {
  const text = `Rejected “${related}” for “${term}” (${label(relation)})`;
  return write(decision(text, { term, related, relation, verdict: "VERDICT_REJECTED" }));
}
