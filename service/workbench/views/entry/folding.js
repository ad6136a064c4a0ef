// The unlikely candidates of a list stay folded away until she asks. The address keeps how far each list is unfolded.

import { address, adjust } from "../../core/address.js";
import { html } from "../../core/html.js";

export const STEP = 20;
const MOST = 500;

const unfolded = (list) => Math.min(Number(address.value[`more.${list}`]) || 0, MOST);

/** How many candidates to ask for. */
export const lengthOf = (list) => Math.max(STEP, unfolded(list));

/** Rows are {id, likely, verdict}. The selected one stays, even when its verdict is undone. */
export function unfoldedRows(list, rows) {
  return rows.filter(({ id, likely, verdict }) => unfolded(list) || likely || verdict || id === address.value.pick);
}

export function Fold({ list, folded, hasMore }) {
  const length = unfolded(list);
  const unfold = (next) => adjust({ [`more.${list}`]: next });
  const growth = length || !folded ? lengthOf(list) + STEP : STEP;
  return html`
    ${(folded > 0 || hasMore) && length < MOST && html`
      <button class="link" onClick=${() => unfold(growth)}>
        ${!length && folded ? "Show unlikely" : "Show more"}
      </button>
    `}
    ${length > 0 && html`<button class="link" onClick=${() => unfold("")}>Hide unlikely</button>`}
  `;
}
