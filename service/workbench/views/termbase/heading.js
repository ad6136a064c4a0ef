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
import { STATES } from "./review.js";

const SCREENS = [
  ["termbase", "Concepts"],
  ["hierarchy", "Hierarchy"],
  ["check", "To check"],
];

/** While the list shows one subject or one review state, so do the exports, and the button says so. */
function ExportMenu() {
  const { exports = [] } = useAnswer("ListExports", {}).value ?? {};
  const { view, subject, state } = address.value;
  const subjects = view === "termbase" && subject ? [subject] : [];
  const states = view === "termbase" && STATES.includes(state) ? [state] : [];
  const limits = [...subjects, ...states];

  /** @param {pb.ListExportsResponse.Export} one */
  function item({ format, layout, title, purpose, fileName = "" }) {
    const name = fileName.replace(/\.\w+$/, (ending) => ["", ...limits].join("-") + ending);
    const request = { space: space().name, format, layout, subjects, states };
    return { text: title, hint: purpose, run: () => download("Export", request, name).catch(report) };
  }

  const text = limits.length ? `Export only: ${limits.join(", ")}` : "Export";
  return exports.length > 0 && html`<${Menu} kind="primary" text=${text} items=${exports.map(item)} />`;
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
