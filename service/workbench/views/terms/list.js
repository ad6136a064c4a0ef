// The candidates, to sift one by one or in bulk.

import { html, useRef } from "../../core/html.js";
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

function InBulk({ size, hidden, sift }) {
  return html`
    <span>${size} ticked${hidden > 0 && `, ${count(hidden)} of them not shown`}</span>
    <button class="primary" aria-keyshortcuts="A" onClick=${() => sift("VERDICT_ACCEPTED")}>Accept ${size}</button>
    <button aria-keyshortcuts="R" onClick=${() => sift("VERDICT_REJECTED")}>Reject ${size}</button>
  `;
}

/** @param {pb.TermCandidate[]} candidates */
const byTerm = (candidates) => new Map(candidates.map((candidate) => [candidate.term, candidate]));

/**
 * @param {object} props
 * @param {CandidateList} props.list
 * @param {pb.TermCandidateFilter} props.filter
 * @param {Map<string, pb.TermCandidate>} props.ticked They outlast a change of filter or of build.
 * @param {Function} props.setTicked
 * @param {Function} props.onRerank
 */
export function List({ list, filter, ticked, setTicked, onRerank }) {
  const { items } = list.value;
  const sift = useSifting(list, filter);
  const latest = useRef({ items, anchor: undefined });
  latest.current.items = items;
  const shown = byTerm(items);
  const selected = selectedOf([...shown.keys()]);

  function tick(term, asRange) {
    const { items: rows, anchor } = latest.current;
    const end = rows.findIndex((row) => row.term === term);
    const start = asRange ? rows.findIndex((row) => row.term === anchor) : -1;
    const range = byTerm(start < 0 ? [rows[end]] : rows.slice(Math.min(start, end), Math.max(start, end) + 1));
    latest.current.anchor = term;
    setTicked((old) => new Map(old.has(term) ? [...old].filter(([one]) => !range.has(one)) : [...old, ...range]));
  }

  const chosenRows = [...ticked].slice(0, MOST_AT_ONCE).map(([term, candidate]) => shown.get(term) ?? candidate);
  const anyTicked = chosenRows.length > 0;
  const hidden = chosenRows.filter(({ term }) => !shown.has(term)).length;
  const open = items.filter(({ verdict }) => !verdict);
  const hasSettled = filter.state === "STATE_OPEN" && open.length < items.length;
  const tickAll = () => setTicked(byTerm(anyTicked ? [] : open));

  function siftTicked(verdict) {
    sift(chosenRows, verdict);
    setTicked(new Map([...ticked].slice(MOST_AT_ONCE)));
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
        ${anyTicked && html`<${InBulk} size=${count(chosenRows.length)} hidden=${hidden} sift=${siftTicked} />`}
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
            siftTicked=${anyTicked && siftTicked}
          />
        `)}
      </ul>
      <${More} of=${list} />
    <//>
  `;
}
