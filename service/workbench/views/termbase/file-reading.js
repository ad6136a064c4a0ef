// How a termbase file was read, with a control on each guess so that she can correct it.

import { html, useMemo } from "../../core/html.js";
import { ask, otherSpaces, space } from "../../core/session.js";
import { capital, counted, joined, languageName } from "../../core/words.js";
import { allLanguages } from "../../parts/language-picker.js";

const USES = [
  ["entries", "Entries"],
  ["subject", "Entries, with its name as subject"],
  ["ignore", "Leave it out"],
];
const MEANINGS = { id: "ID", other: "Other: keep as it is", ignore: "Leave it out" };
const BY_ROW = { source: "Each row’s own", target: "The translation’s" };
const WITHOUT_LANGUAGE = ["id", "subject", "ignore"];
const ENCODINGS = [
  ["windows-1252", "Western European"],
  ["mac-roman", "Western European, Mac"],
  ["cp850", "Western European, DOS"],
  ["windows-1250", "Central European"],
  ["iso8859-2", "Central European, ISO"],
  ["windows-1251", "Cyrillic"],
  ["koi8-r", "Cyrillic, KOI8"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["windows-1257", "Baltic"],
  ["windows-1258", "Vietnamese"],
  ["cp874", "Thai"],
  ["cp932", "Japanese"],
  ["cp949", "Korean"],
  ["gb18030", "Simplified Chinese"],
  ["big5hkscs", "Traditional Chinese"],
].map(([name, script]) => [name, `${script} (${name})`]);

/**
 * For a file that an import has refused: how far it could be read.
 * @param {pb.ImportTermbaseRequest} request
 */
export async function describeFile({ name, data, gzipped, languages, corrections }) {
  return (await ask("DescribeFile", { name, data, gzipped, languages, corrections })).reading;
}

/** `options` are [value, text]. */
function Choice({ name, value = "", options, onChoose }) {
  const offered = options.some(([option]) => option === value) ? options : [[value, value], ...options];
  return html`
    <select aria-label=${name} value=${value} onChange=${({ target }) => onChoose(target.value)}>
      ${offered.map(([option, text]) => html`<option key=${option} value=${option}>${text}</option>`)}
    </select>
  `;
}

function LanguageChoice({ name, value = "", none, onChoose }) {
  const all = useMemo(allLanguages, []);
  const near = [space(), ...otherSpaces()].map(({ language }) => language);
  const tags = [...new Set([...near, value, ...all])].filter(Boolean);
  const options = [["", none], ...tags.map((tag) => [tag, BY_ROW[tag] ?? languageName(tag)])];
  return html`<${Choice} name=${name} value=${value} options=${options} onChoose=${onChoose} />`;
}

/** @param {{column: pb.FileReading.Column, meanings: string[], fixed: boolean, correct: Function}} props */
function ColumnRow({ column, meanings, fixed, correct }) {
  const { letter, heading, meaning = "", language, sample = [] } = column;
  const name = heading || `column ${letter}`;
  const options = meanings.map((one) => [one, MEANINGS[one] ?? capital(one)]);
  return html`
    <tr class=${["other", "ignore"].includes(meaning) ? "unused" : ""}>
      <th scope="row" dir="auto"><small>${letter}</small> ${heading}</th>
      <td class="sample" dir="auto">${joined(...sample)}</td>
      <td>
        ${fixed
          ? (MEANINGS[meaning] ?? capital(meaning))
          : html`
              <${Choice}
                name="Meaning of ${name}"
                value=${meaning}
                options=${options}
                onChoose=${(chosen) => correct({ meaning: chosen, language })}
              />
            `}
      </td>
      <td>
        ${!fixed && !WITHOUT_LANGUAGE.includes(meaning) && html`
          <${LanguageChoice}
            name="Language of ${name}"
            value=${language}
            none="Any"
            onChoose=${(chosen) => correct({ meaning, language: chosen })}
          />
        `}
      </td>
    </tr>
  `;
}

/** @param {{sheet: pb.FileReading.Sheet, meanings: string[], add: Function}} props */
function Sheet({ sheet, meanings, add }) {
  const { name = "", use, language, headerLine = 0, rows, columns = [], hasPairs } = sheet;
  const correct = (said) => add("sheets", { sheet: name, ...said });
  const setHeader = ({ target }) => target.validity.valid && correct({ headerLine: Number(target.value) });
  return html`
    <section class="sheet" role="group" aria-label=${name ? `Sheet ${name}` : "The table"}>
      <div class="filters">
        ${name && html`
          <strong dir="auto">${name}</strong>
          <${Choice} name="Use of ${name}" value=${use} options=${USES} onChoose=${(use) => correct({ use })} />
        `}
        ${use !== "ignore" && html`
          ${name && html`
            <${LanguageChoice}
              name="Language of sheet ${name}"
              value=${language}
              none="No one language"
              onChoose=${(language) => correct({ language })}
            />
          `}
          <label class="toggle">
            Headings on line
            <input type="number" min="0" max="999" placeholder="none" value=${headerLine || ""} onChange=${setHeader} />
          </label>
        `}
        <span class="note">${counted(rows, "row")}</span>
      </div>
      ${use !== "ignore" && html`
        <table>
          <thead>
            <tr>${["Column", "Sample", "Meaning", "Language"].map((text) => html`<th scope="col">${text}</th>`)}</tr>
          </thead>
          <tbody>
            ${columns.map((column) => html`
              <${ColumnRow}
                key=${column.letter}
                column=${column}
                meanings=${meanings}
                fixed=${hasPairs}
                correct=${(said) => add("columns", { sheet: name, column: column.key, ...said })}
              />
            `)}
          </tbody>
        </table>
      `}
    </section>
  `;
}

/**
 * The sheet with her corrections in place, so that they show while the file is being read again.
 * @param {pb.FileReading.Sheet} sheet
 * @param {pb.FileCorrections} corrections
 */
function corrected(sheet, { sheets = [], columns = [] }) {
  const isAbout = (correction) => correction.sheet === (sheet.name ?? "");
  const withCorrection = (column) => {
    const said = columns.filter((one) => isAbout(one) && one.column === column.key).at(-1);
    return { ...column, meaning: said?.meaning ?? column.meaning, language: said?.language || column.language };
  };
  return Object.assign({ ...sheet, columns: sheet.columns?.map(withCorrection) }, ...sheets.filter(isAbout));
}

/** @param {{reading: pb.FileReading, corrections: pb.FileCorrections, onCorrect: Function}} props */
export function FileReading({ reading, corrections, onCorrect }) {
  const { format = "", encoding, languages = [], sheets = [], omissions = [], meanings = [] } = reading;
  const add = (kind, correction) => onCorrect({ ...corrections, [kind]: [...(corrections[kind] ?? []), correction] });
  const isUnicode = encoding?.startsWith("utf");
  const facts = joined(capital(format), isUnicode && encoding?.toUpperCase(), ...languages.map(languageName));
  return html`
    <details class="file-reading" open>
      <summary>
        <strong>How the file was read</strong>${" "}
        <span class="note">${facts}</span>
      </summary>
      <div class="preview" role="group" aria-label="How the file was read" tabindex="0">
        ${(corrections.encoding || !isUnicode) && (encoding || format === "text table") && html`
          <label class="toggle">
            Encoding
            <${Choice}
              name="Encoding"
              value=${corrections.encoding ?? encoding}
              options=${ENCODINGS}
              onChoose=${(encoding) => onCorrect({ ...corrections, encoding })}
            />
          </label>
        `}
        ${sheets.map((sheet) => html`
          <${Sheet} key=${sheet.name} sheet=${corrected(sheet, corrections)} meanings=${meanings} add=${add} />
        `)}
      </div>
    </details>
    ${omissions.map((omission) => html`<p class="warning" dir="auto">${omission}</p>`)}
  `;
}
