// A parallel concordance: the sentences with a phrase beside their translations, and how those render it.

import { address, refine } from "../../core/address.js";
import { html } from "../../core/html.js";
import { useAnswer, usePages } from "../../core/loading.js";
import { count, counted } from "../../core/words.js";
import { Bar, More, TermLink, whenLoaded } from "../../parts/basics.js";
import { Sentence } from "../../parts/sentence.js";
import { targetSpace } from "../../parts/target-space.js";

/** @param {{renderings: pb.TranslationsResponse.Rendering[], place: pb.Project.Space}} props */
function Renderings({ renderings, place }) {
  const current = address.value.as;
  return html`
    <ul class="card measures spread" aria-label="Renderings">
      ${renderings.map(({ term, count: times }) => html`
        <li>
          <button
            class="link"
            lang=${place.language}
            aria-pressed=${term === current}
            onClick=${() => refine({ as: term !== current && term })}
          >
            ${term}
          </button>
          <small>${count(times)}</small>
          <${Bar} share=${times / renderings[0].count} />
        </li>
      `)}
    </ul>
  `;
}

/** @param {{entry: Entry, place: pb.Project.Space}} props */
function Synonyms({ entry, place }) {
  const request = { term: entry.term, to: place.name, limit: 1, synonyms: true };
  const synonyms = useAnswer("Translations", request, [place.build]).value?.synonyms ?? [];
  return synonyms.length > 0 && html`
    <h2 class="label">Translated alike, so perhaps synonyms</h2>
    <ul class="remarks">
      ${synonyms.map(({ term, translation, count: times }) => html`
        <li><${TermLink} term=${term} /> is “${translation}” ${counted(times, "time")}</li>
      `)}
    </ul>
  `;
}

/** @param {{entry: Entry, place: pb.Project.Space}} props */
function Pairs({ entry, place }) {
  const equivalent = address.value.as;
  const request = { term: entry.term, to: place.name, equivalent };
  const list = usePages("Translations", request, "pairs", { size: 20, versions: [place.build] });
  return whenLoaded(list, ({ items, total, renderings, notice }) => html`
    ${renderings && html`<${Renderings} renderings=${renderings} place=${place} />`}
    ${renderings && html`<${Synonyms} entry=${entry} place=${place} />`}
    <p class="note">
      ${notice ?? counted(total, "translated sentence")}${" "}
      ${equivalent && html`
        <button aria-label="Stop filtering by ${equivalent}" onClick=${() => refine({ as: "" })}>${equivalent} ×</button>
      `}
    </p>
    <ul class="sentences" aria-label="Translated sentences">
      ${items.map(({ source, target }, at) => html`
        <li class="sides" key=${at}>
          <${Sentence} sentence=${source} />
          <${Sentence} sentence=${target} language=${place.language} />
        </li>
      `)}
    </ul>
    <${More} of=${list} />
  `);
}

export function Translations({ entry }) {
  const { place, choice } = targetSpace();
  return html`${choice}${place && html`<${Pairs} entry=${entry} place=${place} />`}`;
}
