// The entry of a word or phrase: its concept, beside the evidence for it.

import { address, href } from "../../core/address.js";
import { changes } from "../../core/changes.js";
import { html, useLayoutEffect } from "../../core/html.js";
import { useAnswer, useLoaded } from "../../core/loading.js";
import { ask, otherSpaces, space } from "../../core/session.js";
import { counted, joined, partOfSpeech } from "../../core/words.js";
import { Cloud, Empty, Tabs, Title, whenLoaded } from "../../parts/basics.js";
import { openConcept } from "../../parts/header.js";
import { conceptsNamed, inLanguage, termOf } from "../concept/edits.js";
import { Collocates, Comparison } from "./collocates.js";
import { Concordance } from "./concordance.js";
import { Equivalents } from "./equivalents.js";
import { Graph } from "./graph.js";
import { Related } from "./related.js";
import { Senses } from "./senses.js";
import { Sentences } from "./sentences.js";
import { Translations } from "./translations.js";

/** @typedef {pb.Term & {absence?: string}} Attested */

const EVIDENCE = [
  ["sentences", "Sentences", Sentences],
  ["related", "Related", Related],
  ["equivalents", "Equivalents", Equivalents],
  ["translations", "Translations", Translations],
  ["concordance", "Concordance", Concordance],
  ["collocates", "Collocates", Collocates],
  ["compare", "Compare", Comparison],
  ["graph", "Graph", Graph],
];
const BILINGUAL = ["equivalents", "translations"];

/** Gives nothing for a text that is not there, and passes any other failure on. */
function absent(error) {
  if (!["not_found", "invalid_argument"].includes(error.code)) throw error;
  return null;
}

/**
 * What the corpus has of a text: a term, any other phrase, or the reason for its absence.
 * @returns {Promise<Attested>}
 */
async function attestation(typed) {
  try {
    return (await ask("Resolve", { term: typed })).term;
  } catch (error) {
    absent(error);
    const spread = await ask("Spread", { term: typed, limit: 1 }).catch(absent);
    if (spread?.frequency) return { term: typed, frequency: spread.frequency };
    return { absence: error.reason };
  }
}

/**
 * The concepts that the text names in this language, as typed or as the corpus lists it.
 * @param {string} typed
 * @param {Attested} word
 */
async function sensesOf(typed, word) {
  const { name, language } = space();
  const id = address.value.concept;
  const linked = id ? ((await ask("ListConcepts", { id }).catch(absent))?.concepts ?? []) : [];
  let named = await conceptsNamed(name, typed, language);
  if (!named.length && word.term && word.term !== typed) named = await conceptsNamed(name, word.term, language);
  if (!named.length && word.absence) named = await conceptsNamed(name, typed);
  return [...named, ...linked.filter((concept) => !named.some((other) => other.id === concept.id))];
}

/** @param {{entry: Entry, reason: string}} props */
function Absent({ entry, reason }) {
  const similar = useAnswer("Complete", { prefix: entry.term, limit: 12 }).value?.terms;
  const own = inLanguage(entry.concept?.terms, entry.language).filter(({ text }) => text !== entry.term);
  return html`
    <${Empty} title="Not in these documents">${reason}.<//>
    ${own.length > 0 && html`
      <h2 class="label">Its concept has</h2>
      <${Cloud} terms=${own.map(({ text }) => ({ term: text }))} />
    `}
    ${similar && html`
      <h2 class="label">Did you mean</h2>
      <${Cloud} terms=${similar} />
    `}
  `;
}

/**
 * The tabs come before the concept in the document, so that they are a few keys from the search.
 * @param {{entry: Entry, word: Attested, children: unknown}} props
 */
function Evidence({ entry, word, children }) {
  const offered = EVIDENCE.filter(([tab]) => !BILINGUAL.includes(String(tab)) || otherSpaces().length);
  const [current, name, Panel] = offered.find(([tab]) => tab === address.value.tab) ?? offered[0];
  const links = offered.map(([tab, text]) => [text, href({ ...address.value, tab, rows: "" }), tab === current]);
  // A term of the termbase has related terms from its own words, though the documents lack it.
  const showsRelated = current === "related" || current === "graph";
  const needsNoSentences = current === "equivalents" || (entry.concept && showsRelated);
  const isAbsent = word.absence && !needsNoSentences;
  return html`
    <div class="entry">
      <${Tabs} name="Evidence" links=${links} />
      ${children}
      <section class="evidence" aria-label=${name}>
        ${isAbsent ? html`<${Absent} entry=${entry} reason=${word.absence} />` : html`<${Panel} entry=${entry} />`}
      </section>
    </div>
  `;
}

/** @param {{typed: string, word: Attested}} props */
function Found({ typed, word }) {
  const { language } = space();
  const senses = useLoaded(() => sensesOf(typed, word), [typed], [changes.value.revision, address.value.concept]);
  const concept = senses.value?.find(({ id }) => id === address.value.concept) ?? senses.value?.[0];
  useLayoutEffect(() => {
    openConcept.set(concept);
    return () => openConcept.set(null);
  }, [concept]);
  if (!senses.value && !senses.error) return whenLoaded(senses);
  const spellings = [typed, concept?.matchedTerm, word.term].filter(Boolean);
  const listed = spellings.map((text) => termOf(concept, text, language)).find(Boolean);
  const term = listed?.text ?? word.term ?? typed;
  const meaning = listed && senses.value.length > 1 ? concept.id : undefined;
  const entry = { term, language, concept, meaning, partOfSpeech: partOfSpeech(word.pos?.[0]) };
  const facts = joined(
    word.pos?.map(partOfSpeech).filter(Boolean).join(", "),
    word.frequency &&
      counted(word.frequency, "time") + (word.documents ? ` in ${counted(word.documents, "document")}` : ""),
    word.forms?.length > 1 && word.forms.slice(0, 6).join(", "),
    term !== typed && `found from “${typed}”`,
  );
  return html`
    <div class="heading headword">
      <${Title} text=${term} lang=${language} />
      <p class="note">${facts}</p>
    </div>
    <${Evidence} entry=${entry} word=${word}>
      <${Senses} entry=${entry} senses=${senses} variants=${word.variants} />
    <//>
  `;
}

export function Entry() {
  const typed = address.value.term.trim();
  const word = useLoaded(() => attestation(typed), [typed]);
  return html`
    <div class="page wide">
      ${whenLoaded(word, (found) => html`<${Found} typed=${typed} word=${found} />`)}
    </div>
  `;
}
