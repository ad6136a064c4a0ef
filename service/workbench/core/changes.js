// The termbase's revision, which tells the screens when to read again, and writes what she has seen.

import { call } from "./api.js";
import { project, space } from "./session.js";
import { Store } from "./store.js";

const RECENT = 50;
const UNREAD = { revision: 0, recent: [] };

/** `recent` are the ids of the latest changes, newest first. */
export const changes = new Store({ termbase: null, ...UNREAD });

const own = new Set();

/** A poll may have brought her change before its own answer came. */
export const claim = (id) => own.add(id);

/** The latest change that was not made on this page. */
const lastForeign = () => changes.value.recent.find((id) => !own.has(id)) ?? 0;

let lastUndoing = 0;

export function claimUndoing(id) {
  claim(id);
  lastUndoing = id;
}

/** The latest change whose effect no screen has drawn by itself: a colleague's, or her own undoing. */
export const lastNews = () => Math.max(lastForeign(), lastUndoing <= changes.value.revision ? lastUndoing : 0);

export async function catchUp() {
  if (!space()?.build) return;
  const termbase = project().name;
  const known = () => (changes.value.termbase === termbase ? changes.value : UNREAD);
  const request = { space: space().name, afterRevision: known().revision, limit: known().revision ? RECENT : 1 };
  const answer = await call("ListChanges", request).catch(() => null);
  if (!answer || project()?.name !== termbase) return;
  const revision = Number(answer.revision ?? 0);
  if (changes.value.termbase === termbase && revision <= known().revision) return;
  const ids = [...(answer.changes ?? []).map(({ id }) => id), ...known().recent];
  changes.set({ termbase, revision, recent: ids.filter((id) => !own.has(id)).slice(0, RECENT) });
}

/** The revision to send with a write that she began at `seen`. Her own changes since then are no conflict. */
export function revisionSince(seen) {
  return lastForeign() > seen ? seen : changes.value.revision;
}
