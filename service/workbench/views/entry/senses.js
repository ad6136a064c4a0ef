// The entry's side of the screen: the concepts that its text names. On a narrow screen it folds to one line.

import { address, adjust, href } from "../../core/address.js";
import { html } from "../../core/html.js";
import { mayEdit } from "../../core/session.js";
import { counted, joined } from "../../core/words.js";
import { write } from "../../core/writing.js";
import { Icon, Tabs, TermLink, whenLoaded } from "../../parts/basics.js";
import { Concept } from "../concept/concept.js";
import { addTo, edit, headword, termOf } from "../concept/edits.js";

const isAcronym = (text) => /^\p{Lu}[\p{Lu}\d]+s?$/u.test(text);

function Variants({ entry, variants = [] }) {
  const offered = variants.filter((text) => !termOf(entry.concept, text, entry.language));
  function add(text) {
    const type = isAcronym(text) ? "acronym" : isAcronym(entry.term) ? "full form" : "variant";
    write(addTo(entry, `Added the ${type} “${text}”`, { terms: [{ text, language: entry.language, type }] }));
  }
  return offered.length > 0 && html`
    <p class="offers">
      <small>The documents also write</small>
      ${offered.map((text) =>
        mayEdit()
          ? html`<button key=${text} aria-label="Add the variant ${text}" onClick=${() => add(text)}>+ ${text}</button>`
          : html`<${TermLink} term=${text} />`,
      )}
    </p>
  `;
}

function Unlisted({ entry, children }) {
  return html`
    <div class="concept">
      <h2>Not in the termbase yet</h2>
      ${mayEdit() && html`
        <p class="note">
          Keep a sentence, accept a related term or take an equivalent, and its concept is made with it.
        </p>
        <p>
          <button class="primary" onClick=${() => write(addTo(entry, `Added “${entry.term}” to the termbase`, {}))}>
            Add to the termbase
          </button>
        </p>
      `}
      ${children}
    </div>
  `;
}

function addSense(entry) {
  const description = edit(`Added another meaning of “${entry.term}”`, [{ create: { terms: [headword(entry)] } }]);
  const { term } = address.value;
  write({
    ...description,
    saved: ({ concepts }) => address.value.term === term && adjust({ concept: concepts[0].id }),
  });
}

/** @param {{entry: Entry, concepts: pb.Concept[], variants?: string[]}} props */
function Sense({ entry, concepts, variants }) {
  const offers = html`<${Variants} entry=${entry} variants=${variants} />`;
  if (!entry.concept) return html`<${Unlisted} entry=${entry}>${offers}<//>`;
  const links = concepts.map(({ id, subject }, at) => [
    joined(`Meaning ${at + 1}`, subject),
    href({ ...address.value, concept: id }),
    id === entry.concept.id,
  ]);
  return html`
    ${concepts.length > 1 && html`<${Tabs} name="Meanings" kind="segments" links=${links} />`}
    <${Concept}
      title="In the termbase"
      concept=${entry.concept}
      extras=${[{ text: "Add another meaning", run: () => addSense(entry) }]}
    >
      ${offers}
    <//>
  `;
}

/** @param {{entry: Entry, senses: Loading<pb.Concept[]>, variants?: string[]}} props */
export function Senses({ entry, senses, variants }) {
  const open = Boolean(address.value.unfolded);
  const { terms, definitions = [], links = [] } = entry.concept ?? {};
  const gist =
    terms &&
    joined(counted(terms.length, "term"), counted(definitions.length, "definition"), counted(links.length, "link"));
  return html`
    <section class="card senses ${open ? "open" : ""}" aria-label="Concept">
      <button class="fold" aria-expanded=${open} onClick=${() => adjust({ unfolded: !open && "1" })}>
        <${Icon} name=${open ? "down" : "right"} />
        <strong>Concept</strong>
        <small>${gist ?? "not in the termbase yet"}</small>
      </button>
      <div class="folded">
        ${whenLoaded(senses, (concepts) => html`<${Sense} entry=${entry} concepts=${concepts} variants=${variants} />`)}
      </div>
    </section>
  `;
}
