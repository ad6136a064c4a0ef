// Every sentence with a phrase, and how those spread over the documents.

import { address, adjust, refine } from "../../core/address.js";
import { html } from "../../core/html.js";
import { useAnswer, usePages } from "../../core/loading.js";
import { count, counted } from "../../core/words.js";
import { Bar, More, whenLoaded } from "../../parts/basics.js";
import { Choice, chosen, TextFilter } from "../../parts/filters.js";
import { GRAMMAR } from "./collocates.js";
import { Lines } from "./lines.js";
import { KeptSentences } from "./sentences.js";

const VALUES = 30;
const VIEWS = [
  ["", "Whole sentences"],
  ["left", "Lines, by the words before"],
  ["right", "Lines, by the words after"],
];
/** @type {Record<string, pb.ConcordanceRequest.Order>} */
const ORDERS = { left: "ORDER_LEFT", right: "ORDER_RIGHT" };

function Spread({ term, other }) {
  const answer = useAnswer("Spread", { term, other, key: address.value.by, limit: VALUES });

  /** @param {pb.SpreadResponse} answer */
  function chart({ key, keys = [], values: all = [], total }) {
    const values = all.filter(({ frequency }) => frequency);
    const extent = values.length < VALUES ? `In ${values.length}` : `The first ${VALUES}`;
    const highest = Math.max(...values.map(({ perMillion = 0 }) => perMillion));
    return html`
      ${keys.length > 1 && html`
        <${Choice}
          name="Spread by"
          field="by"
          options=${[...new Set([key, ...keys])].map((one) => [one, `By ${one}`])}
        />
      `}
      <ul class="measures">
        ${values.map(({ value, frequency, perMillion = 0 }) => html`
          <li>
            ${value
              ? html`<button class="link" onClick=${() => refine({ where: `${key}=${value}` })}>${value}</button>`
              : html`<span>No ${key}</span>`}
            <small>${count(frequency)}</small>
            <${Bar} share=${perMillion / highest} />
          </li>
        `)}
      </ul>
      <p class="note">
        ${total > values.length && `${extent} of ${count(total)}. `}Bars show occurrences in a million words.
      </p>
    `;
  }

  return html`<div class="card spread">${whenLoaded(answer, chart)}</div>`;
}

export function Concordance({ entry }) {
  const { near, where, spread, grammar } = address.value;
  const relation = near && grammar in GRAMMAR ? /** @type {pb.GrammaticalRelation} */ (grammar) : undefined;
  const side = chosen("sort", VIEWS);
  const request = { term: entry.term, other: near, relation, order: ORDERS[side], where: where ? [where] : [] };
  const list = usePages("Concordance", request, "sentences", { size: side ? 50 : 20 });
  return html`
    <div class="filters">
      ${relation
        ? html`
            <button aria-label="Stop filtering by ${near}" onClick=${() => refine({ near: "", grammar: "" })}>
              ${GRAMMAR[relation]}: ${near} ×
            </button>
          `
        : html`<${TextFilter} name="With another word" field="near" />`}
      <${Choice} name="View" field="sort" options=${VIEWS} />
      <button aria-expanded=${Boolean(spread)} onClick=${() => adjust({ spread: !spread && "1" })}>
        Where it occurs
      </button>
      ${where && html`
        <button aria-label="Stop filtering by ${where}" onClick=${() => refine({ where: "" })}>${where} ×</button>
      `}
    </div>
    ${spread && html`<${Spread} term=${entry.term} other=${near} />`}
    ${whenLoaded(list, ({ items, total }) => html`
      <p class="note">${counted(total, side ? "occurrence" : "sentence")}</p>
      <${side ? Lines : KeptSentences} name="Sentences" entry=${entry} sentences=${items} />
      <${More} of=${list} />
    `)}
  `;
}
