// Sentences that define a term or show it well. One step keeps any of them, with its source.

import { html, useRef } from "../../core/html.js";
import { useAnswer } from "../../core/loading.js";
import { mayEdit } from "../../core/session.js";
import { write } from "../../core/writing.js";
import { Icon, whenLoaded } from "../../parts/basics.js";
import { definingPart, Sentence, sourceOf } from "../../parts/sentence.js";
import { addTo, inLanguage } from "../concept/edits.js";

const DOUBTFUL = 2;

/** What she has selected within an element's quotation, if anything. */
function selectionIn(element) {
  const selection = getSelection();
  const quotation = element.querySelector("blockquote");
  const isInside = quotation.contains(selection.anchorNode) && quotation.contains(selection.focusNode);
  return isInside ? selection.toString().trim() : "";
}

/** @param {{entry: Entry, sentence: pb.Sentence}} props */
function KeptSentence({ entry, sentence }) {
  const element = useRef();
  const { term, language, concept } = entry;
  const source = sourceOf(sentence);
  const definitions = inLanguage(concept?.definitions, language);
  const contexts = inLanguage(concept?.terms, language).flatMap((one) => one.contexts ?? []);
  const isAmong = (passages) =>
    passages.some((passage) => passage.source === source && sentence.text.includes(passage.text));

  function keepDefinition() {
    const text = selectionIn(element.current) || definingPart(sentence);
    write(addTo(entry, `Kept a definition of “${term}”`, { definitions: [{ text, source, language }] }));
  }

  function keepContext() {
    const text = selectionIn(element.current) || sentence.text;
    write(addTo(entry, `Kept a context of “${term}”`, { contexts: [{ text, source }] }));
  }

  const asDefinition = definitions.length ? "Replace definition" : "Keep as definition";
  const offer = (isKept, noun, text, keep) =>
    isKept
      ? html`
          <span class="tag good">
            <${Icon} name="accepted" />
            ${noun}
          </span>
        `
      : mayEdit() && html`<button onClick=${keep}>${text}</button>`;
  return html`
    <li ref=${element}>
      <${Sentence} sentence=${sentence}>
        <span class="keep">
          ${offer(isAmong(definitions), "The definition", asDefinition, keepDefinition)}
          ${offer(isAmong(contexts), "A context", "Keep as context", keepContext)}
        </span>
      <//>
    </li>
  `;
}

export function KeptSentences({ entry, sentences, name }) {
  return html`
    <ul class="sentences" aria-label=${name}>
      ${sentences.map((sentence, at) => html`<${KeptSentence} key=${at} entry=${entry} sentence=${sentence} />`)}
    </ul>
  `;
}

export function Sentences({ entry }) {
  const definitions = useAnswer("Definitions", { term: entry.term, limit: 5 });
  const examples = useAnswer("Examples", { term: entry.term, limit: 15 });

  /** @param {pb.DefinitionsResponse} answer */
  function sections({ sentences: found = [] }) {
    const defining = found.filter((sentence) => sentence.defining);
    const doubtful = found.filter((sentence) => !sentence.defining).slice(0, DOUBTFUL);
    /** @param {pb.Sentence} sentence */
    const isNew = ({ text }) => ![...defining, ...doubtful].some((other) => other.text === text);
    return html`
      <h2 class="label">Definitions</h2>
      ${defining.length
        ? html`<${KeptSentences} name="Definitions" entry=${entry} sentences=${defining} />`
        : html`<p class="note">No sentence clearly defines “${entry.term}”.</p>`}
      ${doubtful.length > 0 && html`
        <h2 class="label">Shaped like a definition</h2>
        <${KeptSentences} name="Shaped like a definition" entry=${entry} sentences=${doubtful} />
      `}
      ${whenLoaded(examples, ({ sentences = [] }) => html`
        ${sentences.some(isNew) && html`<h2 class="label">Examples</h2>`}
        <${KeptSentences} name="Examples" entry=${entry} sentences=${sentences.filter(isNew)} />
      `)}
    `;
  }

  // A build from before definitions were found still has examples.
  const lacking = definitions.error?.code === "not_found";
  return lacking
    ? sections({})
    : whenLoaded(definitions, sections);
}
