// One extracted candidate: its row, and its sentences and reasons.

import { entryHref, go } from "../../core/address.js";
import { html } from "../../core/html.js";
import { useAnswer } from "../../core/loading.js";
import { mayEdit, space } from "../../core/session.js";
import { count, joined, label, partOfSpeech } from "../../core/words.js";
import { Bar, TermLink } from "../../parts/basics.js";
import { Row, Verdict } from "../../parts/rows.js";
import { Sentence } from "../../parts/sentence.js";

const SENTENCES = 3;

/** @param {{candidate: pb.TermCandidate, buttons: unknown}} props */
function Detail({ candidate, buttons }) {
  const { term, pos, reasons = [], variants = [], sentence } = candidate;
  const examples = useAnswer("Examples", { term, limit: SENTENCES }).value?.sentences ?? [];
  const others = examples.filter(({ text }) => text !== sentence?.text).slice(0, SENTENCES - 1);
  return html`
    <h2><${TermLink} term=${term} /></h2>
    <p class="note">${partOfSpeech(pos)}</p>
    ${buttons}
    ${sentence && html`<${Sentence} sentence=${sentence} />`}
    <ul class="remarks">
      ${reasons.map((reason) => html`<li>${reason}</li>`)}
    </ul>
    ${variants.length > 0 && html`
      <h3 class="label">Also written</h3>
      <ul class="variants">
        ${variants.map((variant) => html`
          <li>
            <span lang=${space().language}>${variant.term}</span>
            <small>${joined(label(variant.kind), count(variant.frequency))}</small>
          </li>
        `)}
      </ul>
    `}
    ${others.length > 0 && html`<h3 class="label">More sentences</h3>`}
    ${others.map((other) => html`<${Sentence} sentence=${other} />`)}
  `;
}

/**
 * While any row is ticked, `siftTicked` is given, and the verdicts are for those rows.
 * @param {{candidate: pb.TermCandidate, selected: boolean, ticked: boolean} & Record<string, any>} props
 */
export function CandidateRow({ candidate, selected, ticked, tick, sift, siftTicked }) {
  const { term, verdict, likely, name, frequency, score, concepts } = candidate;
  const settle = (text, next) =>
    siftTicked
      ? { text: `${text} the ticked`, run: () => siftTicked(next) }
      : { text, run: () => next === verdict || sift([candidate], next), advance: true };
  const actions = () => [
    mayEdit() && { key: "A", ...settle("Accept", "VERDICT_ACCEPTED"), primary: true },
    mayEdit() && { key: "R", ...settle("Reject", "VERDICT_REJECTED") },
    mayEdit() && { key: "X", run: () => tick(term), advance: true },
    { key: "Enter", text: "Open entry", run: () => go(entryHref(term)) },
  ];
  const before = () =>
    mayEdit() &&
    html`
      <label class="tick">
        <input
          type="checkbox"
          tabindex="-1"
          aria-label="Tick ${term}"
          checked=${ticked}
          onClick=${({ shiftKey }) => tick(term, shiftKey)}
        />
      </label>
    `;
  const summary = () => html`
    <span class="term" lang=${space().language}>${term}</span>
    ${concepts && !verdict && html`<span class="tag good">in termbase</span>`}
    <${Verdict} verdict=${verdict} />
    <small class="figure">${count(frequency)}</small>
    <${Bar} share=${score} />
  `;

  return html`
    <${Row}
      id=${term}
      item=${candidate}
      state=${ticked}
      selected=${selected}
      kind=${label(verdict) || (likely || name ? "" : "unlikely")}
      actions=${actions}
      before=${before}
      summary=${summary}
      detail=${(buttons) => html`<${Detail} candidate=${candidate} buttons=${buttons} />`}
    />
  `;
}
