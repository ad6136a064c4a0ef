// Where the commission stands, and what is next.

import { href } from "../core/address.js";
import { changes } from "../core/changes.js";
import { html } from "../core/html.js";
import { useAnswer } from "../core/loading.js";
import { otherSpaces, project, space } from "../core/session.js";
import { count, joined, languageName } from "../core/words.js";
import { Cloud, Title, whenLoaded } from "../parts/basics.js";

function Step({ view, name, figure, text }) {
  return html`
    <a class="card step" href=${href({ view })}>
      <h2>${name}</h2>
      <strong>${figure ?? "–"}</strong>
      <span>${text}</span>
    </a>
  `;
}

function DocumentsStep() {
  const { value } = useAnswer("ListBuilds", {});
  const summary = value?.builds?.find(({ active }) => active)?.summary;
  const text = summary && `read in build ${space().build}`;
  return html`<${Step} view="documents" name="Documents" figure=${summary && count(summary.documents)} text=${text} />`;
}

function TermsStep() {
  /** @type {pb.ListTermCandidatesRequest} */
  const request = { filter: { state: "STATE_OPEN" }, limit: 1 };
  const { value, error } = useAnswer("ListTermCandidates", request, [changes.value.revision]);
  const text = value
    ? joined("likely terms to sift", `${count(value.acceptedTotal)} accepted`)
    : error && "None in this build";
  return html`<${Step} view="terms" name="Terms" figure=${value && count(value.likelyTotal)} text=${text} />`;
}

function TermbaseStep() {
  const { value } = useAnswer("DescribeTermbase", {}, [changes.value.revision]);
  const having = (language) => value?.languages?.find(({ name }) => name === language)?.concepts;
  const others = otherSpaces().map(({ language }) => `${count(having(language))} with ${languageName(language)}`);
  const text = value && joined(value.concepts === 1 ? "concept" : "concepts", ...others);
  return html`<${Step} view="termbase" name="Termbase" figure=${value && count(value.concepts)} text=${text} />`;
}

export function Overview() {
  const frequent = useAnswer("Complete", { limit: 60 });
  return html`
    <div class="page">
      <${Title} text=${project().title} />
      <p class="lead">
        ${languageName(space().language)}. Take up a step, or search for the entry that you are writing.
      </p>
      <div class="step-cards">
        <${DocumentsStep} />
        <${TermsStep} />
        <${TermbaseStep} />
      </div>
      <h2 class="label">The most frequent words</h2>
      ${whenLoaded(frequent, ({ terms }) => html`<${Cloud} terms=${terms} />`)}
    </div>
  `;
}
