// The termbase's revision, which tells the screens when to read again, and writes what she has seen.

import { call } from "./api.js";
import { project, space } from "./session.js";
import { Store } from "./store.js";

const RECENT = 50;

/** `foreign` is the latest change that was not made on this page. */
export const changes = new Store({ termbase: null, revision: 0, foreign: 0 });

const own = new Set();

export const claim = (id) => own.add(id);

export async function catchUp() {
  if (!space()?.build) return;
  const termbase = project().name;
  const known = () => (changes.value.termbase === termbase ? changes.value : { revision: 0, foreign: 0 });
  const request = { space: space().name, afterRevision: known().revision, limit: known().revision ? RECENT : 1 };
  const answer = await call("ListChanges", request).catch(() => null);
  if (!answer || project()?.name !== termbase) return;
  const revision = Number(answer.revision ?? 0);
  if (changes.value.termbase === termbase && revision <= known().revision) return;
  const foreign = answer.changes?.find(({ id }) => !own.has(id))?.id ?? known().foreign;
  changes.set({ termbase, revision, foreign });
}

/** The revision to send with a write that she began at `seen`. Her own changes since then are no conflict. */
export function revisionSince(seen) {
  const { revision, foreign } = changes.value;
  return foreign > seen ? seen : revision;
}
