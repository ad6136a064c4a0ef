// One dialog at a time. A form stays open, with all that she typed, until it is saved.

import { html, useId, useLayoutEffect, useRef, useState } from "../core/html.js";
import { Store, useStore } from "../core/store.js";

const current = new Store(null);

export const openDialog = (title, content) => current.set({ title, content });
export const closeDialog = () => document.querySelector("dialog")?.close();

export function openForm(title, form) {
  openDialog(title, html`<${Form} ...${form} />`);
}

export function Dialog() {
  const shown = useStore(current);
  const element = useRef();
  useLayoutEffect(() => element.current?.showModal(), [shown]);
  const onClose = () => element.current.open || current.set(null);
  return shown && html`
    <dialog ref=${element} aria-labelledby="dialog-title" onClose=${onClose}>
      <h2 id="dialog-title">${shown.title}</h2>
      <div key=${shown}>${shown.content}</div>
    </dialog>
  `;
}

/** `submit` gets the fields' values by name. */
export function Form({ content, submit, action = "Save", danger = false, cancel = true }) {
  const [state, setState] = useState(/** @type {Attempt} */ ({}));

  async function onSubmit(event) {
    event.preventDefault();
    if (state.busy) return;
    const values = [...new FormData(event.target)].map(([name, value]) => [name, String(value).trim()]);
    setState({ busy: true });
    try {
      await submit(Object.fromEntries(values));
      setState({});
      closeDialog();
    } catch (error) {
      setState({ error });
    }
  }

  return html`
    <form class="form" onSubmit=${onSubmit}>
      ${content}
      ${state.error && html`<p class="warning" role="alert">${state.error.message}</p>`}
      <div class="buttons">
        <button class=${danger ? "danger" : "primary"} aria-busy=${state.busy}>${action}</button>
        ${cancel && html`<button type="button" onClick=${closeDialog}>Cancel</button>`}
      </div>
    </form>
  `;
}

export function Field({ text, value = "", long = false, suggestions, ...attributes }) {
  const id = useId();
  return html`
    <label class="field">
      <span>${text}</span>
      <${long ? "textarea" : "input"}
        defaultValue=${value}
        list=${suggestions && id}
        autocomplete="off"
        dir="auto"
        ...${attributes}
      />
    </label>
    ${suggestions && html`
      <datalist id=${id}>
        ${suggestions.map((option) => html`<option value=${option} />`)}
      </datalist>
    `}
  `;
}

/** `options` are [value, text]. With no `value`, she has to choose. */
export function Options({ text, name, options, value }) {
  return html`
    <fieldset class="options">
      <legend>${text}</legend>
      ${options.map(([option, caption]) => html`
        <label>
          <input type="radio" name=${name} value=${option} defaultChecked=${option === value} required />
          ${caption}
        </label>
      `)}
    </fieldset>
  `;
}
