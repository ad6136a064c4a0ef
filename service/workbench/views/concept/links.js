// A concept's links to others.

import { entryHref } from "../../core/address.js";
import { html } from "../../core/html.js";
import { mayEdit } from "../../core/session.js";
import { write } from "../../core/writing.js";
import { Icon } from "../../parts/basics.js";
import { Options } from "../../parts/dialog.js";
import { openEditor } from "./editor.js";
import { edit } from "./edits.js";
import { ConceptPicker, picked } from "./picker.js";

/** @satisfies {Partial<Record<pb.LinkKind, string>>} */
const KINDS = {
  LINK_KIND_BROADER: "A kind of",
  LINK_KIND_NARROWER: "Has the kind",
  LINK_KIND_WHOLE: "A part of",
  LINK_KIND_PART: "Has the part",
  LINK_KIND_HIERARCHY: "Broader or narrower",
  LINK_KIND_NEAR_SYNONYM: "Near synonym",
  LINK_KIND_ANTONYM: "Opposite",
  LINK_KIND_DERIVATIVE: "Derivative",
  LINK_KIND_FRAME: "Associated with",
  LINK_KIND_CROSS_REFERENCE: "See also",
};

/** @param {pb.Concept} concept */
export function addLink(concept) {
  const kinds = Object.entries(KINDS).filter(([kind]) => kind !== "LINK_KIND_HIERARCHY");
  openEditor(`Link “${concept.name}”`, {
    content: html`
      <div class="columns"><${Options} text="“${concept.name}”…" name="kind" options=${kinds} /></div>
      <${ConceptPicker} except=${concept.id} mayCreate />
    `,
    action: "Link",
    describe(values) {
      const { id, name, isNew } = picked(values);
      const creation = isNew ? [{ create: { id, terms: [{ text: name }] } }] : [];
      const link = { source: concept.id, kind: values.kind, target: id };
      const linking = edit(`Linked “${concept.name}” to “${name}”`, [...creation, { link }]);
      return { ...linking, said: ({ change }) => change.summary };
    },
  });
}

/** @param {{concept: pb.Concept, link: pb.ConceptLink}} props */
function Link({ concept, link: { kind, target, targetName } }) {
  const unlink = { source: concept.id, kind, target };
  const remove = () => write(edit(`Unlinked “${targetName}” from “${concept.name}”`, [{ unlink }]));
  return html`
    <dd>
      <a href=${entryHref(targetName, { concept: target })} dir="auto">${targetName}</a>
      ${mayEdit() && html`
        <button class="close" aria-label="Unlink ${targetName}" onClick=${remove}><${Icon} name="rejected" /></button>
      `}
    </dd>
  `;
}

/** @param {{concept: pb.Concept}} props */
export function Links({ concept }) {
  /** @type {Map<string, pb.ConceptLink[]>} */
  const byKind = Map.groupBy(concept.links ?? [], ({ kind }) => kind);
  return byKind.size > 0 && html`
    <dl class="links">
      ${Object.keys(KINDS)
        .filter((kind) => byKind.has(kind))
        .map((kind) => html`
          <div key=${kind}>
            <dt>${KINDS[kind]}</dt>
            ${byKind.get(kind).map((link) => html`<${Link} concept=${concept} link=${link} />`)}
          </div>
        `)}
    </dl>
  `;
}
