// The space in another language that a screen compares this one with.

import { html } from "../core/html.js";
import { otherSpaces } from "../core/session.js";
import { languageName } from "../core/words.js";
import { Choice, chosen } from "./filters.js";

/** The other space that the address names, with a control to choose it where there are several. */
export function targetSpace() {
  const places = otherSpaces().filter(({ build }) => build);
  if (!places.length) return { choice: html`<p class="note">There are no documents in another language yet.</p>` };
  const options = places.map(({ name, language }) => [name, languageName(language)]);
  return {
    place: places.find(({ name }) => name === chosen("to", options)),
    choice: places.length > 1 && html`<div class="filters"><${Choice} name="Translations in" field="to" options=${options} /></div>`,
  };
}
