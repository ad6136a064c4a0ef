// One language's files, with what each gave.

import { call } from "../../core/api.js";
import { html, useState } from "../../core/html.js";
import { useLoaded } from "../../core/loading.js";
import { manage } from "../../core/session.js";
import { useStore } from "../../core/store.js";
import { count, counted, fileSize, joined } from "../../core/words.js";
import { Icon, whenLoaded } from "../../parts/basics.js";
import { openForm } from "../../parts/dialog.js";
import { fileChanges, noteRemoval } from "./uploads.js";

const FILES_AT_FIRST = 100;

function confirmRemoval(place, names) {
  openForm(`Remove ${names.length > 1 ? counted(names.length, "file") : names[0]}?`, {
    content: html`
      <p>The sentences leave every build at once. What you kept in the termbase stays.</p>
      ${place.build && html`<p>After the next build, you cannot go back to one that read what you remove.</p>`}
    `,
    async submit() {
      await manage("DeleteFiles", { space: place.name, names });
      noteRemoval(place.name);
    },
    action: "Remove",
    danger: true,
  });
}

async function uploadedFiles(space, pageToken = "") {
  const { files = [], nextPageToken } = await call("ListFiles", { space, pageToken });
  return nextPageToken ? [...files, ...(await uploadedFiles(space, nextPageToken))] : files;
}

/** A space that is built from a configuration file, or one that she may not manage, shows what its build read. */
async function filesOf(place, managed) {
  if (managed) return uploadedFiles(place.name);
  if (!place.build || (place.uploaded && !place.files)) return [];
  const { builds } = await call("ListBuilds", { space: place.name });
  return builds.find(({ active }) => active).summary.files ?? [];
}

/** @param {{place: pb.Project.Space, file: pb.UploadedFile, managed: boolean}} props */
function File({ place, file: { name, size, words, problem }, managed }) {
  const gave = words === undefined ? joined(size && fileSize(size), "not read yet") : counted(words, "word");
  return html`
    <li>
      <span>${name}${problem && html`<small class="warning">${problem}</small>`}</span>
      <small>${gave}</small>
      ${managed && html`
        <button class="close" aria-label="Remove ${name}" onClick=${() => confirmRemoval(place, [name])}>
          <${Icon} name="rejected" />
        </button>
      `}
    </li>
  `;
}

/** @param {{place: pb.Project.Space, files: pb.UploadedFile[], managed: boolean}} props */
function List({ place, files, managed }) {
  const [all, setAll] = useState(false);
  const troubled = files.filter(({ problem }) => problem);
  const ordered = [...troubled, ...files.filter(({ problem }) => !problem)];
  const shown = all ? ordered : ordered.slice(0, FILES_AT_FIRST);
  const trouble = troubled.length && `${count(troubled.length)} with a problem`;
  const words = files.reduce((sum, file) => sum + (file.words ?? 0), 0);
  const removeAll = () => confirmRemoval(place, files.map(({ name }) => name));
  return html`
    <p class="note">${joined(counted(files.length, "file"), words && counted(words, "word"), trouble)}</p>
    <ul class="files">
      ${shown.map((file) => html`<${File} key=${file.name} place=${place} file=${file} managed=${managed} />`)}
    </ul>
    <p class="buttons">
      ${shown.length < files.length && html`<button onClick=${() => setAll(true)}>Show all</button>`}
      ${managed && files.length > 1 && html`<button class="link" onClick=${removeAll}>Remove all</button>`}
    </p>
  `;
}

/** @param {{place: pb.Project.Space, managed: boolean}} props */
export function Files({ place, managed }) {
  const versions = [useStore(fileChanges), place.files, place.outdated, place.build, place.job?.state, place.job?.stage];
  const loaded = useLoaded(() => filesOf(place, managed), [place.name], versions);
  const list = (files) => files.length > 0 && html`<${List} place=${place} files=${files} managed=${managed} />`;
  return whenLoaded(loaded, list);
}
