// A project's documents, a column for each language: what each file gave, and how the build is going.

import { droppedFiles } from "../../core/files.js";
import { html, useState } from "../../core/html.js";
import { report } from "../../core/notices.js";
import { mayManage, project, session } from "../../core/session.js";
import { useStore } from "../../core/store.js";
import { count, fileSize, languageName } from "../../core/words.js";
import { Icon } from "../../parts/basics.js";
import { Files } from "./files.js";
import { DocumentsHeading } from "./heading.js";
import { BuildState, Progress } from "./progress.js";
import { upload, uploads } from "./uploads.js";

// A file dropped beside its place would replace the page.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

/** @param {{place: pb.Project.Space}} props */
function DropZone({ place }) {
  const [over, setOver] = useState(false);

  function onDrop({ dataTransfer }) {
    setOver(false);
    const clutter = new RegExp(session.value.clutterPattern);
    droppedFiles(dataTransfer, clutter).then((files) => upload(place.name, files), report);
  }

  function onChange({ target }) {
    upload(place.name, [...target.files]);
    target.value = "";
  }

  return html`
    <label
      class="drop ${over ? "over" : ""} ${place.files ? "" : "first"}"
      onDragOver=${() => setOver(true)}
      onDragLeave=${() => setOver(false)}
      onDrop=${onDrop}
    >
      <${Icon} name="upload" />
      <strong>Add ${languageName(place.language)} documents</strong>
      <small>Drop files, a folder or a zip here, or click to choose</small>
      <input class="unseen" type="file" multiple onChange=${onChange} />
    </label>
  `;
}

/** @param {{place: pb.Project.Space}} props */
function Language({ place }) {
  const { sending, share, remarks = [] } = useStore(uploads)[place.name] ?? {};
  const managed = place.uploaded && mayManage();
  const language = languageName(place.language);
  return html`
    <section class="card language" aria-label=${project().spaces.length > 1 ? `${language} (${place.name})` : language}>
      <h2>${language}</h2>
      <div aria-live="polite">
        ${sending
          ? html`<${Progress} text="Sending ${sending}…" share=${share} />`
          : html`<${BuildState} place=${place} />`}
        ${remarks.map((remark) => html`<p class="warning">${remark}</p>`)}
      </div>
      ${managed && html`<${DropZone} place=${place} />`}
      ${!place.uploaded && html`
        <p class="note">The space “${place.name}” is built from a configuration file, which names its documents.</p>
      `}
      ${place.uploaded && !managed && html`<p class="note">Your token cannot add or remove documents.</p>`}
      <${Files} place=${place} managed=${managed} />
    </section>
  `;
}

function limits() {
  const { maxFiles, maxFileBytes, maxSpaceBytes } = session.value;
  const perLanguage = `${count(maxFiles)} files of ${fileSize(Number(maxSpaceBytes))} in all`;
  return `A file may have ${fileSize(maxFileBytes)}, and a language ${perLanguage}.`;
}

export function Documents() {
  const { spaces } = project();

  return html`
    <div class="page">
      <${DocumentsHeading} />
      <div class="languages">
        ${spaces.map((place) => html`<${Language} key=${place.name} place=${place} />`)}
      </div>
      ${mayManage() && spaces.some(({ uploaded }) => uploaded) && html`
        <p class="note">Documents, slides, web pages, subtitles and translators’ bilingual files. ${limits()}</p>
      `}
    </div>
  `;
}
