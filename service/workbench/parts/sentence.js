// A sentence of the corpus, with its terms and its defining part marked.

import { html } from "../core/html.js";
import { space } from "../core/session.js";

/**
 * A title that only repeats the file's name is left out.
 * @param {pb.Sentence} sentence
 */
export const sourceOf = ({ title, source }) => (title && !source.includes(title) ? `${title} (${source})` : source);

/** Offsets count code points. */
const slice = (text, start, end) => [...text].slice(start, end).join("");

/** @param {pb.Sentence} sentence */
export function definingPart({ text, definition }) {
  return definition ? slice(text, definition.start ?? 0, definition.end) : text;
}

/** @param {pb.Sentence} sentence */
export function marked({ text, spans = [], definition }) {
  const stretches = definition ? [...spans, definition] : spans;
  const edges = new Set([0, [...text].length, ...stretches.flatMap(({ start = 0, end }) => [start, end])]);
  const cuts = [...edges].sort((one, other) => one - other);
  return cuts.slice(0, -1).map((cut, at) => {
    const covers = ({ start = 0, end = 0 }) => start <= cut && cut < end;
    const piece = slice(text, cut, cuts[at + 1]);
    if (spans.some(covers)) return html`<mark>${piece}</mark>`;
    return definition && covers(definition)
      ? html`<span class="defining">${piece}</span>`
      : piece;
  });
}

export function Sentence({ sentence, language = space().language, children }) {
  return html`
    <figure class="sentence">
      <blockquote lang=${language} dir="auto">${marked(sentence)}</blockquote>
      <figcaption>
        <cite>${sourceOf(sentence)}</cite>
        ${children}
      </figcaption>
    </figure>
  `;
}
