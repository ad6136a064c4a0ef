// The message at the foot of the screen, with its Undo, and the failures above it.

import { html } from "../core/html.js";
import { dismiss, hush, notices } from "../core/notices.js";
import { useStore } from "../core/store.js";
import { undoNamed } from "../core/writing.js";
import { Icon } from "./basics.js";

function Close({ onClick }) {
  return html`<button class="close" aria-label="Dismiss" onClick=${onClick}><${Icon} name="rejected" /></button>`;
}

function Failure({ failure }) {
  function retry() {
    dismiss(failure);
    failure.retry();
  }
  return html`
    <div class="notice failed" role="alert">
      <span>${failure.text}</span>
      ${failure.retry && html`<button onClick=${retry}>Try again</button>`}
      <${Close} onClick=${() => dismiss(failure)} />
    </div>
  `;
}

function Message({ text, undoes }) {
  return html`
    <div class="notice">
      <span>
        ${text}${undoes && undoes.text !== text && html`<small>Next to undo: ${undoes.text}</small>`}
      </span>
      ${undoes && html`
        <button aria-keyshortcuts="U" onClick=${undoNamed}>
          Undo
          <kbd aria-hidden="true">U</kbd>
        </button>
      `}
      <${Close} onClick=${hush} />
    </div>
  `;
}

export function Notices() {
  const { message, failures } = useStore(notices);
  return html`
    <aside class="notices" aria-label="Messages">
      ${failures.map((failure) => html`<${Failure} key=${failure} failure=${failure} />`)}
      <div role="status">
        ${message && html`<${Message} ...${message} />`}
      </div>
    </aside>
  `;
}
