// Where one language's build stands, and the one thing to do about it.

import { href } from "../../core/address.js";
import { html } from "../../core/html.js";
import { report } from "../../core/notices.js";
import { isBuilding, manage, mayManage, session } from "../../core/session.js";

export function Progress({ text, share, children }) {
  return html`
    <div class="state working">
      <span>${text}</span>
      ${children}
      ${share === undefined
        ? html`<progress key="unknown" aria-label=${text} />`
        : html`<progress aria-label=${text} value=${share} />`}
    </div>
  `;
}

/** @param {pb.Job} job */
function stageOf({ state, stage }) {
  if (state === "STATE_INTERRUPTED") return "The build was interrupted. The next worker will resume it.";
  if (state === "STATE_RUNNING") return `${stage || "Building"}…`;
  return session.value.worker ? "Waiting for its turn…" : "Waiting for a worker to start…";
}

/** @param {pb.Project.Space} place */
function whyBuild({ job, build, preliminary }) {
  const cancelled = job?.state === "STATE_CANCELLED" ? "The build was cancelled. " : "";
  if (!build) return `${cancelled}The documents are not read yet.`;
  if (preliminary) return `${cancelled}Only the preliminary build is done.`;
  return `${cancelled}The documents or settings differ from those of the build in use.`;
}

/** @param {{place: pb.Project.Space}} props */
export function BuildState({ place }) {
  const { name, job, build, files, outdated, preliminary, uploaded } = place;
  const sift = html`<a class="button primary" href=${href({ space: name, view: "terms" })}>Sift the terms</a>`;

  /** @param {"StartBuild" | "CancelBuild"} method */
  function button(method, text, kind = "") {
    const onClick = () => manage(method, { space: name }).catch(report);
    return mayManage() && html`<button class=${kind} onClick=${onClick}>${text}</button>`;
  }

  if (isBuilding(place)) {
    return html`
      <${Progress} text=${stageOf(job)} share=${job.progress}>${button("CancelBuild", "Cancel")}<//>
      ${preliminary && html`<div class="state ready"><span>Preliminary results are ready</span>${sift}</div>`}
    `;
  }
  if (uploaded && !files) {
    return build && html`
      <div class="state">
        <span>There are no documents, so there are no sentences. The termbase keeps all that it has.</span>
      </div>
    `;
  }
  if (job?.state === "STATE_FAILED") {
    return html`
      <div class="state failed" role="alert">
        <span>The build failed: ${job.error}${build && ` Build ${build} is still in use.`}</span>
        ${button("StartBuild", "Build again")}
      </div>
    `;
  }
  if (files && (outdated || !build)) {
    return html`
      <div class="state">
        <span>${whyBuild(place)}</span>
        ${button("StartBuild", build ? "Rebuild" : "Build", "primary")}
      </div>
    `;
  }
  return build && html`
    <div class="state ready">
      <span>Ready</span>
      ${files && button("StartBuild", "Rebuild", "plain")} ${sift}
    </div>
  `;
}
