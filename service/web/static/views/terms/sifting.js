// Verdicts on the extracted list. They show at once and in place, so that no row moves while she works down it.

import { insist } from "../../core/api.js";
import { useLayoutEffect, useRef } from "../../core/html.js";
import { poll } from "../../core/loading.js";
import { ask } from "../../core/session.js";
import { counted } from "../../core/words.js";
import { write } from "../../core/writing.js";

export const MOST_AT_ONCE = 1000;
const POLL_PAUSE = 3000;

const totals = ({ acceptedTotal = 0, rejectedTotal = 0 }) => ({ acceptedTotal, rejectedTotal });

/** Gives `sift(candidates, verdict)` for a list from usePages, and keeps the list in step with colleagues. */
export function useSifting(list, filter) {
  const activity = useRef({ begun: 0, ended: 0, known: "" }).current;

  function mark(verdicts) {
    const marked = (item) => {
      const isStale = verdicts.has(item.term) && verdicts.get(item.term) !== item.verdict;
      return isStale ? { ...item, verdict: verdicts.get(item.term), concepts: undefined } : item;
    };
    list.change((value) => ({ ...value, items: value.items.map(marked) }));
  }

  async function sync() {
    const { begun, ended } = activity;
    if (begun !== ended || !list.value) return;
    const tally = totals(await ask("ListTermCandidates", { limit: 1 }));
    if (JSON.stringify(tally) === activity.known) return;
    const request = { filter: { ...filter, likely: false, state: "STATE_SETTLED" }, limit: MOST_AT_ONCE };
    const { terms = [], nextPageToken } = await ask("ListTermCandidates", request);
    if (activity.begun !== begun) return;
    activity.known = JSON.stringify(tally);
    const open = nextPageToken ? [] : list.value.items.map(({ term }) => [term, undefined]);
    mark(new Map([...open, ...terms.map(({ term, verdict }) => [term, verdict])]));
    list.change((value) => ({ ...value, ...tally }));
  }

  const latest = useRef();
  latest.current = sync;
  useLayoutEffect(
    () =>
      poll(
        () => latest.current().catch(() => {}),
        () => POLL_PAUSE,
      ),
    [],
  );

  return async function sift(candidates, verdict) {
    const terms = candidates.map(({ term }) => term);
    const show = () => mark(new Map(terms.map((term) => [term, verdict])));
    const restore = () => mark(new Map(candidates.map((candidate) => [candidate.term, candidate.verdict])));
    const verb = verdict === "VERDICT_ACCEPTED" ? "Accepted" : "Rejected";
    activity.begun += 1;
    show();
    await write({
      text: `${verb} ${terms.length === 1 ? `“${terms[0]}”` : counted(terms.length, "term")}`,
      method: "Sift",
      request: () => ({ terms, verdict }),
      seen: null,
      saved: show,
      failed: restore,
      async undo({ sifting }, signature) {
        const answer = await insist("UndoSift", { ...signature, sifting });
        restore();
        return answer;
      },
    });
    activity.ended += 1;
  };
}
