// A term's likely equivalents in the project's other languages.

import { entryHref, go } from "../../core/address.js";
import { call } from "../../core/api.js";
import { changes } from "../../core/changes.js";
import { html } from "../../core/html.js";
import { useLoaded } from "../../core/loading.js";
import { ask, mayEdit, otherSpaces } from "../../core/session.js";
import { counted, languageName } from "../../core/words.js";
import { write } from "../../core/writing.js";
import { Bar, TermLink, whenLoaded } from "../../parts/basics.js";
import { Row, Rows, selectedOf, Verdict } from "../../parts/rows.js";
import { Sentence, sourceOf } from "../../parts/sentence.js";
import { TermField } from "../../parts/term-field.js";
import { conceptsNamed, isUnpaired, takeEquivalent, termOf } from "../concept/edits.js";
import { Fold, lengthOf, unfoldedRows } from "./folding.js";

/** @typedef {pb.Equivalent & {id: string, verdict?: pb.Verdict}} Candidate */

const MOST = 100;

async function listOf(term, place) {
  if (!place.build) return { place, rows: [], problem: "There are no documents in this language yet." };
  try {
    const limit = Math.min(lengthOf(place.name), MOST);
    const { candidates = [], notice } = await ask("Equivalents", { term, to: place.name, limit });
    return {
      place,
      notice,
      rows: candidates.map((candidate) => ({ ...candidate, id: `${place.name}:${candidate.term}` })),
    };
  } catch (error) {
    if (error.code !== "not_found") throw error;
    return { place, rows: [], problem: error.message };
  }
}

/** @param {pb.Sentence} sentence */
const asContext = (sentence) => ({ text: sentence.text, source: sourceOf(sentence) });

/**
 * A sentence and its translation come along as the two terms' contexts.
 * @param {Entry} entry
 * @param {pb.Project.Space} place
 * @param {pb.Equivalent} candidate
 */
function take(entry, { language }, { term, alignedSentence, sentence }) {
  const text = `Took “${term}” as the ${languageName(language)} for “${entry.term}”`;
  const contexts = alignedSentence && { context: asContext(alignedSentence), equivalentContext: asContext(sentence) };
  write(takeEquivalent(entry, contexts ? `${text}, with both contexts` : text, { text: term, language }, contexts));
}

/** @param {{entry: Entry, place: pb.Project.Space, candidate: Candidate, buttons: unknown}} props */
function Detail({ entry, place, candidate, buttons }) {
  const { term, frequency, verdict, reasons = [], sentence, alignedSentence } = candidate;
  const examples = useLoaded(() => call("Examples", { space: place.name, term, limit: 3 }), [place.name, term]);
  const theirs = useLoaded(
    () => conceptsNamed(place.name, term, place.language),
    [place.name, term],
    [changes.value.revision],
  );
  const others = examples.value?.sentences?.filter(({ text }) => text !== sentence?.text) ?? [];
  const merges = !verdict && theirs.value?.length === 1 && isUnpaired(theirs.value[0], entry);
  return html`
    <h3><${TermLink} term=${term} place=${place} /></h3>
    <p class="note">${frequency ? counted(frequency, "time") : "Not in the documents"}</p>
    ${buttons}
    ${alignedSentence && !verdict && html`<p class="note">Taking it keeps the first two sentences as contexts.</p>`}
    ${merges && html`<p class="note">It is in the termbase already. Taking it makes one concept of the two.</p>`}
    <ul class="remarks">
      ${reasons.map((reason) => html`<li>${reason}</li>`)}
    </ul>
    ${alignedSentence && html`<${Sentence} sentence=${alignedSentence} />`}
    ${[sentence, ...others].map((one) => one && html`<${Sentence} sentence=${one} language=${place.language} />`)}
  `;
}

/** @param {{entry: Entry, place: pb.Project.Space, candidate: Candidate, selected: boolean}} props */
function CandidateRow({ entry, place, candidate, selected }) {
  const { id, term, verdict, likely, score, renderings } = candidate;
  const actions = () => [
    mayEdit() &&
      !verdict && { key: "A", text: "Take as equivalent", run: () => take(entry, place, candidate), primary: true },
    { key: "Enter", text: "Open", run: () => go(entryHref(term, { space: place.name, tab: "" })) },
  ];
  const summary = () => html`
    <span class="term" lang=${place.language}>${term}</span>
    <${Verdict} verdict=${verdict} />
    ${renderings && html`<small>${counted(renderings, "translation")}</small>`}
    <${Bar} share=${score} />
  `;
  return html`
    <${Row}
      id=${id}
      item=${candidate}
      selected=${selected}
      kind=${likely || verdict ? "" : "unlikely"}
      actions=${actions}
      summary=${summary}
      detail=${(buttons) => html`<${Detail} entry=${entry} place=${place} candidate=${candidate} buttons=${buttons} />`}
    />
  `;
}

function Lists({ entry, lists }) {
  const shown = lists.map(({ place, rows }) => {
    const verdictOn = ({ term }) => termOf(entry.concept, term, place.language) && "VERDICT_ACCEPTED";
    return unfoldedRows(
      place.name,
      rows.map((row) => ({ ...row, verdict: verdictOn(row) })),
    );
  });
  const selected = selectedOf(shown.flat().map(({ id }) => id));
  return html`
    <${Rows} name="Candidates">
      ${lists.map(({ place, rows, problem, notice }, at) => html`
        <div class="group" key=${place.name} role="group" aria-label=${languageName(place.language)}>
          <h2 class="label">${languageName(place.language)}</h2>
          <ul>
            ${shown[at].map((row) => html`
              <${CandidateRow}
                key=${row.id}
                entry=${entry}
                place=${place}
                candidate=${row}
                selected=${row.id === selected}
              />
            `)}
          </ul>
          ${!shown[at].length && html`<p class="note">${problem ?? "No likely equivalent."}</p>`}
          <div class="additions">
            ${mayEdit() && html`
              <${TermField}
                name="Type an equivalent"
                place=${place}
                onChoose=${(term) => take(entry, place, { term })}
              />
            `}
            <${Fold}
              list=${place.name}
              folded=${rows.length - shown[at].length}
              hasMore=${rows.length >= lengthOf(place.name)}
            />
          </div>
          ${notice && html`<p class="note">${notice}</p>`}
        </div>
      `)}
    <//>
  `;
}

export function Equivalents({ entry }) {
  const places = otherSpaces();
  const versions = places.map(({ name, build }) => `${build} ${lengthOf(name)}`);
  const lists = useLoaded(() => Promise.all(places.map((place) => listOf(entry.term, place))), [entry.term], versions);
  return whenLoaded(lists, (found) => html`<${Lists} entry=${entry} lists=${found} />`);
}
