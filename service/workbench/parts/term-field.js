// A field that completes terms. Enter takes what she typed, unless she has moved to a completion of that very text.

import { call } from "../core/api.js";
import { html, useId, useRef, useState } from "../core/html.js";
import { enterList } from "../core/keys.js";
import { space } from "../core/session.js";
import { count } from "../core/words.js";

const SHOWN = 8;
const CLOSED = { options: [], active: -1 };

/** The corpus's terms, and then those that only the termbase has. */
async function completions(prefix, place) {
  if (!place?.build) return [];
  const [corpus, termbase] = await Promise.all([
    call("Complete", { space: place.name, prefix, limit: SHOWN }).catch(() => null),
    call("ListConcepts", { space: place.name, query: prefix, language: place.language, limit: 3 }).catch(() => null),
  ]);
  const terms = (corpus?.terms ?? []).map(({ term, frequency }) => ({ term, hint: count(frequency) }));
  const names = new Set(termbase?.concepts?.map(({ name }) => name));
  for (const { term } of terms) names.delete(term);
  return [...terms, ...[...names].map((term) => ({ term, hint: "termbase" }))];
}

/** The focus stays here after a choice, so that further typing is never taken for commands. */
export function TermField({ name, onChoose, place = space(), leadsToList = false }) {
  const id = useId();
  const input = useRef();
  const turn = useRef(0);
  const [{ options, active }, setList] = useState(CLOSED);

  function close() {
    turn.current += 1;
    setList(CLOSED);
  }

  async function onInput() {
    const typed = input.current.value.trim();
    const mine = ++turn.current;
    setList({ options, active: -1 });
    const found = typed ? await completions(typed, place) : [];
    if (mine === turn.current) setList({ options: found, active: -1 });
  }

  function choose(term) {
    input.current.value = "";
    close();
    if (term) onChoose(term);
  }

  function move(step) {
    turn.current += 1; // a late answer must not change the option under her
    setList({ options, active: Math.max(-1, Math.min(options.length - 1, active + step)) });
  }

  function onKeyDown(event) {
    if (event.isComposing) return;
    if (event.key === "Enter") choose(options[active]?.term ?? input.current.value.trim());
    else if (event.key === "ArrowDown" && options.length) move(1);
    else if (event.key === "ArrowUp" && options.length) move(-1);
    else if (event.key === "Escape" && options.length) close();
    else if (event.key === "ArrowDown" && leadsToList && !input.current.value) enterList();
    else return;
    event.preventDefault();
  }

  return html`
    <div class="term-field">
      <input
        ref=${input}
        role="combobox"
        aria-label=${name}
        placeholder=${name}
        lang=${place?.language}
        dir="auto"
        aria-expanded=${options.length > 0}
        aria-controls=${id}
        aria-autocomplete="list"
        aria-activedescendant=${active < 0 ? null : `${id}-${active}`}
        autocomplete="off"
        autocapitalize="off"
        spellcheck=${false}
        maxlength="200"
        onInput=${onInput}
        onKeyDown=${onKeyDown}
        onBlur=${close}
      />
      <ul
        id=${id}
        role="listbox"
        aria-label="Completions"
        hidden=${!options.length}
        onMouseDown=${(event) => event.preventDefault()}
      >
        ${options.map(({ term, hint }, at) => html`
          <li key=${term} id="${id}-${at}" role="option" aria-selected=${at === active} onClick=${() => choose(term)}>
            <span lang=${place.language}>${term}</span>
            <small>${hint}</small>
          </li>
        `)}
      </ul>
    </div>
  `;
}
