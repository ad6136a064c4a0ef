// Which documents translate which, and how well each pair aligned. She can correct a pair.

import { download } from "../../core/files.js";
import { html } from "../../core/html.js";
import { usePages } from "../../core/loading.js";
import { report } from "../../core/notices.js";
import { ask, mayEdit, space } from "../../core/session.js";
import { counted, joined, languageName } from "../../core/words.js";
import { Bar, More, whenLoaded } from "../../parts/basics.js";
import { Field, openForm } from "../../parts/dialog.js";
import { targetSpace } from "../../parts/target-space.js";
import { DocumentsHeading } from "./heading.js";

const SAID_BY = { PAIRING_EDITOR: "set by an editor", PAIRING_BILINGUAL_FILE: "from a bilingual file" };

/**
 * The document that has a name stays, and she names its partner.
 * @param {pb.DocumentPair} pair
 * @param {pb.DocumentPair[]} listed
 * @param {(correction: pb.PairDocumentsRequest) => Promise<unknown>} save
 */
function openCorrection(pair, listed, save) {
  const [kept, named] = pair.source ? ["source", "target"] : ["target", "source"];
  const names = new Set(listed.map((one) => one[named]).filter(Boolean));
  openForm(`The translation of ${pair[kept]}`, {
    content: html`
      <${Field} text="Document, or nothing if it has no translation" name="partner" value=${pair[named]} suggestions=${[...names]} />
    `,
    submit: ({ partner }) => save({ [kept]: pair[kept], [named]: partner }),
  });
}

/** @param {{pair: pb.DocumentPair, listed: pb.DocumentPair[], save: (correction: pb.PairDocumentsRequest) => Promise<unknown>}} props */
function Pair({ pair, listed, save }) {
  const { source, target, pairing, sentencePairs, sourceShare = 0, targetShare = 0 } = pair;
  const share = Math.min(sourceShare, targetShare);
  const aligned = source && target && `${counted(sentencePairs, "sentence pair")}, ${Math.round(100 * share)}% aligned`;
  const name = (document) => (document ? html`<span>${document}</span>` : html`<span class="note">No translation</span>`);
  const withdraw = () => save({ source, target, withdraw: true }).catch(report);
  return html`
    <li>
      ${name(source)}${name(target)}
      <small>${joined(aligned, SAID_BY[pairing])}</small>
      <${Bar} share=${share} />
      <div class="buttons">
        ${mayEdit() && pairing !== "PAIRING_BILINGUAL_FILE" && html`
          <button class="link" aria-label="Change ${source ?? target}" onClick=${() => openCorrection(pair, listed, save)}>
            Change
          </button>
        `}
        ${mayEdit() && pairing === "PAIRING_EDITOR" && html`
          <button class="link" aria-label="Reset ${source ?? target}" onClick=${withdraw}>Reset</button>
        `}
      </div>
    </li>
  `;
}

/** @param {{place: pb.Project.Space}} props */
function List({ place }) {
  const to = place.name;
  const list = usePages("ListDocumentPairs", { to }, "pairs", { size: 500, versions: [place.build] });
  /** @param {pb.PairDocumentsRequest} correction */
  const save = (correction) => ask("PairDocuments", { ...correction, to }).then(list.reload);
  const file = `${space().name}-${place.language}.tmx`;
  const exportMemory = () => download("ExportTranslations", { space: space().name, to }, file).catch(report);
  return whenLoaded(list, ({ items, sentencePairs }) => html`
    <section class="card">
      <div class="heading">
        <h2>${languageName(space().language)} and ${languageName(place.language)}</h2>
        <p class="note">${counted(sentencePairs, "sentence pair")}</p>
        <div class="buttons">${sentencePairs && html`<button onClick=${exportMemory}>Export as TMX</button>`}</div>
      </div>
      <ul class="document-pairs" aria-label="Pairs of documents">
        ${items.map((pair) => html`<${Pair} pair=${pair} listed=${items} save=${save} />`)}
      </ul>
      <${More} of=${list} />
    </section>
  `);
}

export function DocumentPairs() {
  const { place, choice } = targetSpace();
  return html`
    <div class="page">
      <${DocumentsHeading} />
      ${choice}${place && html`<${List} place=${place} />`}
    </div>
  `;
}
