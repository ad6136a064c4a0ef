// The head of the termbase's three screens, with the ways in and out of it.

import { address, entryHref, go, href } from "../../core/address.js";
import { download } from "../../core/files.js";
import { html } from "../../core/html.js";
import { report } from "../../core/notices.js";
import { mayEdit, project, space } from "../../core/session.js";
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
const EXPORTS = [
  { text: "TBX", hint: "For Trados, memoQ and other translation tools", format: "tbx" },
  { text: "Excel workbook", hint: "A row for each concept", format: "xlsx", layout: "entries" },
  { text: "CSV", hint: "A row for each concept", format: "csv", layout: "entries" },
  { text: "SKOS as Turtle", hint: "For VocBench and other thesaurus tools", format: "ttl" },
  { text: "SKOS as RDF/XML", format: "rdf" },
  { text: "TBX-Basic", hint: "For tools that refuse the other TBX", format: "tbx-basic", ending: "tbx" },
  { text: "TBX 3", hint: "ISO 30042:2019", format: "tbx3", ending: "tbx" },
  { text: "OmegaT glossary", hint: "From this language to the project's next", format: "txt" },
  { text: "Pairs in a workbook", hint: "A row for each relation in this language", format: "xlsx", layout: "pairs" },
  { text: "Pairs as CSV", format: "csv", layout: "pairs" },
];

function exportAs({ format, layout = "", ending = format }) {
  const name = layout === "pairs" ? `${space().name}-pairs` : project().name;
  download("Export", { space: space().name, format, layout }, `${name}.${ending}`).catch(report);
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
        <${Menu} kind="primary" text="Export" items=${EXPORTS.map((one) => ({ ...one, run: () => exportAs(one) }))} />
      </div>
    </div>
  `;
}
