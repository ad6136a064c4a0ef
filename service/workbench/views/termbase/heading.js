// The head of the termbase's three screens, with the ways in and out of it.

import { address, href } from "../../core/address.js";
import { download } from "../../core/files.js";
import { html } from "../../core/html.js";
import { useAnswer } from "../../core/loading.js";
import { report } from "../../core/notices.js";
import { mayEdit, space } from "../../core/session.js";
import { Tabs, Title } from "../../parts/basics.js";
import { Menu } from "../../parts/menu.js";
import { openImport } from "./importing.js";
import { newConcept } from "./new-concept.js";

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
