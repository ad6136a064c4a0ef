// A project's documents, a column for each language: what each file gave, and how the build is going.

import { call } from "../../core/api.js";
import { droppedFiles } from "../../core/files.js";
import { html, useState } from "../../core/html.js";
import { useLoaded } from "../../core/loading.js";
import { report } from "../../core/notices.js";
import { manage, mayManage, project, session } from "../../core/session.js";
import { useStore } from "../../core/store.js";
import { count, counted, fileSize, joined, languageName } from "../../core/words.js";
import { Icon, Loaded } from "../../parts/basics.js";
import { openForm } from "../../parts/dialog.js";
import { DocumentsHeading } from "./heading.js";
import { BuildState, Progress } from "./progress.js";
import { upload, uploads } from "./uploads.js";

const FILES_AT_FIRST = 100;

// A file dropped beside its place would replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

function DropZone({ place }) {
  const [over, setOver] = useState(false);

  function onDrop({ dataTransfer }) {
    setOver(false);
    droppedFiles(dataTransfer).then((files) => upload(place.name, files), report);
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

function confirmRemoval(place, names) {
  openForm(`Remove ${names.length > 1 ? counted(names.length, "file") : names[0]}?`, {
    content: html`<p>The termbase keeps all that it has. The sentences go at the next build.</p>`,
    submit: () => manage("DeleteFiles", { space: place.name, names }),
    action: "Remove",
    danger: true,
  });
}

/** A space that is built from a configuration file, or one that she may not manage, shows what its build read. */
async function filesOf(place, managed) {
  if (managed) return (await call("ListFiles", { space: place.name })).files ?? [];
  if (!place.build) return [];
  const { builds } = await call("ListBuilds", { space: place.name });
  return builds.find(({ active }) => active).summary.files ?? [];
}

function Files({ place, files, managed }) {
  const [all, setAll] = useState(false);
  const troubled = files.filter(({ problem }) => problem);
  const ordered = [...troubled, ...files.filter(({ problem }) => !problem)];
  const trouble = troubled.length && `${count(troubled.length)} with a problem`;
  const words = files.reduce((sum, file) => sum + (file.words ?? 0), 0);
  return files.length > 0 && html`
    <p class="note">${joined(counted(files.length, "file"), words && counted(words, "word"), trouble)}</p>
    <ul class="files">
      ${ordered.slice(0, all ? Infinity : FILES_AT_FIRST).map(({ name, size, words, problem }) => html`
        <li key=${name}>
          <span>
            ${name}${problem && html`<small class="warning">${problem}</small>`}
          </span>
          <small>
            ${words === undefined ? joined(size && fileSize(size), "not read yet") : counted(words, "word")}
          </small>
          ${managed && html`
            <button class="close" aria-label="Remove ${name}" onClick=${() => confirmRemoval(place, [name])}>
              <${Icon} name="rejected" />
            </button>
          `}
        </li>
      `)}
    </ul>
    <p class="buttons">
      ${!all && files.length > FILES_AT_FIRST && html`<button onClick=${() => setAll(true)}>Show all</button>`}
      ${managed && files.length > 1 && html`
        <button
          class="link"
          onClick=${() =>
            confirmRemoval(
              place,
              files.map(({ name }) => name),
            )}
        >
          Remove all
        </button>
      `}
    </p>
  `;
}

function Language({ place }) {
  const { sending, share, remarks = [] } = useStore(uploads)[place.name] ?? {};
  const managed = place.uploaded && mayManage();
  const versions = [place.files, place.build, place.job?.state, place.job?.stage];
  const files = useLoaded(() => filesOf(place, managed), [place.name], versions);
  const language = languageName(place.language);
  return html`
    <section class="card language" aria-label=${project().spaces.length > 1 ? `${language} (${place.name})` : language}>
      <h2>${language}</h2>
      <div aria-live="polite">
        ${
          sending
            ? html`<${Progress} text="Sending ${sending}…" share=${share} />`
            : html`<${BuildState} place=${place} />`
        }
        ${remarks.map((remark) => html`<p class="warning">${remark}</p>`)}
      </div>
      ${managed && html`<${DropZone} place=${place} />`}
      ${!place.uploaded && html`
        <p class="note">The space “${place.name}” is built from a configuration file, which names its documents.</p>
      `}
      ${place.uploaded && !managed && html`<p class="note">Your token cannot add or remove documents.</p>`}
      <${Loaded} from=${files}>
        ${(found) => html`<${Files} place=${place} files=${found} managed=${managed} />`}
      <//>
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
      ${
        mayManage() &&
        spaces.some(({ uploaded }) => uploaded) &&
        html`<p class="note">PDF, Word, HTML, plain text, TMX and other corpus formats. ${limits()}</p>`
      }
    </div>
  `;
}
