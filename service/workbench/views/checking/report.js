// What a check found: the things to correct, and the text with its terms marked.
import { entryHref } from "../../core/address.js";
import { html, useMemo, useState } from "../../core/html.js";
import { otherSpaces, space } from "../../core/session.js";
import { counted, joined, languageName } from "../../core/words.js";
import { Empty } from "../../parts/basics.js";
import { marked } from "../../parts/sentence.js";

/** @satisfies {Partial<Record<pb.TermFinding.Kind, string>>} */
const KINDS = {
  KIND_DEPRECATED_TERM: "Deprecated",
  KIND_DEPRECATED_IN_TRANSLATION: "Deprecated in the translation",
  KIND_MISSING_EQUIVALENT: "Missing equivalent",
};
const PAGE = 100;

function Growing({ name, items, draw }) {
  const [length, setLength] = useState(PAGE);
  return html`
    <ul class="sentences" aria-label=${name}>${items.slice(0, length).map(draw)}</ul>
    ${items.length > length && html`
      <p class="paging"><button onClick=${() => setLength(length + PAGE)}>Show more</button></p>
    `}
  `;
}

/** @param {{finding: pb.TermFinding, toLanguage?: string}} props */
function Finding({ finding: { kind, segment, concept, term, message, source, translation }, toLanguage }) {
  const theirs = otherSpaces().find(({ language, build }) => build && language === toLanguage);
  const place = (kind === "KIND_DEPRECATED_IN_TRANSLATION" && theirs) || space();
  /** @param {pb.Sentence} sentence */
  const quote = (sentence, language, absence) =>
    sentence?.text
      ? html`<blockquote lang=${language} dir="auto">${marked(sentence)}</blockquote>`
      : html`<p class="note">${absence}</p>`;
  return html`
    <li class="finding">
      <p>
        <span class="tag ${kind === "KIND_MISSING_EQUIVALENT" ? "flaw" : "deprecated"}">${KINDS[kind]}</span>
        <strong>${message}</strong>
        <small>Segment ${segment} · <a href=${entryHref(term, { space: place.name, concept })}>Open the entry</a></small>
      </p>
      <div class="sentence sides">
        ${quote(source, space().language, "No sentence of the text was paired with this one.")}
        ${toLanguage && quote(translation, toLanguage, "No sentence of the translation was paired with this one.")}
      </div>
    </li>
  `;
}

/** @param {{text: string, matches?: pb.TermMatch[]}} props */
function Segment({ text, matches = [] }) {
  const signs = [...text];
  const pieces = matches.flatMap(({ start = 0, text: written, term, concept, deprecated, equivalents }, at) => [
    signs.slice(matches[at - 1]?.end ?? 0, start).join(""),
    html`
      <a href=${entryHref(term, { concept })} title=${joined(deprecated && "deprecated", equivalents?.join(", "))}>
        <mark>${deprecated ? html`<s>${written}</s>` : written}</mark>
      </a>
    `,
  ]);
  const rest = signs.slice(matches.at(-1)?.end ?? 0).join("");
  return html`<blockquote lang=${space().language} dir="auto">${pieces}${rest}</blockquote>`;
}

/** @param {{answer: pb.CheckDocumentResponse}} props */
export function Report({ answer: { findings, matches, segments, toLanguage } }) {
  const bySegment = useMemo(() => Map.groupBy(matches, ({ segment }) => segment), [matches]);
  const summary = joined(
    counted(findings.length, "finding"),
    `${counted(matches.length, "term")} in ${counted(segments.length, "segment")}`,
    toLanguage ? `checked against the ${languageName(toLanguage)}` : "no translation was checked",
  );
  const finding = (one) => html`<${Finding} finding=${one} toLanguage=${toLanguage} />`;
  const segment = (text, at) => html`
    <li class="sentence segment">
      <small>${at + 1}</small>
      <${Segment} text=${text} matches=${bySegment.get(at + 1)} />
    </li>
  `;
  return html`
    <section aria-label="Report">
      <h2 class="label">${summary}</h2>
      ${findings.length
        ? html`<${Growing} name="Findings" items=${findings} draw=${finding} />`
        : html`
            <${Empty} title="Nothing to correct">
              ${matches.length ? "Its terms agree with the termbase." : "It has no term of the termbase."}
            <//>
          `}
      <h2 class="label">The text, with its terms</h2>
      <${Growing} name="Segments" items=${segments} draw=${segment} />
    </section>
  `;
}
