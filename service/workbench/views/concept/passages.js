// Definitions, contexts and notes: a text with its source.

import { html } from "../../core/html.js";
import { mayEdit } from "../../core/session.js";
import { capital, joined } from "../../core/words.js";
import { write } from "../../core/writing.js";
import { Field } from "../../parts/dialog.js";
import { Menu } from "../../parts/menu.js";
import { openEditor, revise } from "./edits.js";

// A shelf is where passages of one kind stand: {concept, noun, field, language, holder}.
// `holder` finds the term that has the field, and is left out where the concept itself has it.

function replacing({ concept, noun, field, holder }, verb, old, replacement) {
  return revise(concept, `${verb} a ${noun} of “${concept.name}”`, (current) => {
    const owner = holder ? holder(current) : current;
    const passages = owner[field] ?? [];
    const at = passages.findIndex(({ text, language }) => text === old?.text && language === old?.language);
    owner[field] = at < 0 ? [...passages, ...replacement] : passages.toSpliced(at, 1, ...replacement);
  });
}

export function editPassage(shelf, old) {
  openEditor(`${capital(shelf.noun)} of “${shelf.concept.name}”`, {
    content: html`
      <${Field}
        text=${capital(shelf.noun)}
        name="text"
        value=${old?.text}
        lang=${shelf.language}
        long
        rows="5"
        required
      />
      <${Field} text="Source" name="source" value=${old?.source} />
    `,
    describe: (values) => {
      const language = old || shelf.holder ? old?.language : shelf.language;
      return replacing(shelf, old ? "Changed" : "Added", old, [{ ...values, language }]);
    },
  });
}

/** @param {{shelf: any, passages?: pb.Concept.Passage[], caption?: string}} props */
export function Passages({ shelf, passages = [], caption = capital(shelf.noun) }) {
  return passages.map((passage) => html`
    <div class="passage ${shelf.noun}">
      <div>
        <p lang=${passage.language || shelf.language} dir="auto">${passage.text}</p>
        <cite>${joined(caption, passage.source)}</cite>
      </div>
      ${mayEdit() && html`
        <${Menu}
          kind="close"
          name="Change this ${shelf.noun}"
          items=${[
            { text: "Edit…", run: () => editPassage(shelf, passage) },
            { text: "Remove", run: () => write(replacing(shelf, "Removed", passage, [])) },
          ]}
        />
      `}
    </div>
  `);
}
