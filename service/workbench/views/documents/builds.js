// A space's builds with what tells them apart, the way back to an earlier one, and the nightly trend.

import { html } from "../../core/html.js";
import { useAnswer } from "../../core/loading.js";
import { manage, mayManage, space } from "../../core/session.js";
import { count, counted, joined, when } from "../../core/words.js";
import { whenLoaded } from "../../parts/basics.js";
import { openForm } from "../../parts/dialog.js";
import { DocumentsHeading } from "./heading.js";
import { OUTCOMES, Trend } from "./trend.js";

/** @typedef {pb.ListBuildsResponse.Build} StoredBuild */

const FILES_NAMED = 5;

/** @param {StoredBuild} build */
function confirmActivation({ id }) {
  openForm(`Use build ${id}?`, {
    content: html`<p>Everyone's terms and evidence will come from it. The termbase does not change.</p>`,
    submit: () => manage("ActivateBuild", { space: space().name, build: id }),
    action: "Use this build",
  });
}

function some(names) {
  const rest = names.length - FILES_NAMED;
  return names.slice(0, FILES_NAMED).join(", ") + (rest > 0 ? ` and ${count(rest)} more` : "");
}

function fileChanges(summary, earlier) {
  if (!summary.files || !earlier?.files) return "";
  const only = (one, other) =>
    one.files.map(({ name }) => name).filter((name) => !other.files.some((file) => file.name === name));
  const added = only(summary, earlier);
  const removed = only(earlier, summary);
  return joined(added.length && `with ${some(added)}`, removed.length && `without ${some(removed)}`);
}

/** @param {{build: StoredBuild, earlier?: StoredBuild, run?: pb.ListEvaluationsResponse.Run}} props */
function Build({ build, earlier, run }) {
  const { id, active, preliminary, createTime, summary } = build;
  const warnings = [...(summary.problems ?? []), ...(summary.warnings ?? [])];
  const skipped = Object.entries(summary.skipped ?? {}).map(([cause, number]) => `${count(number)} ${cause}`);
  const facts = [
    [
      "Corpus",
      joined(
        counted(summary.documents, "document"),
        counted(summary.tokens, "token"),
        fileChanges(summary, earlier?.summary),
      ),
    ],
    ["Vocabulary", joined(counted(summary.terms, "word"), counted(summary.multi_word_terms, "multi-word term"))],
    [
      "Models",
      Object.keys(summary.without_vector ?? {})
        .sort()
        .join(", "),
    ],
    ["Skipped", skipped.join(", ")],
    ["Nightly", run && `${OUTCOMES[run.status]}, ${when(run.runTime)}`],
  ];
  return html`
    <li class="card build">
      <div class="heading">
        <h2>Build ${id}</h2>
        ${active && html`<span class="tag good">in use</span>`}
        ${preliminary && html`<span class="tag flaw">preliminary</span>`}
        <small>${when(createTime)}</small>
        <div class="buttons">
          ${!active && mayManage() && html`<button onClick=${() => confirmActivation(build)}>Use this build</button>`}
        </div>
      </div>
      <dl class="facts">
        ${facts.map(([name, text]) => text && html`
          <dt>${name}</dt>
          <dd>${text}</dd>
        `)}
      </dl>
      ${active && warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
    </li>
  `;
}

export function Builds() {
  const builds = useAnswer("ListBuilds", {});
  const nights = useAnswer("ListEvaluations", {});
  /** @param {StoredBuild} build */
  const runOf = ({ id }) => nights.value?.runs?.findLast(({ build }) => build === id);
  return html`
    <div class="page">
      <${DocumentsHeading} />
      ${whenLoaded(builds, ({ builds: all }) => html`
        <ul class="stack">
          ${all.map((build, at) => html`
            <${Build} key=${build.id} build=${build} earlier=${all[at + 1]} run=${runOf(build)} />
          `)}
        </ul>
      `)}
      <h2 class="label">Nightly trend</h2>
      ${whenLoaded(nights, ({ runs }) =>
        runs
          ? html`<${Trend} runs=${runs} />`
          : html`<p class="note">No run yet. An administrator can have the space scored each night.</p>`)}
    </div>
  `;
}
