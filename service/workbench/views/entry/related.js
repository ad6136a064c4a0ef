// The candidates for each relation, and her verdicts on them.

import { address, entryHref, go } from "../../core/address.js";
import { changes } from "../../core/changes.js";
import { html } from "../../core/html.js";
import { useLoaded } from "../../core/loading.js";
import { ask, mayEdit } from "../../core/session.js";
import { capital, counted, joined, label, partOfSpeech, when } from "../../core/words.js";
import { write } from "../../core/writing.js";
import { Bar, TermLink, whenLoaded } from "../../parts/basics.js";
import { Toggle } from "../../parts/filters.js";
import { Row, Rows, selectedOf, Verdict } from "../../parts/rows.js";
import { TermField } from "../../parts/term-field.js";
import { joinSynonym, termOf } from "../concept/edits.js";
import { compareWith } from "./collocates.js";
import { accept, HIERARCHY, reject, RELATIONS, roleOf, ROLES } from "./deciding.js";
import { Explanation } from "./explanation.js";
import { Fold, lengthOf, STEP, unfoldedRows } from "./folding.js";

/** @typedef {pb.Candidate & {id: string, relation: pb.Relation, decision?: pb.Decision}} Candidate */

/**
 * Every relation's candidates come in one call. Only a list that she has unfolded further takes one of its own.
 * @param {Entry} entry
 */
async function listsOf({ term, meaning }) {
  const { single, unsettled } = address.value;
  const request = { term, concept: meaning, filter: { singleWords: Boolean(single) }, hideSettled: Boolean(unsettled) };
  const { lists: firstPages } = await ask("AllRelated", { ...request, limit: STEP });
  const lists = RELATIONS.map(async (one) => {
    const { relation } = one;
    const limit = lengthOf(label(relation));
    if (limit > STEP) return listOf(one, await ask("Related", { ...request, relation, limit }));
    return listOf(one, firstPages.find((page) => page.relation === relation));
  });
  return { basis: firstPages[0].basis, lists: await Promise.all(lists) };
}

/**
 * A relation's rows: what she accepted from elsewhere or typed, and then the ranker's candidates.
 * @param {(typeof RELATIONS)[number]} relation
 * @param {pb.RelatedResponse} page
 */
function listOf({ relation, title, noun }, { candidates = [], decisions = [], nextPageToken }) {
  const name = label(relation);
  const { unsettled } = address.value;
  const added = decisions
    .filter((one) => (one.newRelation ?? one.relation) === relation && one.verdict !== "VERDICT_REJECTED")
    .filter((one) => !unsettled && !candidates.some((candidate) => candidate.term === one.related))
    .map((one) => ({ term: one.related, verdict: "VERDICT_ACCEPTED" }));
  const rows = [...added, ...candidates].map((candidate) => {
    const decision = decisions.find(({ related }) => related === candidate.term);
    return { ...candidate, relation, decision, id: `${name}:${candidate.term}` };
  });
  return { name, relation, title, noun, rows, hasMore: Boolean(nextPageToken) };
}

/** @param {pb.Decision} decision */
function provenance({ id, verdict, editor, decideTime }) {
  return id ? `${capital(label(verdict))} by ${editor}, ${when(decideTime)}.` : "The termbase says so.";
}

function actionsFor(entry, candidate, role) {
  const { term, relation } = candidate;
  const reading = [
    { key: "C", text: "Compare", run: () => compareWith(term) },
    { key: "Enter", text: "Open", run: () => go(entryHref(term)) },
  ];
  if (!mayEdit()) return reading;
  const acceptAs = (chosen) => () => accept(entry, term, relation, chosen);
  const join = () => write(joinSynonym(entry, `Made “${term}” a term of the same concept as “${entry.term}”`, term));
  return [
    { key: "A", text: role ? "Accept" : "Accept…", run: acceptAs(role), advance: Boolean(role), primary: true },
    { key: "R", text: "Reject", run: () => reject(entry, term, relation), advance: true },
    ...reading,
    { key: "V", text: "Same concept", group: "Accept as", run: join, advance: true },
    ...ROLES.map((one) => ({
      key: one.key,
      text: capital(one.name),
      group: "Accept as",
      run: acceptAs(one),
      advance: true,
    })),
  ];
}

/** @param {{entry: Entry, candidate: Candidate, selected: boolean}} props */
function CandidateRow({ entry, candidate, selected }) {
  const { id, term, relation, verdict, decision, likely, score = 0, pos, frequency, thinEvidence } = candidate;
  const decided = decision && decision.verdict !== "VERDICT_REJECTED" && roleOf(decision);
  const role = decided?.relation === relation ? decided : roleOf(candidate);
  const isMember = termOf(entry.concept, term, entry.language);
  const shownRole = decided && decided !== role ? decided : relation === HIERARCHY && role;
  const question = capital(`${role?.phrase ?? "broader or narrower than"} “${entry.term}”?`);
  const summary = () => html`
    <span class="term" lang=${entry.language}>${term}</span>
    <small>${isMember ? "same concept" : joined(shownRole?.name, thinEvidence && "thin")}</small>
    <${Verdict} verdict=${verdict ?? (isMember && "VERDICT_ACCEPTED")} />
    <${Bar} share=${Math.sqrt(Math.max(score, 0))} />
  `;
  const detail = (buttons) => html`
    <h3><${TermLink} term=${term} /></h3>
    <p class="note">${joined(question, partOfSpeech(pos), frequency && counted(frequency, "time"))}</p>
    ${decision && html`<p class="note">${provenance(decision)}</p>`}
    ${buttons}
    <${Explanation} term=${entry.term} related=${term} relation=${relation} />
  `;
  return html`
    <${Row}
      id=${id}
      item=${candidate}
      state=${isMember}
      selected=${selected}
      kind=${label(verdict) || (likely ? "" : "unlikely")}
      summary=${summary}
      detail=${detail}
      actions=${() => actionsFor(entry, candidate, role)}
    />
  `;
}

function Lists({ entry, lists }) {
  const shown = lists.map(({ name, rows }) => unfoldedRows(name, rows));
  const selected = selectedOf(shown.flat().map(({ id }) => id));
  return html`
    <${Rows} name="Candidates">
      ${lists.map(({ name, relation, title, noun, rows, hasMore }, at) => html`
        <div class="group" key=${name} role="group" aria-label=${title}>
          <h2 class="label">${title}</h2>
          <ul>
            ${shown[at].map((row) => html`
              <${CandidateRow} key=${row.id} entry=${entry} candidate=${row} selected=${row.id === selected} />
            `)}
          </ul>
          ${!shown[at].length && html`<p class="note">No likely ${noun}.</p>`}
          <div class="additions">
            ${mayEdit() && html`
              <${TermField}
                name="Add a term"
                onChoose=${(text) => accept(entry, text, relation, roleOf({ relation }))}
              />
            `}
            <${Fold} list=${name} folded=${rows.length - shown[at].length} hasMore=${hasMore} />
          </div>
        </div>
      `)}
    <//>
  `;
}

export function Related({ entry }) {
  const { single, unsettled } = address.value;
  const answer = useLoaded(
    () => listsOf(entry),
    [entry.term, entry.meaning],
    [changes.value.revision, single, unsettled, ...RELATIONS.map(({ relation }) => lengthOf(label(relation)))],
  );
  return html`
    <div class="filters">
      <${Toggle} name="Single words" field="single" />
      <${Toggle} name="Hide settled" field="unsettled" />
    </div>
    ${whenLoaded(answer, ({ basis, lists }) => html`
      ${basis && html`<p class="note">${basis}</p>`}
      <${Lists} entry=${entry} lists=${lists} />
    `)}
  `;
}
