// Controls whose value lives in the address. They only ever change what is shown.

import { address, refine } from "../core/address.js";
import { html, useLayoutEffect, useRef } from "../core/html.js";
import { enterList } from "../core/keys.js";

const TYPING_PAUSE = 200;

/** `options` are [value, text], the default first. */
export function Choice({ name, field, options }) {
  const value = chosen(field, options);
  return html`
    <select aria-label=${name} onChange=${({ target }) => refine({ [field]: target.value })}>
      ${options.map(([option, text]) => html`<option value=${option} selected=${option === value}>${text}</option>`)}
    </select>
  `;
}

/** The address's value if it is among the options, and else the default. */
export function chosen(field, options) {
  const [value] = options.find(([option]) => option === address.value[field]) ?? options[0];
  return value;
}

export function Toggle({ name, field }) {
  const onChange = ({ target }) => refine({ [field]: target.checked && "1" });
  return html`
    <label class="toggle">
      <input type="checkbox" checked=${Boolean(address.value[field])} onChange=${onChange} />
      ${name}
    </label>
  `;
}

export function TextFilter({ name, field }) {
  const input = useRef();
  const timer = useRef();
  const value = address.value[field] ?? "";

  useLayoutEffect(() => {
    if (input.current.value.trim() !== value) input.current.value = value;
    return () => clearTimeout(timer.current);
  }, [value]);

  function onInput() {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => refine({ [field]: input.current.value.trim() }), TYPING_PAUSE);
  }

  function onKeyDown(event) {
    if (event.key === "ArrowDown" && enterList()) event.preventDefault();
  }

  return html`
    <input
      type="search"
      ref=${input}
      aria-label=${name}
      placeholder=${name}
      maxlength="200"
      onInput=${onInput}
      onKeyDown=${onKeyDown}
    />
  `;
}
