// The candidates, to sift one by one or in bulk.

import { html, useRef, useState } from "../../core/html.js";
import { mayEdit } from "../../core/session.js";
import { count, counted, joined } from "../../core/words.js";
import { Empty, More } from "../../parts/basics.js";
import { Rows, selectedOf } from "../../parts/rows.js";
import { CandidateRow } from "./candidate.js";
import { MOST_AT_ONCE, useSifting } from "./sifting.js";

const RERANK = "Put away what is settled, and rank the rest by your verdicts";

/** @param {pb.ListTermCandidatesResponse} answer */
function tally({ total, likelyTotal, acceptedTotal, rejectedTotal }) {
  const verdicts = `${count(acceptedTotal)} accepted · ${count(rejectedTotal)} rejected`;
  return joined(counted(total, "candidate"), `${count(likelyTotal)} likely`, verdicts);
}

function InBulk({ size, sift }) {
  return html`
    <span>${size} ticked</span>
    <button class="primary" onClick=${() => sift("VERDICT_ACCEPTED")}>Accept ${size}</button>
    <button onClick=${() => sift("VERDICT_REJECTED")}>Reject ${size}</button>
  `;
}

/** @param {{list: CandidateList, filter: pb.TermCandidateFilter, onRerank: Function}} props */
export function List({ list, filter, onRerank }) {
  const { items } = list.value;
  const sift = useSifting(list, filter);
  const [ticked, setTicked] = useState(new Set());
  const latest = useRef({ terms: [], anchor: undefined });
  latest.current.terms = items.map(({ term }) => term);
  const selected = selectedOf(latest.current.terms);

  function tick(term, asRange) {
    const { terms, anchor = term } = latest.current;
    const ends = [terms.indexOf(asRange ? anchor : term), terms.indexOf(term)];
    const range = terms.slice(Math.min(...ends), Math.max(...ends) + 1);
    latest.current.anchor = term;
    setTicked((old) => (old.has(term) ? old.difference(new Set(range)) : old.union(new Set(range))));
  }

  const chosenRows = items.filter(({ term }) => ticked.has(term)).slice(0, MOST_AT_ONCE);
  const anyTicked = chosenRows.length > 0;
  const open = items.filter(({ verdict }) => !verdict);
  const hasSettled = filter.state === "STATE_OPEN" && open.length < items.length;
  const tickAll = () => setTicked(new Set(anyTicked ? [] : open.map(({ term }) => term)));

  function siftTicked(verdict) {
    sift(chosenRows, verdict);
    setTicked(ticked.difference(new Set(chosenRows.map(({ term }) => term))));
  }

  if (!items.length) return html`<${Empty} title="No candidates here">Nothing passes these filters.<//>`;
  return html`
    <${Rows} name="Term candidates" onNearEnd=${list.more}>
      <div class="list-head">
        ${mayEdit() && html`
          <label class="tick">
            <input type="checkbox" aria-label="Tick all that are shown" checked=${anyTicked} onChange=${tickAll} />
          </label>
        `}
        ${anyTicked && html`<${InBulk} size=${count(chosenRows.length)} sift=${siftTicked} />`}
        ${!anyTicked && html`<small>${tally(list.value)}</small>`}
        ${!anyTicked && hasSettled && html`<button class="link" title=${RERANK} onClick=${onRerank}>Re-rank</button>`}
      </div>
      <ul>
        ${items.map((candidate) => html`
          <${CandidateRow}
            key=${candidate.term}
            candidate=${candidate}
            selected=${candidate.term === selected}
            ticked=${ticked.has(candidate.term)}
            tick=${tick}
            sift=${sift}
          />
        `)}
      </ul>
      <${More} of=${list} />
    <//>
  `;
}
