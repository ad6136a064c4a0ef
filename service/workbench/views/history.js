// Who changed what, which of it stands, and the way to take any of it back.

import { address, entryHref, href, refine } from "../core/address.js";
import { changes } from "../core/changes.js";
import { html } from "../core/html.js";
import { usePages } from "../core/loading.js";
import { mayEdit } from "../core/session.js";
import { joined, when } from "../core/words.js";
import { undoListed } from "../core/writing.js";
import { Empty, More, Title, whenLoaded } from "../parts/basics.js";
import { Choice, chosen, TextFilter, Toggle } from "../parts/filters.js";

const ACTIONS = [
  ["", "Every kind"],
  ["decide", "Decisions"],
  ["edit", "Edits"],
  ["import", "Imports"],
  ["undo", "Undoings"],
];

/** @param {{change: pb.Change}} props */
function Standing({ change: { action, stands, undoneIn, undoneBy } }) {
  if (undoneIn) return html`<span class="tag">undone by ${undoneBy}</span>`;
  if (action !== "decide") return null;
  return stands ? html`<span class="tag good">stands</span>` : html`<span class="tag">replaced</span>`;
}

/** @param {{change: pb.Change}} props */
function Change({ change }) {
  const { id, summary, editor, changeTime, decision, undoneIn, stands } = change;
  return html`
    <li class=${stands ? "" : "past"}>
      <div>
        ${decision
          ? html`<a href=${entryHref(decision.term, { tab: "related" })}>${summary}</a>`
          : html`<span>${summary}</span>`}
        <small>
          <a href=${href({ ...address.value, editor, rows: "" })}>${editor}</a>
          ${` · ${joined(when(changeTime), `change ${id}`, decision?.unresolved && "not in this build")}`}
        </small>
      </div>
      <${Standing} change=${change} />
      ${mayEdit() && !undoneIn && html`
        <button aria-label="Undo: ${summary}" onClick=${() => undoListed(change)}>Undo</button>
      `}
    </li>
  `;
}

export function History() {
  const { q, editor, concept, standing } = address.value;
  const request = {
    query: q,
    editor,
    concept,
    action: chosen("action", ACTIONS) || undefined,
    standing: standing && true,
  };
  const list = usePages("ListChanges", request, "changes", { versions: [changes.value.revision] });
  const isFiltered = Object.values(request).some(Boolean);
  return html`
    <div class="page">
      <div class="heading"><${Title} text="History" /></div>
      <div class="filters">
        <${TextFilter} name="Search the history" field="q" />
        <${TextFilter} name="Editor" field="editor" />
        <${Choice} name="Kind of change" field="action" options=${ACTIONS} />
        <${Toggle} name="Only what stands" field="standing" />
        ${concept && html`
          <button aria-label="Stop filtering by one concept" onClick=${() => refine({ concept: "" })}>
            One concept ×
          </button>
        `}
      </div>
      ${whenLoaded(list, ({ items }) =>
        items.length
          ? html`
              <ul class="card history" aria-label="Changes">
                ${items.map((change) => html`<${Change} key=${change.id} change=${change} />`)}
              </ul>
              <${More} of=${list} />
            `
          : html`
              <${Empty} title=${isFiltered ? "No change matches" : "Nothing yet"}>
                Every decision, edit and import is listed here, and can be undone.
              <//>
            `)}
    </div>
  `;
}
