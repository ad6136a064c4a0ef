// A field that completes terms as they are typed.

import { call } from "./api.js";
import { count, fill, h } from "./dom.js";

let fields = 0;

export function termField(name, choose) {
  const id = `completions-${fields++}`;
  const list = h("ul", { id, role: "listbox", "aria-label": "Completions", hidden: true });
  const input = h("input", {
    role: "combobox", "aria-label": name, placeholder: name, "aria-controls": id, "aria-expanded": "false",
    "aria-autocomplete": "list", autocomplete: "off", spellcheck: "false", maxlength: 200,
    oninput: complete, onkeydown, onblur: () => offer([]),
  });
  let terms = [];
  let active = -1;

  function offer(found, place = -1) {
    [terms, active] = [found, place];
    list.hidden = !terms.length;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", active < 0 ? "" : `${id}-${active}`);
    fill(list, terms.map(({ term, frequency }, at) =>
      h("li", { id: `${id}-${at}`, role: "option", "aria-selected": String(at === active), onmousedown: () => pick(term) },
        h("span", {}, term), h("small", {}, frequency && count(frequency)))));
  }

  async function complete() {
    const prefix = input.value;
    const answer = prefix.trim() ? await call("Complete", { prefix, limit: 10 }).catch(() => ({})) : {};
    if (prefix === input.value) offer(answer.terms ?? []);
  }

  function pick(term) {
    input.value = "";
    offer([]);
    if (term.trim()) choose(term);
  }

  function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) offer(terms, Math.max(-1, Math.min(terms.length - 1, active + step)));
    else if (event.key === "Enter" && !event.isComposing) pick(terms[active]?.term ?? input.value);
    else if (event.key === "Escape") offer([]);
    else return;
    event.preventDefault();
  }

  return h("div", { class: "field" }, input, list);
}
