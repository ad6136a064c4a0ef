// What an import would do: conflicts and losses first and in full, and her say in each conflict.

import { html, useMemo, useState } from "../../core/html.js";
import { count, counted, joined } from "../../core/words.js";
import { prepare } from "../../core/writing.js";
import { closeDialog, Form } from "../../parts/dialog.js";

const AS_NEW = "new";

export const Cancel = () => html`<div class="buttons"><button onClick=${closeDialog}>Close</button></div>`;

/** The fields of the request for a value of `SourceChoice`. */
export function sourceFields(choice) {
  return choice === AS_NEW ? { asNew: true } : { source: choice === "" ? undefined : Number(choice) };
}

/** @param {{report: pb.ImportTermbaseResponse, choice: string, onChoose: (choice: string) => void}} props */
export function SourceChoice({ report: { source, sources = [], revision }, choice, onChoose }) {
  return Number(revision ?? 0) > 0 && html`
    <label class="field">
      <span>Take this file as</span>
      <select value=${choice || String(source?.id ?? 0)} onChange=${({ target }) => onChoose(target.value)}>
        ${sources.map(({ id, name }) => html`<option value=${id}>A new version of ${name}</option>`)}
        <option value="0">Another file, to be matched by its terms</option>
        <option value=${AS_NEW}>All new concepts, to be matched with nothing</option>
      </select>
    </label>
  `;
}

/** @param {{conflict: pb.ImportTermbaseResponse.Conflict, taken: boolean, onChoose: (taken: boolean) => void}} props */
function Conflict({ conflict: { key, name, part, inTermbase, inFile }, taken, onChoose }) {
  const side = (isFile, caption, value) => html`
    <label>
      <input type="radio" name=${key} checked=${taken === isFile} onChange=${() => onChoose(isFile)} />
      <span dir="auto">${caption}: ${value ? `“${value}”` : "removed"}</span>
    </label>
  `;
  return html`
    <fieldset class="options">
      <legend>${name}: ${part}</legend>
      ${side(false, "Keep ours", inTermbase)} ${side(true, "Take the file's", inFile)}
    </fieldset>
  `;
}

/** @param {{title: string, entries: pb.ImportTermbaseResponse.Entry[]}} props */
function Entries({ title, entries }) {
  return entries.length > 0 && html`
    <h3 class="label">${title}</h3>
    <dl class="facts">
      ${entries.map(({ name, differences = [] }) => html`
        <dt dir="auto">${name}</dt>
        <dd>${differences.join("; ")}</dd>
      `)}
    </dl>
  `;
}

/** @param {{report: pb.ImportTermbaseResponse, request: pb.ImportTermbaseRequest, onStale: () => void}} props */
export function Report({ report, request, onStale }) {
  const { created = 0, updated = 0, unchanged, linksAdded, linksRemoved = 0, conflictCount, droppedCount } = report;
  const { conflicts = [], entries = [], dropped = [], warnings = [], revision = 0 } = report;
  const [takeFile, setTakeFile] = useState([]);
  const send = useMemo(
    () =>
      prepare({
        text: `Imported ${request.name}`,
        method: "ImportTermbase",
        request: () => ({ ...request, revision, takeFile }),
        said: ({ change }) => change?.summary ?? "The file changed nothing",
      }),
    [report, takeFile],
  );

  async function submit() {
    try {
      await send();
    } catch (error) {
      if (error.code === "aborted") onStale();
      throw error;
    }
  }

  const choose = (key) => (taken) => setTakeFile([...takeFile.filter((other) => other !== key), ...(taken ? [key] : [])]);
  const unlisted = created + updated + linksRemoved - entries.length;
  const content = html`
    <p>
      <strong>
        ${joined(
          counted(created, "new concept"),
          `${count(updated)} changed`,
          `${count(unchanged)} unchanged`,
          conflictCount && counted(conflictCount, "conflict"),
          droppedCount && `${count(droppedCount)} no longer in the file`,
          linksAdded && counted(linksAdded, "new link"),
          linksRemoved && `${counted(linksRemoved, "link")} removed`,
        )}
      </strong>
    </p>
    ${conflicts.length + entries.length + dropped.length + warnings.length > 0 && html`
      <div class="preview" role="group" aria-label="What would change" tabindex="0">
        ${conflicts.length > 0 && html`<h3 class="label">Changed both here and in the file</h3>`}
        ${conflicts.length > 1 && html`
          <button type="button" class="link" onClick=${() => setTakeFile(conflicts.map(({ key }) => key))}>
            Take the file's side in all
          </button>
        `}
        ${conflicts.map((conflict) => html`
          <${Conflict} conflict=${conflict} taken=${takeFile.includes(conflict.key)} onChoose=${choose(conflict.key)} />
        `)}
        <${Entries} title="The file removes" entries=${entries.filter(({ loses }) => loses)} />
        ${warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
        ${dropped.length > 0 && html`
          <h3 class="label">No longer in the file, and kept</h3>
          <p>${dropped.map(({ name }) => name).join(" · ")}</p>
        `}
        <${Entries} title="The file changes and adds" entries=${entries.filter(({ loses }) => !loses)} />
        ${unlisted > 0 && html`<p class="note">And ${count(unlisted)} more.</p>`}
      </div>
    `}
  `;
  if (!created && !updated && !linksAdded && !linksRemoved && !conflictCount) {
    return html`
      ${content}
      <p class="note">This file changes nothing.</p>
      <${Cancel} />
    `;
  }
  return html`<${Form} content=${content} submit=${submit} action="Import" />`;
}
