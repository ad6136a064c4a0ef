// Importing a termbase file: she sees what it would change before anything does.

import { base64, gzip } from "../../core/files.js";
import { html, useMemo, useState } from "../../core/html.js";
import { useLoaded } from "../../core/loading.js";
import { ask, otherSpaces, space } from "../../core/session.js";
import { count, counted, joined, languageName } from "../../core/words.js";
import { prepare } from "../../core/writing.js";
import { Icon, whenLoaded } from "../../parts/basics.js";
import { closeDialog, Form, openDialog } from "../../parts/dialog.js";
import { describeFile, FileReading } from "./file-reading.js";

const Cancel = () => html`<div class="buttons"><button onClick=${closeDialog}>Close</button></div>`;

async function dryRun(file, languages, corrections) {
  const request = { name: file.name, data: await base64(await gzip(file)), gzipped: true, languages, corrections };
  try {
    const report = await ask("ImportTermbase", { ...request, dryRun: true });
    return { request, report, reading: report.reading };
  } catch (error) {
    if (error.code !== "invalid_argument") throw error;
    return { request, refusal: error.message, reading: await describeFile(request) };
  }
}

/** @param {{report: pb.ImportTermbaseResponse, request: pb.ImportTermbaseRequest, onStale: () => void}} props */
function Report({ report, request, onStale }) {
  const { created = 0, updated = 0, unchanged, linksAdded, linksRemoved } = report;
  const { entries = [], warnings = [], revision = 0 } = report;
  const send = useMemo(
    () =>
      prepare({
        text: `Imported ${request.name}`,
        method: "ImportTermbase",
        request: () => ({ ...request, revision }),
      }),
    [report],
  );

  async function submit() {
    try {
      await send();
    } catch (error) {
      if (error.code === "aborted") onStale();
      throw error;
    }
  }

  const content = html`
    <p>
      <strong>
        ${joined(
          counted(created, "new concept"),
          `${count(updated)} changed`,
          `${count(unchanged)} unchanged`,
          linksAdded && counted(linksAdded, "new link"),
          linksRemoved && `${counted(linksRemoved, "link")} removed`,
        )}
      </strong>
    </p>
    ${entries.length + warnings.length > 0 && html`
      <div class="preview" role="group" aria-label="What would change" tabindex="0">
        ${warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
        <dl class="facts">
          ${entries.map(({ name, differences = [] }) => html`
            <dt>${name}</dt>
            <dd>${differences.join("; ")}</dd>
          `)}
        </dl>
        ${created + updated > entries.length && html`
          <p class="note">And ${count(created + updated - entries.length)} more.</p>
        `}
      </div>
    `}
  `;
  if (!created && !updated && !linksAdded && !linksRemoved) {
    return html`
      ${content}
      <p class="note">This file changes nothing.</p>
      <${Cancel} />
    `;
  }
  return html`<${Form} content=${content} submit=${submit} action="Import" />`;
}

function Preview({ file, languages }) {
  const [corrections, setCorrections] = useState({});
  const preview = useLoaded(() => dryRun(file, languages, corrections), [languages], [corrections]);
  const isCurrent = preview.value?.request.corrections === corrections;
  return html`
    ${whenLoaded(preview, ({ request, report, reading, refusal }) => html`
      ${reading?.format && html`
        <${FileReading} reading=${reading} corrections=${corrections} onCorrect=${setCorrections} />
      `}
      ${!isCurrent && !preview.error && html`<p class="loading" aria-busy="true">Reading it again…</p>`}
      ${isCurrent && refusal && html`<p class="warning" role="alert">${refusal}</p>`}
      ${isCurrent && report && html`<${Report} report=${report} request=${request} onStale=${preview.reload} />`}
    `)}
    ${!(isCurrent && preview.value?.report) && html`<${Cancel} />`}
  `;
}

function Import() {
  const [file, setFile] = useState(null);
  const [second, setSecond] = useState("");
  const { language } = space();
  const others = [...new Set(otherSpaces().map((other) => other.language))];
  return html`
    <label class="drop" onDrop=${({ dataTransfer }) => setFile(dataTransfer.files[0])}>
      <${Icon} name="upload" />
      <strong>${file?.name ?? "Choose a termbase file"}</strong>
      <small>TBX, SKOS, a workbook, CSV or an OmegaT glossary</small>
      <input class="unseen" type="file" onChange=${({ target }) => setFile(target.files[0])} />
    </label>
    ${others.length > 0 && html`
      <label class="field">
        <span>If the file names no language, it is in</span>
        <select onChange=${({ target }) => setSecond(target.value)}>
          <option value="">${languageName(language)}</option>
          ${others.map((other) => html`
            <option value=${other}>${languageName(language)} and then ${languageName(other)}</option>
          `)}
        </select>
      </label>
    `}
    ${file
      ? html`<${Preview} key=${file} file=${file} languages=${second ? [language, second] : []} />`
      : html`<${Cancel} />`}
  `;
}

export const openImport = () => openDialog("Import", html`<${Import} />`);
