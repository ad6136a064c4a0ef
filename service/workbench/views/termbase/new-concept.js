// The form for a new concept. It shows the concepts that have the term already.

import { entryHref, go } from "../../core/address.js";
import { html, useState } from "../../core/html.js";
import { useLoaded } from "../../core/loading.js";
import { space } from "../../core/session.js";
import { languageName } from "../../core/words.js";
import { closeDialog, Field } from "../../parts/dialog.js";
import { openEditor } from "../concept/editor.js";
import { edit } from "../concept/edits.js";
import { conceptsNamed, gistOf } from "../concept/meanings.js";

function TermWithNamesakes() {
  const { name, language } = space();
  const [text, setText] = useState("");
  const namesakes = useLoaded(async () => (text ? conceptsNamed(name, text, language) : []), [text]).value ?? [];
  return html`
    <${Field}
      text="Its term in ${languageName(language)}"
      name="text"
      lang=${language}
      required
      maxlength="200"
      onInput=${({ target }) => setText(target.value.trim())}
    />
    ${namesakes.length > 0 && html`
      <p class="warning" role="alert">The termbase has this term. Adding it makes another meaning.</p>
      <ul class="remarks">
        ${namesakes.map((concept) => html`
          <li><a href=${entryHref(text, { concept: concept.id })} onClick=${closeDialog}>${gistOf(concept)}</a></li>
        `)}
      </ul>
    `}
  `;
}

export function newConcept() {
  const { language } = space();
  openEditor("A new concept", {
    content: html`<${TermWithNamesakes} />`,
    action: "Add",
    describe: ({ text }) => ({
      ...edit(`Added “${text}” to the termbase`, [{ create: { terms: [{ text, language }] } }]),
      said: ({ change }) => change.summary,
      saved: ({ concepts }) => go(entryHref(text, { concept: concepts[0].id })),
    }),
  });
}
