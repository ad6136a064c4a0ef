// The screen of proposed entries: the terms that wait for one, each drafted from the documents.

import { address, adjust } from "../../core/address.js";
import { html, useLayoutEffect, useState } from "../../core/html.js";
import { usePages } from "../../core/loading.js";
import { report } from "../../core/notices.js";
import { mayEdit, otherSpaces, space } from "../../core/session.js";
import { useStore } from "../../core/store.js";
import { count, languageName } from "../../core/words.js";
import { Empty, More, Title, whenLoaded } from "../../parts/basics.js";
import { Choice, chosen, TextFilter, Toggle } from "../../parts/filters.js";
import { Rows, selectedOf } from "../../parts/rows.js";
import { TermField } from "../../parts/term-field.js";
import { keepOnlyCorrections, ProposalWork, touched } from "./deciding.js";
import { isOpen } from "./proposal.js";
import { ProposalRow } from "./row.js";

/** @typedef {import("./proposal.js").Proposal} Proposal */

const KEYS = { "↓": "enter the list", A: "accept", R: "reject", X: "tick", "→": "correct a part" };
const PAGE = 15;
const LARGEST_PAGE = 25;
const ALONE = "-";

const termsOf = (proposals) => proposals.map(({ term }) => term);

function languageChoices() {
  const foreign = otherSpaces().filter(({ build, language }) => build && language !== space().language);
  return [...foreign.map(({ name, language }) => [name, `With ${languageName(language)}`]), [ALONE, "No equivalents"]];
}

/**
 * @param {object} props
 * @param {Proposal[]} props.proposals
 * @param {ProposalWork} props.work
 * @param {PagedList<"ProposeEntries", "entries">} props.list
 * @param {Set<string>} props.ticks They outlast a change of filter, and count only on the rows that are shown.
 * @param {Function} props.setTicks
 */
function List({ proposals, work, list, ticks, setTicks }) {
  const open = proposals.filter(isOpen);
  const ticked = open.filter(({ term }) => ticks.has(term));
  const selected = selectedOf(termsOf(proposals));
  const toggle = (terms) => setTicks((old) => old.symmetricDifference(new Set(terms)));
  const tick = (term) => toggle([term]);
  const tickAll = () => toggle(termsOf(ticked.length ? ticked : open));

  function onTicked(verdict) {
    if (ticked.some(({ busy }) => busy)) return;
    work[verdict](ticked);
    toggle(termsOf(ticked));
  }

  if (!proposals.length) {
    return html`<${Empty} title="No term waits for an entry">Accept more under Terms, or type any phrase above.<//>`;
  }
  return html`
    <${Rows} name="Proposed entries" onNearEnd=${list.more}>
      <div class="list-head">
        ${mayEdit() && html`
          <label class="tick">
            <input type="checkbox" aria-label="Tick all that are shown" checked=${ticked.length > 0} onChange=${tickAll} />
          </label>
        `}
        ${ticked.length
          ? html`
              <span>${count(ticked.length)} ticked</span>
              <button class="primary" onClick=${() => onTicked("accept")}>Accept ${count(ticked.length)}</button>
            `
          : html`<small>Nothing is stored until you accept it.</small>`}
      </div>
      <ul>
        ${proposals.map((proposal) => html`
          <${ProposalRow}
            key=${proposal.term}
            proposal=${proposal}
            work=${work}
            selected=${proposal.term === selected}
            ticked=${ticked.includes(proposal)}
            tick=${tick}
            onTicked=${ticked.length > 0 && onTicked}
          />
        `)}
      </ul>
      <${More} of=${list} />
    <//>
  `;
}

export function Entries() {
  useStore(touched);
  useLayoutEffect(keepOnlyCorrections, []);
  const languages = languageChoices();
  const to = chosen("to", languages) === ALONE ? "" : chosen("to", languages);
  const filter = { contains: address.value.q, defined: Boolean(address.value.defined) };
  const options = { size: PAGE, largest: LARGEST_PAGE, lengthKey: "" };
  const list = usePages("ProposeEntries", { to, filter }, "entries", options);
  const [typed, setTyped] = useState(/** @type {{to: string, proposal: Proposal}[]} */ ([]));
  const [ticks, setTicks] = useState(new Set());
  const work = new ProposalWork(to);
  const hints = Object.entries(KEYS).map(([key, text]) => html`<kbd>${key}</kbd>${text}`);

  async function add(term) {
    const proposal = await work.fetch(term);
    setTyped((old) => [{ to, proposal }, ...old]);
    adjust({ pick: proposal.term });
  }

  /** @param {typeof list.value} answer */
  function listed({ items, revision }) {
    const hers = typed.filter((one) => one.to === to).map(({ proposal }) => proposal);
    const waiting = items.map((item) => ({ ...item, seen: Number(revision ?? 0) }));
    // She must be able to find her corrections to a phrase that she typed earlier, or to a term of a later page.
    const isFiltered = filter.contains || filter.defined;
    const unlisted = isFiltered ? [] : work.corrected().filter(({ term }) => !termsOf(items).includes(term));
    const all = [...hers, ...unlisted, ...waiting];
    const proposals = [...Map.groupBy(all, ({ term }) => term).values()].map(([first]) => work.current(first));
    return html`<${List} proposals=${proposals} work=${work} list=${list} ticks=${ticks} setTicks=${setTicks} />`;
  }

  return html`
    <div class="page wide proposals">
      <div class="heading">
        <${Title} text="Entries" />
        ${mayEdit() && html`<p class="hint">${hints}</p>`}
      </div>
      <div class="filters">
        <${TextFilter} name="Filter the terms" field="q" />
        ${languages.length > 1 && html`<${Choice} name="Equivalents" field="to" options=${languages} />`}
        <${Toggle} name="Defined only" field="defined" />
        <${TermField} name="Propose any phrase" leadsToList onChoose=${(term) => add(term).catch(report)} />
      </div>
      ${whenLoaded(list, listed)}
    </div>
  `;
}
