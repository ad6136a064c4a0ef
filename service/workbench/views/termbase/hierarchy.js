// The hierarchy as a tree, read one level at a time. A concept with two parents stands under both.

import { address, adjust } from "../../core/address.js";
import { changes } from "../../core/changes.js";
import { html } from "../../core/html.js";
import { usePages } from "../../core/loading.js";
import { Empty, Icon, More, whenLoaded } from "../../parts/basics.js";
import { Rows } from "../../parts/rows.js";
import { ConceptRow } from "./concept-row.js";
import { TermbaseHeading } from "./heading.js";

// An imported id may hold any sign but a line break.
const SEPARATOR = "\n";

const openIds = () => address.value.open?.split(SEPARATOR) ?? [];

/** @param {pb.ListConceptsRequest} request */
function useLevel(request) {
  return usePages("ListConcepts", request, "concepts", {
    versions: [changes.value.revision],
    lengthKey: request.top ? "rows" : null,
  });
}

/** @param {{concept: pb.Concept, above: string[], selected: string}} props */
function Branch({ concept, above, selected }) {
  const path = [...above, concept.id];
  const id = path.join(SEPARATOR);
  const isOpen = Boolean(concept.hasChildren) && openIds().includes(concept.id);
  const isPart = concept.links?.some(({ kind, target }) => kind === "LINK_KIND_WHOLE" && target === above.at(-1));

  function setOpen(open) {
    const others = openIds().filter((other) => other !== concept.id);
    const hidesSelection = !open && address.value.pick?.startsWith(id + SEPARATOR);
    adjust({ open: [...others, ...(open ? [concept.id] : [])].join(SEPARATOR), ...(hidesSelection && { pick: id }) });
  }

  const before = () =>
    concept.hasChildren
      ? html`
          <button
            class="twist"
            tabindex="-1"
            aria-label="${isOpen ? "Close" : "Open"} ${concept.name}"
            onClick=${() => setOpen(!isOpen)}
          >
            <${Icon} name=${isOpen ? "down" : "right"} />
          </button>
        `
      : html`<span class="twist" />`;
  const keys = concept.hasChildren
    ? [
        { key: "ArrowRight", run: () => setOpen(true) },
        { key: "ArrowLeft", run: () => setOpen(false) },
      ]
    : [];
  return html`
    <${ConceptRow}
      id=${id}
      concept=${concept}
      selected=${id === selected}
      state=${isOpen}
      depth=${above.length}
      remark=${isPart ? "part" : ""}
      before=${before}
      keys=${keys}
    />
    ${isOpen && html`<li><${Children} path=${path} selected=${selected} /></li>`}
  `;
}

function Level({ list, above, selected }) {
  return html`
    <ul>
      ${list.value.items.map(
        (concept) => html`<${Branch} key=${concept.id} concept=${concept} above=${above} selected=${selected} />`,
      )}
    </ul>
    <${More} of=${list} />
  `;
}

function Children({ path, selected }) {
  const list = useLevel({ parent: path.at(-1) });
  return whenLoaded(list, () => html`<${Level} list=${list} above=${path} selected=${selected} />`);
}

export function Hierarchy() {
  const list = useLevel({ top: true });

  /** @param {typeof list.value} pages */
  function tree({ items }) {
    if (!items.length) {
      return html`
        <${Empty} title="No hierarchy yet">
          In an entry, accept a broader or narrower term, or link its concept to another.
        <//>
      `;
    }
    const { pick = "" } = address.value;
    const selected = items.some(({ id }) => id === pick.split(SEPARATOR)[0]) ? pick : items[0].id;
    return html`<${Rows} name="Hierarchy"><${Level} list=${list} above=${[]} selected=${selected} /><//>`;
  }

  return html`
    <div class="page wide">
      <${TermbaseHeading} />
      ${whenLoaded(list, tree)}
    </div>
  `;
}
