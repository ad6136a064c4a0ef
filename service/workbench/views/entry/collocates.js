// The words that stand near a term, and those that set it apart from another.

import { address, go, href } from "../../core/address.js";
import { html } from "../../core/html.js";
import { useAnswer } from "../../core/loading.js";
import { count } from "../../core/words.js";
import { Bar, Empty, TermLink, whenLoaded } from "../../parts/basics.js";
import { TermField } from "../../parts/term-field.js";

const HIGHEST_LOG_DICE = 14;

export const compareWith = (other) => go(href({ ...address.value, tab: "compare", other }));

function Side({ title, items = [], draw }) {
  return html`
    <div>
      <h2 class="label">${title}</h2>
      ${items.length
        ? html`
            <ul class="measures">
              ${items.map((item) => html`<li>${draw(item)}</li>`)}
            </ul>
          `
        : html`<p class="note">None.</p>`}
    </div>
  `;
}

export function Collocates({ entry: { term } }) {
  const answer = useAnswer("Collocates", { term });
  const draw = (collocate) => html`
    <${TermLink} term=${collocate.term} />
    <small>
      <a href=${href({ ...address.value, tab: "concordance", near: collocate.term })}>${count(collocate.count)} ×</a>
    </small>
    <${Bar} share=${collocate.score / HIGHEST_LOG_DICE} />
  `;
  return whenLoaded(answer, ({ left, right }) => html`
    <div class="sides">
      <${Side} title="Before it" items=${left} draw=${draw} />
      <${Side} title="After it" items=${right} draw=${draw} />
    </div>
  `);
}

function Contexts({ term, other }) {
  const answer = useAnswer("Compare", { term, other, limit: 15 });
  const draw = ({ text }) => text;
  return whenLoaded(answer, (found) => html`
    <div class="sides">
      <${Side} title="Only ${found.term}" items=${found.onlyTerm} draw=${draw} />
      <${Side} title="Both (cosine ${(found.similarity ?? 0).toFixed(2)})" items=${found.shared} draw=${draw} />
      <${Side} title="Only ${found.other}" items=${found.onlyOther} draw=${draw} />
    </div>
  `);
}

export function Comparison({ entry: { term } }) {
  const { other } = address.value;
  return html`
    <div class="filters"><${TermField} name="Compare with…" onChoose=${compareWith} /></div>
    ${other
      ? html`<${Contexts} term=${term} other=${other} />`
      : html`
          <${Empty} title="What sets it apart?">
            Name another term, to see the words that go with one, the other or both.
          <//>
        `}
  `;
}
