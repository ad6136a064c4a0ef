// A concept's review state, and the editors' comments on it. No export holds either.

import { html } from "../../core/html.js";
import { mayEdit } from "../../core/session.js";
import { capital, joined, label, when } from "../../core/words.js";
import { write } from "../../core/writing.js";
import { Icon } from "../../parts/basics.js";
import { Field } from "../../parts/dialog.js";
import { Menu } from "../../parts/menu.js";
import { openEditor } from "../concept/editor.js";
import { edit } from "../concept/edits.js";

export const STATES = ["draft", "reviewed", "approved"];

export const stateNamed = (name) => /** @type {pb.ReviewState} */ (`REVIEW_STATE_${name.toUpperCase()}`);

/** @param {pb.Concept} concept */
export function mark({ id, name }, state) {
  return write(edit(`Marked “${name}” as ${state}`, [{ review: { concept: id, state: stateNamed(state) } }]));
}

/** @param {pb.Concept} concept */
export function addComment({ id, name }) {
  openEditor(`Comment on “${name}”`, {
    content: html`
      <${Field} text="Comment" name="text" long rows="4" required />
      <p class="note">Only editors see it. It is in no export.</p>
    `,
    action: "Add",
    describe: ({ text }) => edit(`Commented on “${name}”`, [{ comment: { concept: id, text } }]),
  });
}

/** @param {{concept: pb.Concept}} props */
export function State({ concept }) {
  const state = label(concept.state);
  const kind = state === "approved" ? "tag good" : "tag";
  if (!mayEdit()) return html`<span class=${kind}>${state}</span>`;
  const items = STATES.map((next) => ({
    text: capital(next),
    current: next === state,
    run: () => next === state || mark(concept, next),
  }));
  return html`<${Menu} kind=${kind} name="${state}: the state of ${concept.name}" text=${state} items=${items} />`;
}

/** @param {{concept: pb.Concept}} props */
export function Comments({ concept: { id, name, comments } }) {
  const remove = (change) =>
    write(edit(`Removed a comment from “${name}”`, [{ removeComments: { concept: id, change } }]));
  return comments && html`
    <div class="part" role="group" aria-label="Comments">
      <h3 class="label">Comments, for editors only</h3>
      ${comments.map(({ text, editor, createTime, change }) => html`
        <div class="passage note">
          <div>
            <p dir="auto">${text}</p>
            <cite>${joined(editor, when(createTime))}</cite>
          </div>
          <button class="close" aria-label="Remove the comment by ${editor}" onClick=${() => remove(change)}>
            <${Icon} name="rejected" />
          </button>
        </div>
      `)}
    </div>
  `;
}
