// Which screen an address shows.

import { address, adjust, href } from "./core/address.js";
import { catchUp, changes } from "./core/changes.js";
import { html, render, useLayoutEffect } from "./core/html.js";
import { listenForKeys } from "./core/keys.js";
import { poll } from "./core/loading.js";
import { hush } from "./core/notices.js";
import { useScrollMemory } from "./core/scrolling.js";
import { isBuilding, project, refreshSession, session, space, spaces, usualSpace } from "./core/session.js";
import { useStore } from "./core/store.js";
import { languageName } from "./core/words.js";
import { SignIn } from "./parts/account.js";
import { Banners } from "./parts/banners.js";
import { Title } from "./parts/basics.js";
import { closeDialog, Dialog } from "./parts/dialog.js";
import { Header } from "./parts/header.js";
import { Notices } from "./parts/notices.js";
import { Checking } from "./views/checking/checking.js";
import { Builds } from "./views/documents/builds.js";
import { Documents } from "./views/documents/documents.js";
import { DocumentPairs } from "./views/documents/pairs.js";
import { Entries } from "./views/entries/entries.js";
import { Entry } from "./views/entry/entry.js";
import { History } from "./views/history.js";
import { Overview } from "./views/overview.js";
import { Check } from "./views/termbase/check.js";
import { Concepts } from "./views/termbase/concepts.js";
import { Hierarchy } from "./views/termbase/hierarchy.js";
import { Terms } from "./views/terms/terms.js";
import { Welcome } from "./views/welcome.js";

const VIEWS = new Map([
  ["documents", Documents],
  ["pairs", DocumentPairs],
  ["builds", Builds],
  ["terms", Terms],
  ["entries", Entries],
  ["termbase", Concepts],
  ["hierarchy", Hierarchy],
  ["check", Check],
  ["checking", Checking],
  ["decisions", History],
]);
const QUICK_POLL = 1000;
const SLOW_POLL = 3000;

function UnknownSpace() {
  return html`
    <div class="page narrow">
      <${Title} text="No space named “${address.value.space}”" />
      <p class="lead">It may have been removed, or your token may not cover it. You can open:</p>
      <p class="cloud">
        ${spaces().map(({ name }) => html`<a href=${href({ ...address.value, space: name })}>${name}</a>`)}
      </p>
    </div>
  `;
}

function NotBuilt() {
  const language = languageName(space().language);
  return html`
    <div class="page narrow">
      <${Title} text=${isBuilding(space()) ? `${language} is being built` : `Nothing in ${language} yet`} />
      <p class="lead">This screen fills once the ${language} documents have been read.</p>
      <a class="button primary" href=${href({ view: "documents" })}>Go to the documents</a>
    </div>
  `;
}

/** @param {Record<string, string>} place */
function screenOf({ view, term }) {
  if (view === "new" || !spaces().length) return Welcome;
  if (!space()) return UnknownSpace;
  const screen = term?.trim() ? Entry : VIEWS.get(view);
  if (!space().build) return !screen || screen === Documents ? Documents : NotBuilt;
  return screen ?? Overview;
}

/** Keep the focus where she is typing or choosing a tab. If its element has gone, start from the new screen's top. */
function arrive() {
  hush();
  closeDialog();
  if (document.activeElement === document.body) document.querySelector("main").focus({ preventScroll: true });
}

function App() {
  const place = useStore(address);
  const { caller, error } = useStore(session);
  useStore(changes);
  const refused = error?.code === "unauthenticated";
  const screen = JSON.stringify([place.space, place.view, place.term]);

  useScrollMemory(`${screen} ${place.tab}`);
  useLayoutEffect(arrive, [screen]);
  useLayoutEffect(() => void catchUp(), [project()?.name, Boolean(space()?.build)]);

  return html`
    <${Header} signedIn=${caller && !refused} />
    <main tabindex="-1">
      ${refused ? html`<${SignIn} error=${error} />` : html`<${Banners} />`}
      ${!refused && caller && html`<${screenOf(place)} key=${screen} />`}
    </main>
    <${Notices} />
    <${Dialog} />
  `;
}

function settleOnSpace() {
  if (space()) localStorage.setItem("space", space().name);
  else if (!address.value.space && usualSpace()) adjust({ space: usualSpace().name });
}

session.subscribe(settleOnSpace);
address.subscribe(settleOnSpace);
listenForKeys();
await refreshSession();
render(html`<${App} />`, document.querySelector("#app"));
poll(
  () => Promise.all([refreshSession(), catchUp()]),
  () => (spaces().some(isBuilding) ? QUICK_POLL : SLOW_POLL),
);
