// The screen that checks a text, and its translation, against the termbase.
import { stream } from "../../core/api.js";
import { base64, save } from "../../core/files.js";
import { html, useState } from "../../core/html.js";
import { useAnswer } from "../../core/loading.js";
import { report } from "../../core/notices.js";
import { otherSpaces, space } from "../../core/session.js";
import { Store, useStore } from "../../core/store.js";
import { baseLanguage, languageName } from "../../core/words.js";
import { Icon, Title } from "../../parts/basics.js";
import { Report } from "./report.js";

/** @typedef {{text?: string, file?: File}} Input */
/** @typedef {{request: pb.CheckDocumentRequest, answer: pb.CheckDocumentResponse}} Checked */

const LARGEST_FILE = 16 * 2 ** 20;

/**
 * By space, so that her texts and their report are still there when she comes back from an entry.
 * @type {Store<Record<string, {source?: Input, translation?: Input, to?: string, checked?: Checked}>>}
 */
const drafts = new Store({});

/** @param {Input} input */
async function documentOf({ file, text } = {}) {
  if (file?.size > LARGEST_FILE) throw new Error(`${file.name} is larger than 16 MB. Save it without its pictures.`);
  if (file) return { name: file.name, data: await base64(file) };
  return text?.trim() ? { text } : undefined;
}

/** @returns {Promise<Checked>} */
async function check(name, { source = {}, translation = {}, to = "" }) {
  const request = { space: name, document: await documentOf(source), translation: await documentOf(translation), to };
  if (!request.document) throw new Error("Paste a text, or choose a file.");
  const parts = await stream("CheckDocument", request);
  const answer = {
    findings: parts.flatMap((part) => part.findings ?? []),
    matches: parts.flatMap((part) => part.matches ?? []),
    segments: parts.flatMap((part) => part.segments ?? []),
    toLanguage: parts[0].toLanguage,
  };
  return { request, answer };
}

/** @param {pb.CheckDocumentRequest} request */
async function saveWorkbook(request) {
  const name = request.document.name?.replace(/\.[^.]*$/, "") ?? request.space;
  save(await stream("CheckDocument", { ...request, workbook: true }), `${name}-check.xlsx`);
}

/** @param {{name: string, language?: string, hint: string, input?: Input, onChange: (input: Input) => void}} props */
function Side({ name, language, hint, input: { text = "", file } = {}, onChange }) {
  const take = ([dropped]) => dropped && onChange({ text, file: dropped });
  function onChoose({ target }) {
    take(target.files);
    target.value = "";
  }
  return html`
    <div role="group" aria-label=${name} onDrop=${({ dataTransfer }) => take(dataTransfer.files)}>
      ${file
        ? html`
            <p class="state">
              <span>${name}: <strong>${file.name}</strong></span>
              <button type="button" onClick=${() => onChange({ text })}>Remove</button>
            </p>
          `
        : html`
            <label class="field">
              <span>${name}</span>
              <textarea
                rows="6"
                dir="auto"
                lang=${language}
                value=${text}
                onInput=${({ target }) => onChange({ text: target.value })}
              />
            </label>
          `}
      <label class="drop">
        <${Icon} name="upload" />
        <small>${hint}</small>
        <input class="unseen" type="file" onChange=${onChoose} />
      </label>
    </div>
  `;
}

export function Checking() {
  const place = space();
  const draft = useStore(drafts)[place.name] ?? {};
  const [attempt, setAttempt] = useState(/** @type {Attempt} */ ({}));
  const revise = (fields) => drafts.update({ [place.name]: { ...drafts.value[place.name], ...fields } });
  const languages = useAnswer("DescribeTermbase", {}).value?.languages?.map(({ name }) => name) ?? [];
  const tags = [...otherSpaces().map(({ language }) => language), ...languages].map((tag) => baseLanguage(tag));
  const others = [...new Set(tags)].filter((one) => one !== baseLanguage(place.language));
  const to = others.length === 1 ? others[0] : draft.to;

  async function onSubmit(event) {
    event.preventDefault();
    if (attempt.busy) return;
    setAttempt({ busy: true });
    revise({ checked: undefined });
    try {
      const hasTranslation = draft.translation?.file || draft.translation?.text?.trim();
      if (hasTranslation && !to) throw new Error("Choose the language of the translation.");
      revise({ checked: await check(place.name, { ...draft, to: hasTranslation ? to : draft.to }) });
      setAttempt({});
    } catch (error) {
      setAttempt({ error });
    }
  }

  return html`
    <div class="page">
      <div class="heading"><${Title} text="Check a text" /></div>
      <form class="checking" onSubmit=${onSubmit}>
        <div class="languages">
          <${Side}
            name="Text in ${languageName(place.language)}"
            language=${place.language}
            hint="Or drop a document, or a bilingual file (TMX, XLIFF, PO)"
            input=${draft.source}
            onChange=${(source) => revise({ source })}
          />
          ${others.length > 0 && html`
            <${Side}
              name=${to ? `Translation in ${languageName(to)}` : "Translation"}
              language=${to}
              hint="Or drop the translated document, if there is one"
              input=${draft.translation}
              onChange=${(translation) => revise({ translation })}
            />
          `}
        </div>
        <div class="filters">
          <button class="primary" aria-busy=${attempt.busy}>Check</button>
          ${others.length > 1 && html`
            <select aria-label="Language of the translation" onChange=${({ target }) => revise({ to: target.value })}>
              <option value="">Language of the translation…</option>
              ${others.map((one) => html`<option value=${one} selected=${one === to}>Into ${languageName(one)}</option>`)}
            </select>
          `}
          ${draft.checked && html`
            <button type="button" onClick=${() => saveWorkbook(draft.checked.request).catch(report)}>
              Save as a workbook
            </button>
          `}
        </div>
        ${attempt.error && html`<p class="warning" role="alert">${attempt.error.message}</p>`}
      </form>
      <div aria-live="polite">${attempt.busy && html`<p class="loading">Checking…</p>`}</div>
      ${draft.checked && html`<${Report} answer=${draft.checked.answer} />`}
    </div>
  `;
}
