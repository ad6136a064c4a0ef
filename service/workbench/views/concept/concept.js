// A concept as the client will get it, to read and to edit in place.

import { href } from "../../core/address.js";
import { html } from "../../core/html.js";
import { useAnswer } from "../../core/loading.js";
import { mayEdit, project, space } from "../../core/session.js";
import { baseLanguage, languageName } from "../../core/words.js";
import { write } from "../../core/writing.js";
import { Field } from "../../parts/dialog.js";
import { Menu } from "../../parts/menu.js";
import { TermField } from "../../parts/term-field.js";
import { addComment, Comments, State } from "../termbase/review.js";
import { changedFrom, openEditor } from "./editor.js";
import { isCollocation } from "./collocations.js";
import { edit, inLanguage, revise, takeEquivalent } from "./edits.js";
import { addLink, Links } from "./links.js";
import { editPassage, Passages } from "./passages.js";
import { ConceptPicker, picked } from "./picker.js";
import { Term, TermPassages } from "./terms.js";

/** @satisfies {Partial<Record<pb.Flaw, string>>} */
export const FLAWS = {
  FLAW_NO_DEFINITION: "No definition",
  FLAW_PARTLY_DEFINED: "No definition in one language",
  FLAW_NO_EQUIVALENT: "No equivalent",
  FLAW_SEVERAL_PREFERRED: "Several preferred terms",
  FLAW_ONLY_DEPRECATED: "Only deprecated terms",
  FLAW_SHARED_TERM: "One term, several concepts",
  FLAW_NEAR_DUPLICATE: "Nearly the same term",
  FLAW_OVERRULED: "Overruled decision",
  FLAW_CONTRADICTORY_LINKS: "Contradictory links",
};

function SubjectField({ value }) {
  const subjects = useAnswer("DescribeTermbase", {}).value?.subjects ?? [];
  return html`
    <${Field} text="Subject field" name="subject" value=${value} suggestions=${subjects.map(({ name }) => name)} />
  `;
}

/** @param {pb.Concept} concept */
function editSubject(concept) {
  openEditor(`Subject of “${concept.name}”`, {
    content: html`<${SubjectField} value=${concept.subject} />`,
    describe: (values) =>
      revise(concept, `Set the subject of “${concept.name}”`, (current) =>
        Object.assign(current, changedFrom(concept, values)),
      ),
  });
}

/** @param {pb.Concept} concept */
function mergeWith(concept) {
  openEditor(`Merge into “${concept.name}”`, {
    content: html`
      <p class="note">The other concept's terms, definitions and links move here.</p>
      <${ConceptPicker} except=${concept.id} />
    `,
    action: "Merge",
    describe(values) {
      const { id, name } = picked(values);
      return edit(`Merged “${name}” into “${concept.name}”`, [{ merge: { concept: concept.id, other: id } }]);
    },
  });
}

/** @param {pb.Concept} concept */
function addTerm(concept, text, language) {
  const said = `Added “${text}” to “${concept.name}”`;
  const [own] = inLanguage(concept.terms, space().language);
  const isEquivalent = own && !inLanguage(concept.terms, language).length;
  if (isEquivalent && project().spaces.some((one) => one.language === language && one.build)) {
    const entry = { concept, meaning: concept.id, term: own.text, language: space().language };
    return write(takeEquivalent(entry, said, { text, language }));
  }
  return write(edit(said, [{ amend: { id: concept.id, terms: [{ text, language }] } }]));
}

/** @param {{concept: pb.Concept, language: string}} props */
function Language({ concept, language }) {
  const place = [space(), ...project().spaces].find((one) => one.language === language) ?? null;
  const definitions = inLanguage(concept.definitions, language);
  const slot = { concept, language, noun: "definition", field: "definitions" };
  const terms = inLanguage(concept.terms, language);
  const name = languageName(language);
  return html`
    <div class="part" role="group" aria-label=${name}>
      <h3 class="label">${name}</h3>
      <ul>
        ${terms.map(
          (term) => html`<${Term} key=${term.language + term.text} concept=${concept} term=${term} place=${place} />`,
        )}
      </ul>
      <${Passages} slot=${slot} passages=${definitions} />
      ${terms.map((term) => html`<${TermPassages} concept=${concept} term=${term} />`)}
      ${mayEdit()
        ? html`
            <div class="additions">
              <${TermField}
                name="Add a term in ${name}"
                place=${place}
                onChoose=${(text) => addTerm(concept, text, language)}
              />
              ${!definitions.length && html`
                <button class="link" onClick=${() => editPassage(slot)}>Write a definition</button>
              `}
            </div>
          `
        : !terms.length && html`<p class="note">No term yet.</p>`}
    </div>
  `;
}

/** @param {{concept: pb.Concept}} props */
function ImportedFields({ concept }) {
  const ofTerms = concept.terms.flatMap((term) => term.fields ?? []).filter((field) => !isCollocation(field));
  const fields = [...(concept.fields ?? []), ...ofTerms];
  return fields.length > 0 && html`
    <details class="part">
      <summary>Kept from the imported file</summary>
      <dl class="facts">
        ${fields.map(({ name, value, target }) => html`
          <dt>${name}</dt>
          <dd>${value ?? target}</dd>
        `)}
      </dl>
    </details>
  `;
}

/**
 * `extras` are further items for its menu.
 * @param {{concept: pb.Concept, title?: string, extras?: object[], children?: unknown}} props
 */
export function Concept({ concept, title = concept.name, extras = [], children }) {
  const { id, name, subject, definitions = [], flaws = [] } = concept;
  const tags = [space(), ...project().spaces, ...concept.terms, ...definitions].map(({ language }) =>
    baseLanguage(language),
  );
  const notes = { concept, noun: "note", field: "notes" };
  const edits = [
    { text: "Set the subject field…", run: () => editSubject(concept) },
    { text: "Add a note…", run: () => editPassage(notes) },
    { text: "Add a comment…", hint: "For editors only", run: () => addComment(concept) },
    { text: "Merge another concept into it…", run: () => mergeWith(concept) },
    ...extras,
    { text: "Delete the concept", run: () => write(edit(`Deleted “${name}”`, [{ delete: id }])) },
  ];
  const items = [
    { text: "Show its history", href: href({ view: "decisions", concept: id }) },
    ...(mayEdit() ? edits : []),
  ];
  return html`
    <div class="concept" key=${id}>
      <div class="concept-head">
        <h2 dir="auto">${title}</h2>
        <${Menu} kind="close" name="More for this concept" items=${items} />
      </div>
      <div class="tags">
        <${State} concept=${concept} />
        ${subject && html`<span class="tag">${subject}</span>`}
        ${flaws.map((flaw) => html`<span class="tag flaw">${FLAWS[flaw]}</span>`)}
      </div>
      ${children}
      <${Passages}
        slot=${{ concept, noun: "definition", field: "definitions" }}
        passages=${inLanguage(definitions, "")}
      />
      ${[...new Set(tags)].filter(Boolean).map(
        (language) => html`<${Language} key=${language} concept=${concept} language=${language} />`,
      )}
      ${(concept.links || mayEdit()) && html`
        <div class="part" role="group" aria-label="Links">
          <h3 class="label">Links</h3>
          <${Links} concept=${concept} />
          ${mayEdit() && html`<button class="link" onClick=${() => addLink(concept)}>Link to a concept</button>`}
        </div>
      `}
      ${concept.notes && html`
        <div class="part">
          <h3 class="label">Notes</h3>
          <${Passages} slot=${notes} passages=${concept.notes} />
        </div>
      `}
      <${Comments} concept=${concept} />
      <${ImportedFields} concept=${concept} />
    </div>
  `;
}
