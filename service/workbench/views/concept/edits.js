// The changes that the page can make to a concept, each described for `write`.

import { call, isPassing } from "../../core/api.js";
import { changes } from "../../core/changes.js";
import { baseLanguage } from "../../core/words.js";
import { prepare } from "../../core/writing.js";
import { openForm } from "../../parts/dialog.js";

/** @typedef {Pick<pb.Concept, "terms" | "definitions"> & Pick<pb.Concept.Term, "contexts">} Addition */

const folded = (text) => text.normalize().toLowerCase();

/**
 * @template {{language?: string}} Item
 * @param {Item[]} items
 */
export const inLanguage = (items = [], language) => items.filter((item) => baseLanguage(item.language) === language);
/** @param {pb.Concept} concept */
export const termOf = (concept, text, language) =>
  inLanguage(concept?.terms, language).find((term) => folded(term.text) === folded(text));

export async function conceptsNamed(space, term, language) {
  return (await call("ListConcepts", { space, term, language })).concepts ?? [];
}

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
function adding(entry, concept, { terms = [], contexts, definitions }) {
  if (!concept) return { create: { terms: [{ ...headword(entry), contexts }, ...terms], definitions } };
  const { text, language } = termOf(concept, entry.term, entry.language) ?? headword(entry);
  const withContexts = contexts ? [{ text, language, contexts }] : [];
  return { amend: { id: concept.id, terms: [...withContexts, ...terms], definitions } };
}

/**
 * Add terms, definitions or the headword's contexts to an entry.
 * @param {Entry} entry
 * @param {string} text
 * @param {Addition} addition
 */
export function addTo(entry, text, addition) {
  return edit(text, async (space) => [adding(entry, await conceptOf(entry, space), addition)]);
}

/** Give an entry another term. If that has one concept already, and `mayMerge` allows it, the two become one. */
function joining(entry, text, term, mayMerge) {
  return edit(text, async (space) => {
    const concept = await conceptOf(entry, space);
    const [other, ...rest] = await conceptsNamed(space, term.text, term.language);
    const merges = other && !rest.length && other.id !== concept?.id && mayMerge(other);
    if (!merges) return [adding(entry, concept, { terms: [term] })];
    if (!concept) return [{ amend: { id: other.id, terms: [headword(entry)] } }];
    return [{ merge: { concept: concept.id, other: other.id } }];
  });
}

export const joinSynonym = (entry, text, term) =>
  joining(entry, text, { text: term, language: entry.language }, () => true);

/** @param {pb.Concept} concept */
export const isUnpaired = (concept, entry) => !inLanguage(concept.terms, entry.language).length;

/** An equivalent that is paired with another term already stays so: one text may name several concepts. */
export const takeEquivalent = (entry, text, term) => joining(entry, text, term, (other) => isUnpaired(other, entry));

/** A form that makes one write. If a colleague came first it says so, keeps her text, and lets her save again. */
export function openEditor(title, { describe, ...form }) {
  let seen = changes.value.revision;
  let last = null;

  async function submit(values) {
    const typed = JSON.stringify(values);
    if (last?.typed !== typed) last = { typed, send: prepare({ ...describe(values), seen }) };
    try {
      await last.send();
    } catch (error) {
      if (!isPassing(error)) last = null;
      if (error.code !== "aborted") throw error;
      seen = changes.value.revision;
      throw new Error(`Not saved yet: ${error.message}. Save again to make your change all the same.`);
    }
  }

  openForm(title, { ...form, submit });
}
