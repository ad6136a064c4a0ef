// A button with a list of commands. Arrow keys move among them, and only Enter or a click runs one.

import { html, useId, useRef } from "../core/html.js";
import { Icon } from "./basics.js";

const MARGIN = 8;

/** `items` are {text, hint, run or href, current}. Any that is false is left out. */
export function Menu({ name, text, items, kind = "" }) {
  const id = useId();
  const button = useRef();
  const list = useRef();

  function place() {
    const anchor = button.current.getBoundingClientRect();
    const { offsetWidth, offsetHeight, style } = list.current;
    const fitsBelow = anchor.bottom + offsetHeight + MARGIN < innerHeight;
    style.left = `${Math.max(MARGIN, Math.min(anchor.left, document.body.clientWidth - offsetWidth - MARGIN))}px`;
    style.top = `${fitsBelow ? anchor.bottom + 4 : Math.max(MARGIN, anchor.top - offsetHeight - 4)}px`;
  }

  function open(event) {
    event.preventDefault();
    if (!list.current.togglePopover()) return;
    place();
    list.current.firstElementChild.focus({ preventScroll: true });
  }

  function onKeyDown(event) {
    const next = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key];
    if (event.key === "Tab") list.current.hidePopover();
    if (!next) return;
    event.preventDefault();
    event.target[next]?.focus();
  }

  function item({ text, hint, run, href, current }) {
    function onClick() {
      list.current.hidePopover();
      run?.();
    }
    return html`
      <${href ? "a" : "button"} role="menuitem" href=${href} aria-current=${current || null} onClick=${onClick}>
        ${text}${hint && html`<small>${hint}</small>`}
      <//>
    `;
  }

  return html`
    <button
      class="menu-button ${kind}"
      ref=${button}
      aria-label=${name}
      aria-haspopup="menu"
      popovertarget=${id}
      onClick=${open}
    >
      ${text
        ? html`
            <span>${text}</span>
            <${Icon} name="down" />
          `
        : html`<${Icon} name="more" />`}
    </button>
    <div class="menu" id=${id} ref=${list} popover="auto" role="menu" onKeyDown=${onKeyDown}>
      ${items.filter(Boolean).map(item)}
    </div>
  `;
}
