// The bar on every screen: the project and its languages, the steps of the work, the search and the account.

import { address, entryHref, go, href } from "../core/address.js";
import { html } from "../core/html.js";
import { isBuilding, mayManage, project, session, space } from "../core/session.js";
import { Store, useStore } from "../core/store.js";
import { baseLanguage, languageName } from "../core/words.js";
import { Account } from "./account.js";
import { Tabs } from "./basics.js";
import { Menu } from "./menu.js";
import { TermField } from "./term-field.js";

const STEPS = [
  ["Documents", ["documents", "pairs", "builds"]],
  ["Terms", ["terms"]],
  ["Entries", ["entries"]],
  ["Termbase", ["termbase", "hierarchy", "check"]],
  ["Check", ["checking"]],
  ["History", ["decisions"]],
];
const MOST_LANGUAGE_TABS = 3;

/**
 * The concept of the entry on the screen, if there is one.
 * @type {Store<pb.Concept>}
 */
export const openConcept = new Store(null);

/** @param {pb.Concept} concept */
function bestTerm(concept, language) {
  const terms = concept?.terms.filter((term) => baseLanguage(term.language) === baseLanguage(language)) ?? [];
  const usable = terms.filter(({ status }) => status !== "TERM_STATUS_DEPRECATED");
  return usable.find(({ status }) => status === "TERM_STATUS_PREFERRED") ?? usable[0] ?? terms[0];
}

/**
 * The same screen in another space, without what belongs to this one's corpus. An entry becomes its equivalent's.
 * @param {pb.Project.Space} place
 */
function inSpace({ name, language }) {
  const concept = openConcept.value;
  const equivalent = language !== space().language && bestTerm(concept, language);
  const entry = equivalent && { term: equivalent.text, concept: concept.id, pick: "", near: "", other: "" };
  return href({ ...address.value, space: name, rows: "", where: "", ranking: "", reference: "", ...entry });
}

/** @param {pb.Project} project */
function inProject({ spaces }) {
  const { view, term, tab } = address.value;
  const alike = spaces.find(({ language }) => language === space()?.language) ?? spaces[0];
  return href({ space: alike.name, view: view !== "new" && view, term, tab });
}

function Projects() {
  /** @type {object[]} */
  const items = session.value.projects.map((one) => ({
    text: one.title,
    hint: one.spaces.map(({ language }) => languageName(language)).join(", "),
    href: inProject(one),
    current: one === project(),
  }));
  if (mayManage()) items.push({ text: "New project…", href: href({ view: "new" }) });
  return html`
    <${Menu}
      kind="plain project"
      text=${(address.value.view !== "new" && project()?.title) || "Projects"}
      items=${items}
    />
  `;
}

function Languages() {
  useStore(openConcept);
  const { spaces } = project();
  if (spaces.length < 2) return null;
  const sharesLanguage = (one) => spaces.some((other) => other !== one && other.language === one.language);
  const name = (one) => (sharesLanguage(one) ? one.name : languageName(one.language));
  if (spaces.length > MOST_LANGUAGE_TABS) {
    const items = spaces.map((one) => ({ text: name(one), href: inSpace(one), current: one === space() }));
    return html`<${Menu} kind="plain" text=${name(space())} items=${items} />`;
  }
  const links = spaces.map((one) => [name(one), inSpace(one), one === space()]);
  return html`<${Tabs} name="Language" kind="segments" links=${links} />`;
}

function Steps() {
  const { view, term } = address.value;
  const building = project().spaces.some(isBuilding) && html`<span class="pulse" role="img" aria-label="building" />`;
  const links = STEPS.map(([text, views]) => [
    html`${text}${text === "Documents" && building}`,
    href({ view: views[0] }),
    !term && views.includes(view),
  ]);
  return html`<${Tabs} name="Steps" kind="steps" links=${links} />`;
}

export function Header({ signedIn }) {
  const placed = signedIn && address.value.view !== "new" && space();
  return html`
    <header class="top">
      <div class="where">
        <a class="brand" href=${href({ space: space()?.name })} aria-label="Termspace: overview">
          <img src="static/icon.svg" alt="" width="26" height="26" />
          ${!placed && "Termspace"}
        </a>
        ${signedIn && session.value.projects.length > 0 && html`<${Projects} />`}
        ${placed && html`<${Languages} />`}
      </div>
      ${placed && html`<${Steps} />`}
      ${placed && html`
        <div role="search">
          <${TermField} name="Search any phrase" leadsToList onChoose=${(term) => go(entryHref(term))} />
        </div>
      `}
      ${signedIn && html`<${Account} />`}
    </header>
  `;
}
