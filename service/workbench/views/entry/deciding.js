// The relations, and what she can make of a candidate for one.

import { html } from "../../core/html.js";
import { space } from "../../core/session.js";
import { label } from "../../core/words.js";
import { write } from "../../core/writing.js";
import { openForm, Options } from "../../parts/dialog.js";
import { askMeaning, conceptsNamed } from "../concept/meanings.js";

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
 * In her words, from what was stored.
 * @param {Omit<pb.Decision, "id">} decision
 */
function inWords(decision) {
  const { term, related, relation, verdict } = decision;
  if (verdict === "VERDICT_REJECTED") return `Rejected “${related}” for “${term}” (${label(relation)})`;
  return `Accepted “${related}” as ${roleOf(decision)?.phrase ?? "broader or narrower than"} “${term}”`;
}

/**
 * The texts are sent as typed, because they are the ones that she sees and that the termbase should have.
 * @param {Entry} entry
 * @param {pb.DecideRequest} verdict
 * @returns {Write<"Decide", pb.DecideRequest>}
 */
function decision(entry, verdict) {
  const request = { ...verdict, term: entry.term, concept: entry.meaning, asTyped: true };
  const { name } = space();
  return {
    text: inWords(request),
    method: "Decide",
    request: () => request,
    said: (answer) => inWords(answer.decision),
    async refused({ code }) {
      const meanings = code === "invalid_argument" ? await conceptsNamed(name, verdict.related, entry.language) : [];
      const isAmbiguous = meanings.length > 1 && !verdict.relatedConcept;
      const decide = (relatedConcept) => decision(entry, { ...verdict, relatedConcept });
      if (isAmbiguous) askMeaning(verdict.related, meanings, decide);
      return isAmbiguous;
    },
  };
}

function acceptance(entry, related, relation, role) {
  /** @type {pb.DecideRequest} */
  const verdict =
    role.relation === relation
      ? { verdict: "VERDICT_ACCEPTED" }
      : { verdict: "VERDICT_RELABELLED", newRelation: role.relation };
  const { direction, partitive } = role;
  return decision(entry, { related, relation, direction, partitive, ...verdict });
}

function askDirection(entry, related) {
  const roles = ROLES.filter(({ relation }) => relation === HIERARCHY);
  const options = roles.map(({ name, phrase }) => [name, `${phrase} “${entry.term}”`]);
  openForm("Which way round?", {
    content: html`<${Options} text="“${related}” is…" name="role" options=${options} />`,
    // The form closes first, since the write may have a question of its own.
    submit: ({ role }) => void accept(entry, related, HIERARCHY, roles.find(({ name }) => name === role)),
  });
}

/** @param {Entry} entry */
export function accept(entry, related, relation, role) {
  return role ? write(acceptance(entry, related, relation, role)) : askDirection(entry, related);
}

/** @param {Entry} entry */
export function reject(entry, related, relation) {
  return write(decision(entry, { related, relation, verdict: "VERDICT_REJECTED" }));
}
