// The head of the termbase's three screens, with the ways in and out of it.

import { address, entryHref, go, href } from "../../core/address.js";
import { download } from "../../core/files.js";
import { html } from "../../core/html.js";
import { useAnswer } from "../../core/loading.js";
import { report } from "../../core/notices.js";
import { mayEdit, space } from "../../core/session.js";
import { languageName } from "../../core/words.js";
import { Tabs, Title } from "../../parts/basics.js";
import { Field } from "../../parts/dialog.js";
import { Menu } from "../../parts/menu.js";
import { edit, openEditor } from "../concept/edits.js";
import { openImport } from "./importing.js";

const SCREENS = [
  ["termbase", "Concepts"],
  ["hierarchy", "Hierarchy"],
  ["check", "To check"],
];

function ExportMenu() {
  const { exports = [] } = useAnswer("ListExports", {}).value ?? {};
  const items = exports.map(({ format, layout, title, purpose, fileName }) => ({
    text: title,
    hint: purpose,
    run: () => download("Export", { space: space().name, format, layout }, fileName).catch(report),
  }));
  return items.length > 0 && html`<${Menu} kind="primary" text="Export" items=${items} />`;
}

function newConcept() {
  const { language } = space();
  openEditor("A new concept", {
    content: html`
      <${Field} text="Its term in ${languageName(language)}" name="text" lang=${language} required maxlength="200" />
    `,
    action: "Add",
    describe: ({ text }) => ({
      ...edit(`Added “${text}” to the termbase`, [{ create: { terms: [{ text, language }] } }]),
      saved: ({ concepts }) => go(entryHref(text, { concept: concepts[0].id })),
    }),
  });
}

export function TermbaseHeading() {
  const links = SCREENS.map(([view, text]) => [text, href({ view }), view === address.value.view]);
  return html`
    <div class="heading">
      <${Title} text="Termbase" />
      <${Tabs} name="Termbase" kind="segments" links=${links} />
      <div class="buttons">
        ${mayEdit() && html`
          <button onClick=${newConcept}>New concept</button>
          <button onClick=${openImport}>Import</button>
        `}
        <${ExportMenu} />
      </div>
    </div>
  `;
}
