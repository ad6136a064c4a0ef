// Verdicts on the extracted list. They show at once and in place, so that no row moves while she works down it.

import { changes, lastNews } from "../../core/changes.js";
import { html, useLayoutEffect, useRef } from "../../core/html.js";
import { ask, session } from "../../core/session.js";
import { useCounter } from "../../core/store.js";
import { capital, counted } from "../../core/words.js";
import { write } from "../../core/writing.js";
import { openForm } from "../../parts/dialog.js";

export const MOST_AT_ONCE = 1000;

function askAboutWork(refusal, discard) {
  openForm("Reject, and discard the work?", {
    content: html`
      <p>${capital(refusal)}.</p>
      <p class="note">To keep a term as one that should not be used, open its entry and make it deprecated.</p>
    `,
    action: "Reject and discard",
    danger: true,
    submit: () => void discard(),
  });
  return true;
}

/**
 * Gives `sift(candidates, verdict)` for a list from usePages, and keeps the list in step with colleagues.
 * @param {CandidateList} list
 * @param {pb.TermCandidateFilter} filter
 */
export function useSifting(list, filter) {
  const { revision } = changes.value;
  const news = lastNews();
  const activity = useRef({ begun: 0, ended: 0, revision, news }).current;
  const [, recheck] = useCounter();

  function mark(verdicts) {
    const marked = (item) => {
      const isStale = verdicts.has(item.term) && verdicts.get(item.term) !== item.verdict;
      return isStale ? { ...item, verdict: verdicts.get(item.term), concepts: undefined } : item;
    };
    list.change((value) => ({ ...value, items: value.items.map(marked) }));
  }

  /** Her own verdicts are marked already, so after those only the totals are read. */
  async function sync() {
    const { begun } = activity;
    const hasNews = news !== activity.news;
    /** @type {pb.TermCandidateFilter} */
    const settled = { ...filter, likely: false, state: "STATE_SETTLED" };
    const answer = await ask("ListTermCandidates", { filter: settled, limit: hasNews ? MOST_AT_ONCE : 1 });
    if (activity.begun !== begun) return;
    Object.assign(activity, { revision, news });
    const { terms = [], nextPageToken, acceptedTotal, rejectedTotal } = answer;
    list.change((value) => ({ ...value, acceptedTotal, rejectedTotal }));
    if (!hasNews) return;
    const verdicts = new Map(nextPageToken ? [] : list.value.items.map(({ term }) => [term, undefined]));
    for (const { term, verdict } of terms) verdicts.set(term, verdict);
    mark(verdicts);
  }

  const isBehind = revision !== activity.revision && activity.begun === activity.ended;
  useLayoutEffect(() => {
    if (isBehind && !session.value.error) sync().catch(() => {}); // the next change tries again
  }, [isBehind, revision, session.value.error]);

  return async function sift(candidates, verdict, discardWork = false) {
    const terms = candidates.map(({ term }) => term);
    const show = () => mark(new Map(terms.map((term) => [term, verdict])));
    const restore = () => mark(new Map(candidates.map((candidate) => [candidate.term, candidate.verdict])));
    const verb = verdict === "VERDICT_ACCEPTED" ? "Accepted" : "Rejected";
    activity.begun += 1;
    show();
    await write({
      text: `${verb} ${terms.length === 1 ? `“${terms[0]}”` : counted(terms.length, "term")}`,
      method: "Sift",
      request: () => ({ terms, verdict, discardWork }),
      saved: show,
      failed: restore,
      refused: (error) => error.code === "aborted" && askAboutWork(error.message, () => sift(candidates, verdict, true)),
      undone: restore,
    });
    activity.ended += 1;
    recheck();
  };
}
