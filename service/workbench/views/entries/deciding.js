// Her corrections and verdicts on proposals. They show at once and in place. Corrections outlast a change of screen.

import { report } from "../../core/notices.js";
import { ask, space } from "../../core/session.js";
import { Store } from "../../core/store.js";
import { counted } from "../../core/words.js";
import { write } from "../../core/writing.js";
import { EQUIVALENT, hasUnsavedCorrections, partOfKind, toAccept, withPart, withPartsOfEquivalent } from "./proposal.js";

/** @typedef {import("./proposal.js").Proposal} Proposal */

/**
 * The proposals that she has touched, in place of those that the service gave.
 * @type {Store<Map<string, Proposal>>}
 */
export const touched = new Store(new Map());

/** The others are asked afresh, since the termbase may have changed on another screen. */
export function keepOnlyCorrections() {
  touched.set(new Map([...touched.value].filter(([, proposal]) => hasUnsavedCorrections(proposal))));
}

addEventListener("beforeunload", (event) => {
  if ([...touched.value.values()].some(hasUnsavedCorrections)) event.preventDefault();
});

/** Her work on the proposals of the space on the screen, with equivalents from the space `to`. */
export class ProposalWork {
  constructor(to) {
    this.space = space().name;
    this.to = to;
  }

  keyOf(term) {
    return JSON.stringify([this.space, this.to, term]);
  }

  /** @param {Proposal} proposal */
  current(proposal) {
    return touched.value.get(this.keyOf(proposal.term)) ?? proposal;
  }

  /** @param {Proposal[]} proposals */
  put(proposals) {
    const next = new Map(touched.value);
    for (const proposal of proposals) next.set(this.keyOf(proposal.term), proposal);
    touched.set(next);
  }

  corrected() {
    return [...touched.value.values()].filter((one) => one.corrected && touched.value.get(this.keyOf(one.term)) === one);
  }

  /** @returns {Promise<Proposal>} */
  async fetch(term, equivalent = "") {
    const { entries, revision } = await ask("ProposeEntries", { space: this.space, terms: [term], to: this.to, equivalent });
    return { ...entries[0], seen: Number(revision ?? 0) };
  }

  /**
   * @param {Proposal} proposal
   * @param {number} at
   * @param {pb.EntryPart} part
   */
  async correct(proposal, at, part) {
    this.put([withPart(this.current(proposal), at, part)]);
    if (part.kind !== EQUIVALENT || !part.value) return;
    const fresh = await this.fetch(proposal.term, part.value.text).catch(report);
    const latest = this.current(proposal);
    const isAwaited = latest.busy && partOfKind(latest, EQUIVALENT).value === part.value;
    if (isAwaited) this.put([withPartsOfEquivalent(latest, fresh || {})]);
  }

  /** @param {Proposal[]} proposals */
  accept(proposals) {
    const what = proposals.length === 1 ? `the entry for “${proposals[0].term}”` : `${proposals.length} entries`;
    write({
      text: `Accepted ${what}`,
      method: "AcceptEntries",
      request: () => ({ entries: proposals.map(toAccept) }),
      seen: Math.min(...proposals.map(({ seen }) => seen)),
      ...this.showVerdict(proposals, "accepted"),
    });
  }

  /** @param {Proposal[]} proposals */
  reject(proposals) {
    const terms = proposals.map(({ term }) => term);
    write({
      text: `Rejected ${terms.length === 1 ? `“${terms[0]}”` : counted(terms.length, "term")}`,
      method: "Sift",
      request: () => ({ terms, verdict: /** @type {pb.Verdict} */ ("VERDICT_REJECTED") }),
      ...this.showVerdict(proposals, "rejected"),
    });
  }

  /**
   * Show it at once, and give what its write needs to keep the list true.
   * @param {Proposal[]} proposals
   * @param {Proposal["state"]} state
   */
  showVerdict(proposals, state) {
    const show = () => this.put(proposals.map((one) => ({ ...one, state })));
    const restore = () => this.put(proposals);
    show();
    return { saved: show, failed: restore, undone: restore };
  }

  /**
   * Drop her corrections, and propose it from the termbase as it is now.
   * @param {Proposal} proposal
   */
  renew({ term }) {
    this.fetch(term).then((fresh) => this.put([fresh]), report);
  }
}
