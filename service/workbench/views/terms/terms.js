// The screen of the extracted list.

import { refine } from "../../core/address.js";
import { download } from "../../core/files.js";
import { html, useLayoutEffect, useRef, useState } from "../../core/html.js";
import { usePages } from "../../core/loading.js";
import { report, say } from "../../core/notices.js";
import { mayEdit, space } from "../../core/session.js";
import { Title, whenLoaded } from "../../parts/basics.js";
import { Menu } from "../../parts/menu.js";
import { Filters, requestOfAddress } from "./filters.js";
import { List } from "./list.js";

const KEYS = { "↓": "enter the list", A: "accept", R: "reject", X: "tick" };
const FORMATS = [
  ["xlsx", "Excel workbook"],
  ["csv", "CSV"],
  ["tsv", "Tab-separated text"],
];

/**
 * The rows that she sees, and those after them, although her verdicts would now rank them otherwise.
 * @param {string} format
 * @param {pb.ListTermCandidatesResponse} listed
 */
function exportAs(format, listed) {
  const { name } = space();
  const asListed = listed && { build: listed.build, revision: listed.revision ?? 0 };
  const request = { space: name, ...requestOfAddress(), ...asListed, format };
  download("ExportTermCandidates", request, `${name}-terms.${format}`).catch(report);
}

function useNoticeOfRebuild(build) {
  const known = useRef(build);
  useLayoutEffect(() => {
    if (!build) return;
    if (known.current && build !== known.current) say("A new build has replaced the list. Your verdicts are kept.");
    known.current = build;
  }, [build]);
}

export function Terms() {
  const request = requestOfAddress();
  const list = usePages("ListTermCandidates", { ...request, sentences: true }, "terms", { size: 100 });
  const [ticked, setTicked] = useState(new Map());
  useNoticeOfRebuild(list.value?.build);
  const exports = FORMATS.map(([format, text]) => ({ text, run: () => exportAs(format, list.value) }));
  const hints = Object.entries(KEYS).map(([key, text]) => html`<kbd>${key}</kbd>${text}`);

  function rerank() {
    refine({});
    list.reload();
  }

  return html`
    <div class="page wide">
      <div class="heading">
        <${Title} text="Terms" />
        ${mayEdit() && html`<p class="hint">${hints}</p>`}
        <div class="buttons"><${Menu} text="Export list" items=${exports} /></div>
      </div>
      <${Filters} />
      ${whenLoaded(list, () => html`
        <${List} list=${list} filter=${request.filter} ticked=${ticked} setTicked=${setTicked} onRerank=${rerank} />
      `)}
    </div>
  `;
}
