// Importing a termbase file: she sees what it would change before anything does.

import { base64, gzip } from "../../core/files.js";
import { html, useState } from "../../core/html.js";
import { useLoaded } from "../../core/loading.js";
import { ask, otherSpaces, space } from "../../core/session.js";
import { languageName } from "../../core/words.js";
import { Icon, whenLoaded } from "../../parts/basics.js";
import { openDialog } from "../../parts/dialog.js";
import { describeFile, FileReading } from "./file-reading.js";
import { Cancel, Report, SourceChoice, sourceFields } from "./import-report.js";

async function dryRun(file, languages, corrections, source) {
  const upload = { name: file.name, data: await base64(await gzip(file)), gzipped: true, languages, corrections };
  const request = { ...upload, ...sourceFields(source) };
  try {
    const report = await ask("ImportTermbase", { ...request, dryRun: true });
    return { request, source, report, reading: report.reading };
  } catch (error) {
    if (error.code !== "invalid_argument") throw error;
    return { request, source, refusal: error.message, reading: await describeFile(upload) };
  }
}

function Preview({ file, languages }) {
  const [corrections, setCorrections] = useState({});
  const [source, setSource] = useState("");
  const preview = useLoaded(() => dryRun(file, languages, corrections, source), [languages], [corrections, source]);
  const isCurrent = preview.value?.request.corrections === corrections && preview.value.source === source;
  return html`
    ${whenLoaded(preview, ({ request, report, reading, refusal }) => html`
      ${reading?.format && html`
        <${FileReading} reading=${reading} corrections=${corrections} onCorrect=${setCorrections} />
      `}
      ${report && html`<${SourceChoice} report=${report} choice=${source} onChoose=${setSource} />`}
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
