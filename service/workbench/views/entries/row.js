// One proposal in the list, with its parts beside it.

import { entryHref, go } from "../../core/address.js";
import { html } from "../../core/html.js";
import { mayEdit, space } from "../../core/session.js";
import { TermLink } from "../../parts/basics.js";
import { Row, Verdict } from "../../parts/rows.js";
import { focusPart, PART_KEYS, Parts } from "./parts.js";
import { EQUIVALENT, hasUnsavedCorrections, isOpen, partOfKind, TERM } from "./proposal.js";

/**
 * While any row is ticked, `onTicked` is given, and the verdicts are for those rows.
 * @param {object} props
 * @param {import("./proposal.js").Proposal} props.proposal
 * @param {import("./deciding.js").ProposalWork} props.work
 * @param {boolean} props.selected
 * @param {boolean} props.ticked
 * @param {(term: string) => void} props.tick
 * @param {(verdict: "accept" | "reject") => void} [props.onTicked]
 */
export function ProposalRow({ proposal, work, selected, ticked, tick, onTicked }) {
  const { term, parts = [], state, problem, busy } = proposal;
  const mayDecide = mayEdit() && isOpen(proposal);
  const isUnsaved = hasUnsavedCorrections(proposal);
  const equivalent = partOfKind(proposal, EQUIVALENT);
  const decide = (text, verdict) =>
    onTicked
      ? { text: `${text} the ticked`, run: () => onTicked(verdict) }
      : { text, run: () => work[verdict]([proposal]), advance: true };
  const actions = () => [
    (onTicked || (mayDecide && !busy)) && { key: "A", ...decide("Accept", "accept"), primary: true },
    (onTicked || (mayDecide && !busy)) && { key: "R", ...decide("Reject", "reject") },
    mayDecide && { key: "X", run: () => tick(term), advance: true },
    mayDecide && { text: isUnsaved ? "Discard corrections" : "Propose again", run: () => work.renew(proposal) },
    { key: "Enter", text: "Open entry", run: () => go(entryHref(term)) },
    { key: "ArrowRight", run: () => focusPart() },
    ...PART_KEYS.map((key) => ({ key, run: () => focusPart(key) })),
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
          disabled=${!mayDecide}
          onClick=${() => tick(term)}
        />
      </label>
    `;
  const summary = () => html`
    <span class="term" lang=${space().language}>${partOfKind(proposal, TERM)?.value.text ?? term}</span>
    ${equivalent?.value && html`<small lang=${equivalent.language}>${equivalent.value.text}</small>`}
    ${partOfKind(proposal, "KIND_DEFINITION")?.value && html`<span class="tag">defined</span>`}
    ${isUnsaved && html`<span class="tag">corrected</span>`}
    <${Verdict} verdict=${state} />
  `;
  const detail = (buttons) => html`
    <h2><${TermLink} term=${term} /></h2>
    ${buttons}
    ${problem && html`<p class="warning">${problem}</p>`}
    <${Parts} parts=${parts} change=${mayDecide && ((at, part) => work.correct(proposal, at, part))} />
    ${busy && html`<p class="loading" aria-busy="true">Loading…</p>`}
  `;
  return html`
    <${Row}
      id=${term}
      item=${proposal}
      state=${ticked}
      selected=${selected}
      kind=${state}
      actions=${actions}
      before=${before}
      summary=${summary}
      detail=${detail}
    />
  `;
}
