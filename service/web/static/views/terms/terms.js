// The extracted list, to sift one by one or in bulk.

import { address, refine } from "../../core/address.js";
import { download } from "../../core/files.js";
import { html, useRef, useState } from "../../core/html.js";
import { usePages } from "../../core/loading.js";
import { report } from "../../core/notices.js";
import { mayEdit, space, spaces } from "../../core/session.js";
import { count, counted, joined } from "../../core/words.js";
import { Empty, Loaded, More, Title } from "../../parts/basics.js";
import { Choice, chosen, TextFilter, Toggle } from "../../parts/filters.js";
import { Menu } from "../../parts/menu.js";
import { Rows, selectedOf } from "../../parts/rows.js";
import { CandidateRow } from "./candidate.js";
import { MOST_AT_ONCE, useSifting } from "./sifting.js";

const STATES = [
  ["open", "To sift"],
  ["accepted", "Accepted"],
  ["rejected", "Rejected"],
  ["in_termbase", "In the termbase"],
  ["unspecified", "All"],
];
const LENGTHS = [
  ["", "Any length"],
  ["one", "Single words"],
  ["several", "Several words"],
];
const CLASSES = [
  ["", "Any word class"],
  ["NOUN", "Nouns"],
  ["VERB", "Verbs"],
  ["ADJ", "Adjectives"],
  ["names", "Names"],
];
const FREQUENCIES = [
  ["", "Any frequency"],
  ["2", "Twice or more"],
  ["5", "5 times or more"],
  ["20", "20 times or more"],
];
const KEYS = { "↓": "enter the list", A: "accept", R: "reject", X: "tick" };
const FORMATS = [
  ["xlsx", "Excel workbook"],
  ["csv", "CSV"],
  ["tsv", "Tab-separated text"],
];

function filterOfAddress() {
  const length = chosen("length", LENGTHS);
  const wordClass = chosen("class", CLASSES);
  return {
    state: `STATE_${chosen("state", STATES).toUpperCase()}`,
    contains: address.value.q,
    likely: Boolean(address.value.likely) && wordClass !== "names",
    names: wordClass === "names",
    pos: wordClass && wordClass !== "names" ? [wordClass] : [],
    minWords: length === "several" ? 2 : 0,
    maxWords: length === "one" ? 1 : 0,
    minFrequency: Number(chosen("frequency", FREQUENCIES)),
  };
}

function references() {
  const alike = spaces().filter((other) => other !== space() && other.build && other.language === space().language);
  return [["", "Against general language"], ...alike.map(({ name }) => [name, `Against ${name}`])];
}

function tally({ total, likelyTotal, acceptedTotal, rejectedTotal }) {
  const verdicts = `${count(acceptedTotal)} accepted · ${count(rejectedTotal)} rejected`;
  return joined(counted(total, "candidate"), `${count(likelyTotal)} likely`, verdicts);
}

function List({ list, filter, onRerank }) {
  const { items } = list.value;
  const sift = useSifting(list, filter);
  const [ticked, setTicked] = useState(new Set());
  const latest = useRef({});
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
  const tickAll = () =>
    setTicked(new Set(chosenRows.length ? [] : items.filter(({ verdict }) => !verdict).map(({ term }) => term)));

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
            <input
              type="checkbox"
              aria-label="Tick all that are shown"
              checked=${chosenRows.length > 0}
              onChange=${tickAll}
            />
          </label>
        `}
        ${
          chosenRows.length > 0
            ? html`
                <span>${count(chosenRows.length)} ticked</span>
                <button class="primary" onClick=${() => siftTicked("VERDICT_ACCEPTED")}>
                  Accept ${count(chosenRows.length)}
                </button>
                <button onClick=${() => siftTicked("VERDICT_REJECTED")}>Reject ${count(chosenRows.length)}</button>
              `
            : html`
                <small>${tally(list.value)}</small>
                ${filter.state === "STATE_OPEN" && items.some(({ verdict }) => verdict) && html`
                  <button
                    class="link"
                    title="Put away what is settled, and rank the rest by your verdicts"
                    onClick=${onRerank}
                  >
                    Re-rank
                  </button>
                `}
              `
        }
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

export function Terms() {
  const request = { filter: filterOfAddress(), reference: chosen("reference", references()) };
  const list = usePages("ListTermCandidates", { ...request, sentences: true }, "terms", { size: 100 });
  const exports = FORMATS.map(([format, text]) => ({
    text,
    run: () =>
      download(
        "ExportTermCandidates",
        { space: space().name, ...request, format },
        `${space().name}-terms.${format}`,
      ).catch(report),
  }));

  function rerank() {
    refine({});
    list.reload();
  }

  return html`
    <div class="page wide">
      <div class="heading">
        <${Title} text="Terms" />
        ${mayEdit() && html`
          <p class="hint">
            ${Object.entries(KEYS).map(([key, text]) => html`
              <kbd>${key}</kbd>
              ${text}
            `)}
          </p>
        `}
        <div class="buttons"><${Menu} text="Export list" items=${exports} /></div>
      </div>
      <div class="filters">
        <${TextFilter} name="Filter the candidates" field="q" />
        <${Choice} name="State" field="state" options=${STATES} />
        <${Choice} name="Length" field="length" options=${LENGTHS} />
        <${Choice} name="Word class" field="class" options=${CLASSES} />
        <${Choice} name="Frequency" field="frequency" options=${FREQUENCIES} />
        ${
          references().length > 1 &&
          html`<${Choice} name="Reference corpus" field="reference" options=${references()} />`
        }
        <${Toggle} name="Likely only" field="likely" />
      </div>
      <${Loaded} from=${list}>
        ${() => html`<${List} list=${list} filter=${request.filter} onRerank=${rerank} />`}
      <//>
    </div>
  `;
}
