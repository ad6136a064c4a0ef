// Why a candidate is proposed: every reason, and the sentences that join the two terms.

import { address, href } from "../../core/address.js";
import { html } from "../../core/html.js";
import { useAnswer } from "../../core/loading.js";
import { count, counted } from "../../core/words.js";
import { Bar, whenLoaded } from "../../parts/basics.js";
import { Sentence } from "../../parts/sentence.js";

const SENTENCES = 3;

function Together({ term, other }) {
  const answer = useAnswer("Concordance", { term, other, limit: SENTENCES });
  const all = href({ ...address.value, tab: "concordance", near: other });
  return whenLoaded(answer, ({ sentences = [], total }) =>
    total
      ? html`
          <h4 class="label"><a href=${all}>Together in ${counted(total, "sentence")}</a></h4>
          ${sentences.map((sentence) => html`<${Sentence} sentence=${sentence} />`)}
        `
      : html`<p class="note">No sentence has both terms.</p>`);
}

/** @param {{reasons?: pb.ExplainResponse.Reason[]}} props */
function Reasons({ reasons = [] }) {
  return html`
    <ul class="reasons" aria-label="Reasons">
      ${reasons.map(({ text, weight }) => html`
        <li>
          <${Bar} share=${weight / reasons[0].weight} />
          ${text}
        </li>
      `)}
    </ul>
  `;
}

export function Explanation({ term, related, relation }) {
  const answer = useAnswer("Explain", { term, related, relation });
  return whenLoaded(answer, ({ reasons, patterns, warnings = [] }) => html`
    ${patterns?.map((pattern) => html`
      <h4>“${pattern.text}”<small>× ${count(pattern.count)}</small></h4>
      ${pattern.sentence && html`<${Sentence} sentence=${pattern.sentence} />`}
    `)}
    <${Reasons} reasons=${reasons} />
    ${warnings.length > 0 && html`<p class="warning">${warnings.join(" ")}</p>`}
    ${!patterns && html`<${Together} term=${term} other=${related} />`}
  `);
}
