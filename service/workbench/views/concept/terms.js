// A concept's terms in one language, with their status, grammar and contexts.

import { entryHref } from "../../core/address.js";
import { html } from "../../core/html.js";
import { mayEdit } from "../../core/session.js";
import { capital, joined, label } from "../../core/words.js";
import { write } from "../../core/writing.js";
import { Field } from "../../parts/dialog.js";
import { Menu } from "../../parts/menu.js";
import { changedFrom, openEditor } from "./editor.js";
import { KeptCollocations } from "./collocations.js";
import { edit, revise } from "./edits.js";
import { editPassage, Passages } from "./passages.js";

const STATUSES = ["preferred", "admitted", "deprecated"];
const PARTS_OF_SPEECH = ["noun", "verb", "adjective", "adverb", "proper noun"];
const GENDERS = ["masculine", "feminine", "neuter"];
const TYPES = ["full form", "acronym", "abbreviation", "short form", "variant"];

export const statusNamed = (name) => /** @type {pb.TermStatus} */ (`TERM_STATUS_${name.toUpperCase()}`);

/**
 * @param {pb.Concept} concept
 * @param {pb.Concept.Term} term
 */
function found(concept, { text, language }) {
  const term = concept.terms.find((other) => other.text === text && other.language === language);
  if (!term) throw new Error(`“${text}” is no longer a term of this concept.`);
  return term;
}

/** @param {{concept: pb.Concept, term: pb.Concept.Term}} props */
function Status({ concept, term }) {
  const { text, language } = term;
  const status = label(term.status);
  if (!mayEdit()) return status && html`<span class="tag ${status}">${status}</span>`;
  const set = (next) => {
    const terms = [{ text, language, status: statusNamed(next) }];
    write(edit(`Made “${text}” ${next}`, [{ amend: { id: concept.id, terms } }]));
  };
  const clear = () =>
    write(revise(concept, `Cleared the status of “${text}”`, (current) => delete found(current, term).status));
  const items = STATUSES.map((next) => ({
    text: capital(next),
    current: next === status,
    run: () => next === status || set(next),
  }));
  return html`
    <${Menu}
      kind="tag ${status}"
      name="${status || "status"} of ${text}"
      text=${status || "status"}
      items=${[...items, status && { text: "No status", run: clear }]}
    />
  `;
}

/**
 * @param {pb.Concept} concept
 * @param {pb.Concept.Term} term
 */
function editTerm(concept, term) {
  openEditor(`The term “${term.text}”`, {
    content: html`
      <${Field} text="Term" name="text" value=${term.text} lang=${term.language} required maxlength="200" />
      <${Field} text="Part of speech" name="partOfSpeech" value=${term.partOfSpeech} suggestions=${PARTS_OF_SPEECH} />
      <${Field} text="Gender" name="gender" value=${term.gender} suggestions=${GENDERS} />
      <${Field} text="Type" name="type" value=${term.type} suggestions=${TYPES} />
    `,
    describe: (values) =>
      revise(concept, `Changed the term “${values.text}”`, (current) =>
        Object.assign(found(current, term), changedFrom(term, values)),
      ),
  });
}

function removal(concept, term) {
  return revise(concept, `Removed the term “${term.text}”`, (current) => {
    current.terms.splice(current.terms.indexOf(found(current, term)), 1);
  });
}

function slotsOf(concept, term) {
  const slot = { concept, holder: (current) => found(current, term), language: term.language };
  return {
    contexts: { ...slot, noun: "context", field: "contexts" },
    notes: { ...slot, noun: "note", field: "notes" },
  };
}

/** @param {{concept: pb.Concept, term: pb.Concept.Term}} props */
export function TermPassages({ concept, term }) {
  const { contexts, notes } = slotsOf(concept, term);
  return html`
    <${Passages} slot=${contexts} passages=${term.contexts} caption="Context of “${term.text}”" />
    <${KeptCollocations} concept=${concept} term=${term} />
    <${Passages} slot=${notes} passages=${term.notes} caption="Note on “${term.text}”" />
  `;
}

/**
 * `place` is the space of the term's language, if the project has one.
 * @param {{concept: pb.Concept, term: pb.Concept.Term, place?: pb.Project.Space}} props
 */
export function Term({ concept, term, place }) {
  const { text, language } = term;
  const { contexts, notes } = slotsOf(concept, term);
  const hasOthers = concept.terms.length > 1;
  const split = { concept: concept.id, terms: [{ text, language }] };
  const items = [
    { text: "Edit…", hint: "Spelling, part of speech, gender, type", run: () => editTerm(concept, term) },
    { text: "Add a context…", run: () => editPassage(contexts) },
    { text: "Add a note…", run: () => editPassage(notes) },
    hasOthers && { text: "Make it a concept of its own", run: () => write(edit(`Split off “${text}”`, [{ split }])) },
    hasOthers && { text: "Remove", run: () => write(removal(concept, term)) },
  ];
  const link = place?.build && entryHref(text, { space: place.name, concept: concept.id });
  return html`
    <li class="term-line ${label(term.status)}">
      <span>
        <${link ? "a" : "span"} class="term" href=${link || null} lang=${language} dir="auto">${text}<//>
        ${" "}
        <small>${joined(term.partOfSpeech, term.gender, term.type, language.includes("-") && language)}</small>
      </span>
      <${Status} concept=${concept} term=${term} />
      ${mayEdit() && html`<${Menu} kind="close" name="Change ${text}" items=${items} />`}
    </li>
  `;
}
