// Definitions, contexts and notes: a text with its source.

import { html } from "../../core/html.js";
import { ask, mayEdit } from "../../core/session.js";
import { capital, joined } from "../../core/words.js";
import { write } from "../../core/writing.js";
import { Field } from "../../parts/dialog.js";
import { Menu } from "../../parts/menu.js";
import { changedFrom, openEditor } from "./editor.js";
import { revise } from "./edits.js";

// A slot is where passages of one kind stand: {concept, noun, field, language, holder}.
// `holder` finds the term that has the field, and is left out where the concept itself has it.

const isSame = (one, other) => one.text === other?.text && one.language === other?.language;
const holderOf = ({ holder }, concept) => (holder ? holder(concept) : concept);
const passagesOf = (slot, concept) => holderOf(slot, concept)[slot.field] ?? [];

/** The passage that she is editing, as it is now. A colleague may have rewritten it, or written the same definition. */
function editedIn(current, slot, old, language) {
  const passages = passagesOf(slot, current);
  const seen = passagesOf(slot, slot.concept);
  const isRival = (one) => (one.language ?? "") === (language ?? "") && !seen.some((other) => isSame(one, other));
  const hasRivals = old || slot.field === "definitions";
  return passages.find((one) => isSame(one, old)) ?? (hasRivals ? passages.find(isRival) : undefined);
}

function removal(slot, old) {
  return revise(slot.concept, `Removed a ${slot.noun} of “${slot.concept.name}”`, (current) => {
    holderOf(slot, current)[slot.field] = passagesOf(slot, current).filter((one) => !isSame(one, old));
  });
}

export function editPassage(slot, old) {
  const { concept, noun, field } = slot;
  const language = old || slot.holder ? old?.language : slot.language;
  openEditor(`${capital(slot.noun)} of “${slot.concept.name}”`, {
    content: html`
      <${Field}
        text=${capital(slot.noun)}
        name="text"
        value=${old?.text}
        lang=${slot.language}
        long
        rows="5"
        required
      />
      <${Field} text="Source" name="source" value=${old?.source} />
    `,
    async current() {
      const { concepts } = await ask("ListConcepts", { id: concept.id });
      const edited = editedIn(concepts[0], slot, old, language);
      return edited && !isSame(edited, old) ? edited.text : "";
    },
    describe: (values) =>
      revise(concept, `${old ? "Changed" : "Added"} a ${noun} of “${concept.name}”`, (current) => {
        const edited = editedIn(current, slot, old, language);
        if (edited) Object.assign(edited, old ? changedFrom(old, values) : values);
        else holderOf(slot, current)[field] = [...passagesOf(slot, current), { ...values, language }];
      }),
  });
}

/** @param {{slot: any, passages?: pb.Concept.Passage[], caption?: string}} props */
export function Passages({ slot, passages = [], caption = capital(slot.noun) }) {
  return passages.map((passage) => html`
    <div class="passage ${slot.noun}">
      <div>
        <p lang=${passage.language || slot.language} dir="auto">${passage.text}</p>
        <cite>${joined(caption, passage.source)}</cite>
      </div>
      ${mayEdit() && html`
        <${Menu}
          kind="close"
          name="Change this ${slot.noun}"
          items=${[
            { text: "Edit…", run: () => editPassage(slot, passage) },
            { text: "Remove", run: () => write(removal(slot, passage)) },
          ]}
        />
      `}
    </div>
  `);
}
