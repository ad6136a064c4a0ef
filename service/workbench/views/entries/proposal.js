// What she can do to a proposed entry before she accepts it. Each function gives a new one.

/**
 * @typedef {pb.ProposedEntry & Progress} Proposal
 *
 * @typedef {object} Progress
 * @property {"accepted" | "rejected"} [state]
 * @property {number} [seen] The revision at which it was proposed.
 * @property {boolean} [corrected] She has changed a part.
 * @property {boolean} [busy] Its equivalent's parts are on their way.
 */

export const TERM = "KIND_TERM";
export const EQUIVALENT = "KIND_EQUIVALENT";

/** @param {Proposal} proposal */
export const partOfKind = ({ parts = [] }, kind) => parts.find((part) => part.kind === kind);

/** @param {Proposal} proposal */
export const isOpen = ({ state, problem }) => !state && !problem;

/** @param {Proposal} proposal */
export const hasUnsavedCorrections = ({ corrected, state }) => Boolean(corrected) && !state;

/**
 * The next alternative, or the previous. The value that it replaces comes round again.
 * @param {pb.EntryPart} part
 * @param {1 | -1} step
 * @returns {pb.EntryPart}
 */
export function swapped(part, step) {
  const { value, alternatives = [] } = part;
  const old = value ? [value] : [];
  const [next, ...rest] =
    step > 0 ? [...alternatives, ...old] : [...alternatives.slice(-1), ...old, ...alternatives.slice(0, -1)];
  return { ...part, value: next, alternatives: rest };
}

/**
 * The old value becomes the first alternative, so one swap brings it back.
 * @param {pb.EntryPart} part
 * @param {pb.EntryPart.Value} [value]
 * @returns {pb.EntryPart}
 */
export function withValue(part, value) {
  return { ...part, value, alternatives: [...(part.value ? [part.value] : []), ...(part.alternatives ?? [])] };
}

/**
 * The parts that follow an equivalent are about it, so they go when it changes.
 * @param {Proposal} proposal
 * @param {number} at
 * @param {pb.EntryPart} part
 * @returns {Proposal}
 */
export function withPart(proposal, at, part) {
  const parts = proposal.parts.with(at, part);
  if (part.kind !== EQUIVALENT) return { ...proposal, parts, corrected: true };
  return { ...proposal, parts: parts.slice(0, at + 1), corrected: true, busy: Boolean(part.value) };
}

/**
 * Complete one that ends in a new equivalent, from a fresh proposal for that equivalent, which may have failed.
 * @param {Proposal} proposal
 * @param {pb.ProposedEntry} fresh
 * @returns {Proposal}
 */
export function withPartsOfEquivalent(proposal, { parts = [] }) {
  const at = parts.findIndex(({ kind }) => kind === EQUIVALENT);
  return { ...proposal, parts: [...proposal.parts, ...parts.slice(at + 1)], busy: false };
}

/**
 * @param {Proposal} proposal
 * @returns {pb.ProposedEntry}
 */
export function toAccept({ term, concept, parts }) {
  const filled = parts.filter(({ value }) => value);
  return {
    term,
    concept,
    parts: filled.map(({ kind, language, stored, value: { text, source } }) => ({
      kind,
      language,
      stored,
      value: { text, source },
    })),
  };
}
