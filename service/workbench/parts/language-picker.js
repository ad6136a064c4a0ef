// A form's choice of languages. Its field `languages` holds their codes in the order of choosing, with spaces between.

import { html, useState } from "../core/html.js";
import { languageName } from "../core/words.js";

const COMMON = ["en", "fr", "de", "es", "it", "nl", "pt", "pl"];
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** Every two-letter code that the browser can name, without the withdrawn ones. */
export function allLanguages() {
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  const current = codes.filter((code) => languageName(code) !== code && Intl.getCanonicalLocales(code)[0] === code);
  return current.sort((one, other) => languageName(one).localeCompare(languageName(other)));
}

export function LanguagePicker({ fixed = [] }) {
  const [chosen, setChosen] = useState(fixed);
  const [all] = useState(allLanguages);
  const offered = [...new Set([...COMMON, ...chosen])];
  const toggle = (code) => setChosen(chosen.includes(code) ? chosen.filter((one) => one !== code) : [...chosen, code]);

  function addOther({ target }) {
    const select = target.previousElementSibling;
    if (select.value) toggle(select.value);
    select.value = "";
  }

  return html`
    <fieldset class="options chips">
      <legend>Languages</legend>
      ${offered.map((code) => html`
        <label key=${code}>
          <input
            type="checkbox"
            checked=${chosen.includes(code)}
            disabled=${fixed.includes(code)}
            onChange=${() => toggle(code)}
          />
          ${languageName(code)}
        </label>
      `)}
      <div class="other">
        <select aria-label="Another language">
          <option value="">Another language…</option>
          ${all
            .filter((code) => !offered.includes(code))
            .map((code) => html`<option key=${code} value=${code}>${languageName(code)}</option>`)}
        </select>
        <button type="button" onClick=${addOther}>Add</button>
      </div>
      <input type="hidden" name="languages" value=${chosen.join(" ")} />
    </fieldset>
  `;
}
