// The screen of the extracted list.

import { refine } from "../../core/address.js";
import { download } from "../../core/files.js";
import { html } from "../../core/html.js";
import { usePages } from "../../core/loading.js";
import { report } from "../../core/notices.js";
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

function exportAs(format) {
  const { name } = space();
  const request = { space: name, ...requestOfAddress(), format };
  download("ExportTermCandidates", request, `${name}-terms.${format}`).catch(report);
}

export function Terms() {
  const request = requestOfAddress();
  const list = usePages("ListTermCandidates", { ...request, sentences: true }, "terms", { size: 100 });
  const exports = FORMATS.map(([format, text]) => ({ text, run: () => exportAs(format) }));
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
      ${whenLoaded(list, () => html`<${List} list=${list} filter=${request.filter} onRerank=${rerank} />`)}
    </div>
  `;
}
