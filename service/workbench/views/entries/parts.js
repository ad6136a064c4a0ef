// The parts of the selected proposal. The one with the focus shows its evidence, and takes the keys.

import { html } from "../../core/html.js";
import { isCommand } from "../../core/keys.js";
import { capital, counted, joined, languageName } from "../../core/words.js";
import { Field, openForm } from "../../parts/dialog.js";
import { marked, Sentence } from "../../parts/sentence.js";
import { EQUIVALENT, swapped, TERM, withValue } from "./proposal.js";

/** For each kind of part, its name and the key that leads to it. */
const KINDS = {
  KIND_TERM: ["term", "T"],
  KIND_EQUIVALENT: ["equivalent", "E"],
  KIND_PART_OF_SPEECH: ["part of speech", "G"],
  KIND_GENDER: ["gender", "G"],
  KIND_VARIANT: ["variant", "V"],
  KIND_ACRONYM: ["acronym", "V"],
  KIND_DEFINITION: ["definition", "D"],
  KIND_CONTEXT: ["context", "C"],
  KIND_BROADER: ["broader", "B"],
  KIND_COLLOCATION: ["collocation", "L"],
};
const PASSAGES = ["KIND_DEFINITION", "KIND_CONTEXT"];
const STEPS = { ArrowDown: 1, ArrowUp: -1 };

export const PART_KEYS = [...new Set(Object.values(KINDS).map(([, key]) => key))];

/** @returns {HTMLElement[]} */
const partsShown = (selector = "") => [...document.querySelectorAll(`.proposed-part${selector}`)].map(
  (part) => /** @type {HTMLElement} */ (part),
);

/** Go to the next part that has this key, or else to the first. */
export function focusPart(key = "") {
  const parts = partsShown(key && `[aria-keyshortcuts="${key}"]`);
  const at = parts.findIndex((part) => part.contains(document.activeElement));
  parts[(at + 1) % parts.length]?.focus();
}

/** @param {pb.EntryPart} part */
function edit(part, change) {
  const { kind, language, value } = part;
  const isPassage = PASSAGES.includes(kind);
  const [name] = KINDS[kind];
  openForm(`${capital(name)} in ${languageName(language)}`, {
    content: html`
      <${Field} text=${capital(name)} name="text" value=${value?.text} long=${isPassage} lang=${language} required />
      ${isPassage && html`<${Field} text="Source" name="source" value=${value?.source} />`}
    `,
    action: "Use",
    submit: ({ text, source }) => {
      if (!text) throw new Error(`Type the ${name}, or cancel.`);
      if (text !== value?.text || (source ?? "") !== (value?.source ?? "")) change(withValue(part, { text, source }));
    },
  });
}

/** @param {pb.EntryPart} part */
function actionsOn(part, change) {
  const { kind, value, alternatives, stored } = part;
  if (stored || !change) return [];
  const maySwap = alternatives?.length > 0;
  return [
    maySwap && { keys: ["ArrowRight"], hint: "→", text: value ? "Swap" : "Fill in", run: () => change(swapped(part, 1)) },
    maySwap && { keys: ["ArrowLeft"], run: () => change(swapped(part, -1)) },
    value && kind !== TERM && { keys: ["Delete", "Backspace"], hint: "Del", text: "Drop", run: () => change(withValue(part)) },
    { keys: ["Enter"], hint: "↵", text: value ? "Edit" : "Type", run: () => edit(part, change) },
  ].filter(Boolean);
}

/** @param {{part: pb.EntryPart}} props */
function Text({ part: { kind, language, value, alternatives } }) {
  if (!value) {
    const others = alternatives?.length ? `${counted(alternatives.length, "suggestion")}: ${alternatives[0].text}` : "";
    return html`<p class="unfilled">${joined("None", others)}</p>`;
  }
  const isWhole = kind === "KIND_CONTEXT" && value.sentence;
  return html`<p class="value" lang=${language} dir="auto">${isWhole ? marked(value.sentence) : value.text}</p>`;
}

/** @param {{part: pb.EntryPart, change?: (part: pb.EntryPart) => void}} props */
function PartLine({ part, change }) {
  const { kind, language, value, stored } = part;
  const [name, key] = KINDS[kind];
  const actions = actionsOn(part, change);
  const evidence = stored ? joined(value.source, "in the termbase") : joined(value?.source, ...(value?.reasons ?? []));

  function onKeyDown(event) {
    if (!isCommand(event) || event.target !== event.currentTarget) return;
    const action = actions.find(({ keys }) => keys.includes(event.key));
    if (action) action.run();
    else if (event.key in STEPS) partsShown()[partsShown().indexOf(event.target) + STEPS[event.key]]?.focus();
    else return;
    event.preventDefault();
  }

  function press(event, { run }) {
    event.currentTarget.closest(".proposed-part").focus(); // the button may be about to go
    run();
  }

  return html`
    <li
      class="proposed-part ${[TERM, EQUIVALENT].includes(kind) ? "head" : ""}"
      tabindex="0"
      aria-label="${capital(name)} in ${languageName(language)}"
      aria-keyshortcuts=${key}
      onKeyDown=${onKeyDown}
    >
      <small>${kind === EQUIVALENT ? languageName(language) : capital(name)}</small>
      <div>
        <${Text} part=${part} />
        ${evidence && html`<small>${evidence}</small>`}
        <div class="when-focused">
          ${value?.sentence && kind !== "KIND_CONTEXT" && html`<${Sentence} sentence=${value.sentence} language=${language} />`}
          <div class="keep">
            ${actions.filter(({ text }) => text).map((action) => html`
              <button tabindex="-1" onClick=${(event) => press(event, action)}>
                ${action.text}
                <kbd aria-hidden="true">${action.hint}</kbd>
              </button>
            `)}
          </div>
        </div>
      </div>
      <kbd aria-hidden="true">${key}</kbd>
    </li>
  `;
}

/**
 * Without `change` they can only be read.
 * @param {{parts: pb.EntryPart[], change?: (at: number, part: pb.EntryPart) => void}} props
 */
export function Parts({ parts, change }) {
  return html`
    <ul class="proposed-parts" aria-label="Parts">
      ${parts.map((part, at) => html`<${PartLine} key=${at} part=${part} change=${change && ((next) => change(at, next))} />`)}
    </ul>
  `;
}
