// A form's choice of another concept. Its field `other` holds that concept's id and name as JSON.

import { uniqueId } from "../../core/api.js";
import { html, useState } from "../../core/html.js";
import { useAnswer } from "../../core/loading.js";
import { whenLoaded } from "../../parts/basics.js";
import { Field, Options } from "../../parts/dialog.js";

const SHOWN = 6;

export function picked({ other }) {
  if (!other) throw new Error("Choose a concept from the list.");
  return JSON.parse(other);
}

/** With `mayCreate`, a text that names no concept is offered as a new one, marked `isNew`. */
export function ConceptPicker({ except, mayCreate = false }) {
  const [query, setQuery] = useState("");
  const [newId] = useState(() => `c-${uniqueId()}`);
  const answer = useAnswer("ListConcepts", { query: query || undefined, limit: SHOWN });

  /** @param {pb.ListConceptsResponse} answer */
  function options({ concepts = [] }) {
    const offered = concepts
      .filter(({ id }) => id !== except)
      .map(({ id, name, terms, definitions }) => {
        const about =
          definitions?.[0].text ??
          terms
            .map(({ text }) => text)
            .filter((text) => text !== name)
            .join(", ");
        return [
          JSON.stringify({ id, name }),
          html`
            <span>
              ${name}
              <small class="clamp">${about}</small>
            </span>
          `,
        ];
      });
    if (mayCreate && query && !concepts.some(({ name }) => name.toLowerCase() === query.toLowerCase())) {
      offered.push([JSON.stringify({ id: newId, name: query, isNew: true }), `A new concept, “${query}”`]);
    }
    return offered.length
      ? html`<${Options} key=${query} text="Concept" name="other" options=${offered} />`
      : html`<p class="note">No other concept matches.</p>`;
  }

  return html`
    <${Field}
      text="Find a concept"
      type="search"
      maxlength="200"
      onInput=${({ target }) => setQuery(target.value.trim())}
    />
    <div class="picker">${whenLoaded(answer, options)}</div>
  `;
}
