// The changes that the page can make to a concept, each described for `write`.

import { call } from "../../core/api.js";
import { project } from "../../core/session.js";
import { baseLanguage } from "../../core/words.js";
import { askMeaning, conceptsNamed } from "./meanings.js";

export { conceptsNamed };

/** @typedef {Pick<pb.Concept, "terms" | "definitions"> & Pick<pb.Concept.Term, "contexts" | "fields">} Addition */

const NEW_MEANING = "None of these: it has another meaning here";

const folded = (text) => text.normalize().toLowerCase();

/**
 * @template {{language?: string}} Item
 * @param {Item[]} items
 */
export const inLanguage = (items = [], language) => items.filter((item) => baseLanguage(item.language) === language);
/** @param {pb.Concept} concept */
export const termOf = (concept, text, language) =>
  inLanguage(concept?.terms, language).find((term) => folded(term.text) === folded(text));

/**
 * `steps` is a list, or a function of the space that reads the termbase when the write's turn has come.
 * @template {pb.EditTermbaseRequest.Step[]} Steps
 * @param {string} text
 * @param {ExactSteps<Steps> | ((space: string) => Promise<ExactSteps<Steps>>)} steps
 * @returns {Write<"EditTermbase", pb.EditTermbaseRequest>}
 */
export function edit(text, steps) {
  const request = async (space) => ({ steps: Array.isArray(steps) ? steps : await steps(space) });
  return { text, method: "EditTermbase", request };
}

/**
 * Alter the concept as it is by then, so that her own writes in between are kept.
 * @param {pb.Concept} concept
 * @param {string} text
 * @param {(concept: pb.Concept) => void} alter
 */
export function revise({ id }, text, alter) {
  return edit(text, async (space) => {
    const {
      concepts: [concept],
    } = await call("ListConcepts", { space, id });
    alter(concept);
    return [{ replace: concept }];
  });
}

/** @param {Entry} entry */
async function conceptOf(entry, space) {
  return entry.concept ?? (await conceptsNamed(space, entry.term, entry.language))[0];
}

/** @param {Entry} entry */
export const headword = ({ term, language, partOfSpeech }) => ({ text: term, language, partOfSpeech });

/**
 * @param {Entry} entry
 * @param {pb.Concept} concept
 * @param {Addition} addition
 */
function adding(entry, concept, { terms = [], contexts, fields, definitions }) {
  if (!concept) return { create: { terms: [{ ...headword(entry), contexts, fields }, ...terms], definitions } };
  const own = termOf(concept, entry.term, entry.language) ?? termOf(concept, concept.matchedTerm ?? "", entry.language);
  const { text, language } = own ?? headword(entry);
  const amended = contexts || fields ? [{ text, language, contexts, fields }] : [];
  return { amend: { id: concept.id, terms: [...amended, ...terms], definitions } };
}

/**
 * Add terms, definitions or the headword's contexts and fields to an entry.
 * @param {Entry} entry
 * @param {string} text
 * @param {Addition} addition
 */
export function addTo(entry, text, addition) {
  return edit(text, async (space) => [adding(entry, await conceptOf(entry, space), addition)]);
}

/** Give an entry a synonym as a term of its own concept. If the synonym has a concept, the two become one. */
export function joinSynonym(entry, text, synonym) {
  const term = { text: synonym, language: entry.language };
  let others = [];

  async function steps(space, other) {
    const concept = await conceptOf(entry, space);
    if (!other || other === concept?.id) return [adding(entry, concept, { terms: [term] })];
    if (!concept) return [{ amend: { id: other, terms: [headword(entry)] } }];
    return [{ merge: { concept: concept.id, other } }];
  }

  return {
    ...edit(text, async (space) => {
      others = await conceptsNamed(space, synonym, entry.language);
      if (others.length > 1) throw new Error(`“${synonym}” has several meanings.`);
      return steps(space, others[0]?.id);
    }),
    refused() {
      if (others.length > 1) askMeaning(synonym, others, (id) => edit(text, (space) => steps(space, id)), NEW_MEANING);
      return others.length > 1;
    },
  };
}

/** @param {pb.Concept} concept */
export const isUnpaired = (concept, entry) => !inLanguage(concept.terms, entry.language).length;

/**
 * The service joins the two. Where it refuses to guess which meaning of the equivalent is meant, she is asked.
 * @param {Entry} entry
 * @param {string} text
 * @param {pb.Concept.Term} term
 * @param {Pick<pb.AcceptEquivalentRequest, "context" | "equivalentContext">} contexts
 * @returns {Write<"AcceptEquivalent", pb.AcceptEquivalentRequest>}
 */
export function takeEquivalent(entry, text, term, contexts = {}) {
  const to = project().spaces.find(({ language }) => language === term.language).name;
  const pair = { term: entry.term, to, equivalent: term.text, ...contexts };
  const [ours, theirs] = [contexts.context, contexts.equivalentContext].map((context) => context && [context]);
  let meanings = [];

  /** @returns {Write<"AcceptEquivalent", pb.AcceptEquivalentRequest>} */
  const accepting = (request) => ({ text, method: "AcceptEquivalent", request });
  const chosen = (equivalentConcept) =>
    equivalentConcept || entry.concept
      ? accepting(() => ({ ...pair, concept: entry.concept?.id, equivalentConcept }))
      : addTo(entry, text, { terms: [{ ...term, contexts: theirs }], contexts: ours });

  return {
    ...accepting(async (space) => {
      meanings = await conceptsNamed(space, term.text, term.language);
      return meanings.length ? pair : { ...pair, concept: entry.meaning };
    }),
    refused({ code }) {
      const isAmbiguous = code === "invalid_argument" && meanings.length > 0;
      if (isAmbiguous) askMeaning(term.text, meanings, chosen, NEW_MEANING);
      return isAmbiguous;
    },
  };
}
