// A list in which one row is selected and shows its detail: beside the list on a wide screen, else just under the row.
//
// The detail follows its row in the document, so it is one Tab away. A letter acts only on the row that has the focus,
// and the focus comes to a row only by her own click or key.

import { address, adjust } from "../core/address.js";
import { Component, html } from "../core/html.js";
import { isCommand } from "../core/keys.js";
import { label } from "../core/words.js";
import { Icon } from "./basics.js";

const STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -Infinity, End: Infinity };
const NEAR_THE_END = 10;

/** The id in the address if the list has it, and else the first. */
export const selectedOf = (ids) => (ids.includes(address.value.pick) ? address.value.pick : ids[0]);

function moveFrom(row, step) {
  const list = row.closest(".rows");
  const rows = [...list.querySelectorAll(".row")];
  const at = Math.max(0, Math.min(rows.length - 1, rows.indexOf(row) + step));
  rows[at].focus({ preventScroll: true });
  rows[at].click();
  if (rows.length - at < NEAR_THE_END) list.dispatchEvent(new Event("nearend"));
}

export function Rows({ name, onNearEnd, children }) {
  function onKeyDown(event) {
    if (!event.target.matches(".row") || !isCommand(event) || !(event.key in STEPS)) return;
    event.preventDefault();
    moveFrom(event.target, STEPS[event.key]);
  }
  return html`
    <section class="rows" aria-label=${name} tabindex="-1" onKeyDown=${onKeyDown} onnearend=${onNearEnd}>
      ${children}
    </section>
  `;
}

/**
 * `actions` gives {key, text, run, advance, primary, group}; any that is false is left out. One without text has no
 * button. `detail` is given the buttons. An unselected row is drawn again only when its `item` or `state` changes.
 */
export class Row extends Component {
  shouldComponentUpdate(next) {
    const { selected, item, state } = this.props;
    return selected || next.selected || item !== next.item || state !== next.state;
  }

  componentDidMount() {
    this.picked = this.props.id === address.value.pick;
    if (this.picked) this.reveal();
  }

  componentDidUpdate() {
    const wasPicked = this.picked;
    this.picked = this.props.id === address.value.pick;
    if (this.picked && !wasPicked && document.activeElement === this.button) this.reveal();
  }

  /** A row that goes while it has the focus hands it to its neighbour, or else to the empty list. */
  componentWillUnmount() {
    if (!this.button.closest(".item").contains(document.activeElement)) return;
    const list = this.button.closest(".rows");
    const rows = [...list.querySelectorAll(".row")];
    const at = rows.indexOf(this.button);
    queueMicrotask(() => {
      if (!list.isConnected) return;
      const neighbour = [...rows.slice(at), ...rows.slice(0, at).reverse()].find((row) => row.isConnected);
      if (neighbour) moveFrom(neighbour, 0);
      else list.focus({ preventScroll: true });
    });
  }

  reveal() {
    this.button.closest(".item").scrollIntoView({ block: "nearest" });
    this.button.scrollIntoView({ block: "nearest" });
  }

  select = () => {
    if (address.value.pick !== this.props.id) adjust({ pick: this.props.id });
  };

  onFocus = () => this.button.matches(":focus-visible") && this.select();

  actions() {
    return this.props.actions?.().filter(Boolean) ?? [];
  }

  perform({ run, advance }) {
    this.select();
    run();
    if (advance) moveFrom(this.button, 1);
  }

  onKeyDown = (event) => {
    if (!this.props.selected || !isCommand(event)) return;
    const onRow = event.target === this.button;
    if (event.key === "Escape") return this.button.focus();
    if (!onRow && !/^[a-z]$/i.test(event.key)) return;
    const action = this.actions().find(({ key }) => key?.toLowerCase() === event.key.toLowerCase());
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) this.perform(action);
  };

  buttons() {
    const groups = Map.groupBy(
      this.actions().filter(({ text }) => text),
      ({ group }) => group,
    );
    return [...groups].map(([group, actions]) => html`
      <div class=${group ? "actions lesser" : "actions"} role="group" aria-label=${group}>
        ${group && html`<small>${group}</small>`}
        ${actions.map((action) => html`
          <button
            class=${action.primary && "primary"}
            aria-keyshortcuts=${action.key}
            onClick=${() => this.perform(action)}
          >
            ${action.text}
            ${action.key && html`<kbd aria-hidden="true">${action.key === "Enter" ? "↵" : action.key}</kbd>`}
          </button>
        `)}
      </div>
    `);
  }

  render({ selected, summary, detail, before, kind = "", depth = 0 }) {
    // The first row is selected until she picks one. Where its detail would hide the list, that waits for her.
    const selection = selected ? `selected ${address.value.pick === this.props.id ? "" : "unpicked"}` : "";
    return html`
      <li class="item ${kind} ${selection}" onKeyDown=${this.onKeyDown}>
        <div class="line" style=${{ "--depth": depth }}>
          ${before?.()}
          <button
            class="row"
            ref=${(button) => (this.button = button ?? this.button)}
            tabindex=${selected ? 0 : -1}
            aria-expanded=${selected}
            onClick=${this.select}
            onFocus=${this.onFocus}
          >
            ${summary()}
          </button>
        </div>
        ${selected && html`
          <div class="detail">
            <div class="card" role="group" aria-label="Details" tabindex="0">${detail(this.buttons())}</div>
          </div>
        `}
      </li>
    `;
  }
}

export function Verdict({ verdict }) {
  const name = label(verdict);
  if (!name) return html`<span class="verdict" />`;
  return html`<span class="verdict ${name}" role="img" aria-label=${name}><${Icon} name=${name} /></span>`;
}
