// Where a text names several concepts, she says which one she means.

import { call } from "../../core/api.js";
import { html } from "../../core/html.js";
import { joined } from "../../core/words.js";
import { Options } from "../../parts/dialog.js";
import { openEditor } from "./editor.js";

export async function conceptsNamed(space, term, language) {
  return (await call("ListConcepts", { space, term, language })).concepts ?? [];
}

/**
 * What tells a concept from its homonyms.
 * @param {pb.Concept} concept
 */
export function gistOf({ terms, subject, definitions }) {
  return joined(terms.map(({ text }) => text).join(", "), subject, definitions?.[0].text);
}

/**
 * `describe` gets the id that she chose, or nothing for `otherwise`, and gives the write.
 * @param {string} text
 * @param {pb.Concept[]} concepts
 * @param {(id: string) => object} describe
 */
export function askMeaning(text, concepts, describe, otherwise = "") {
  const options = concepts.map((concept) => [concept.id, html`<span class="clamp">${gistOf(concept)}</span>`]);
  if (otherwise) options.push(["", otherwise]);
  openEditor("Which meaning?", {
    content: html`<${Options} text="“${text}” is…" name="concept" options=${options} />`,
    describe: ({ concept }) => describe(concept),
  });
}
