// The five relations side by side, and the decisions on their candidates.

import { call, session } from "./api.js";
import { address, bar, fill, go, h, kindOf, label, note, say, show } from "./dom.js";
import { evidenceOf } from "./evidence.js";
import { termField } from "./search.js";

const RELATIONS = {
  RELATION_SYNONYM: "Synonyms", RELATION_ANTONYM: "Antonyms", RELATION_HIERARCHY: "Broader and narrower",
  RELATION_DERIVATIVE: "Derivatives", RELATION_FRAME: "Same frame",
};
const NAMES = Object.keys(RELATIONS);
const MARKS = { VERDICT_ACCEPTED: "✓", VERDICT_REJECTED: "✕", VERDICT_RELABELLED: "→" };
const PAGE = 20;
const WEAK = 0.02;

export async function relationsPanel(term, compareWith) {
  const lists = NAMES.map((relation) => ({ relation, limit: PAGE, rows: [], decisions: [] }));
  const evidence = h("section", { class: "evidence", "aria-label": "Evidence" });
  const hide = h("input", { type: "checkbox", onchange: () => refresh() });
  const single = h("input", { type: "checkbox", onchange: () => refresh() });
  const columns = h("div", { class: "relations", onkeydown }, lists.map((list) => {
    list.node = h("ul", { role: "listbox", "aria-label": RELATIONS[list.relation] });
    list.more = h("button", { class: "link", onclick: () => ((list.limit += PAGE), refresh()) }, "More");
    const add = termField("Add a term", (related) => enqueue(() => decide(list, { term: related }, { verdict: "VERDICT_ACCEPTED" })));
    return h("section", {}, h("h2", {}, RELATIONS[list.relation]), h("div", { class: "scroll", tabindex: -1 }, list.node, list.more), add);
  }));
  const made = []; // the decisions of this visit, for undoing
  let column = 0;
  let row = 0;
  let queue = Promise.resolve();

  const selected = () => lists[column].rows[row];
  const standing = (list, candidate) => list.decisions.find(({ related }) => related === candidate?.term);
  const editor = () => localStorage.getItem("editor") ?? "";

  // One at a time, so that each key acts on the row that the one before it left selected.
  function enqueue(action) {
    queue = queue.then(action).catch((error) => say(error.message, true));
  }

  async function load(list) {
    const { relation, limit } = list;
    const filter = { singleWords: single.checked };
    const answer = await call("Related", { term, relation, limit, filter, hideSettled: hide.checked });
    const { candidates = [], decisions = [] } = answer;
    const added = decisions
      .filter((d) => (d.newRelation ?? d.relation) === relation && d.verdict !== "VERDICT_REJECTED")
      .filter((d) => !hide.checked && !candidates.some((candidate) => candidate.term === d.related))
      .map((d) => ({ term: d.related, verdict: "VERDICT_ACCEPTED" }));
    Object.assign(list, { rows: [...added, ...candidates], decisions });
    list.more.hidden = !answer.nextPageToken;
  }

  async function refresh() {
    const keep = selected()?.term;
    await Promise.all(lists.map(load));
    const focused = columns.contains(document.activeElement) || evidence.contains(document.activeElement);
    lists.forEach((list, at) => fill(list.node, list.rows.map((candidate, place) => item(list, candidate, at, place))));
    const kept = lists[column].rows.findIndex((candidate) => candidate.term === keep);
    select(column, kept < 0 ? row : kept, focused);
  }

  function item(list, candidate, at, place) {
    const { term: text, score = 0, verdict, thinEvidence } = candidate;
    const direction = label(standing(list, candidate)?.direction ?? candidate.direction).replace("unknown", "");
    const state = `${label(verdict)} ${score < WEAK && !verdict ? "weak" : ""}`;
    const events = { onclick: () => select(at, place), ondblclick: () => go(address({ term: text })) };
    return h("li", { role: "option", class: state, tabindex: -1, title: `${text}: ${score.toFixed(3)}`, ...events },
      h("span", { class: "verdict", role: verdict && "img", "aria-label": verdict && label(verdict) }, MARKS[verdict]),
      h("span", { class: "term", lang: session.language }, text),
      thinEvidence && h("small", { title: "Few occurrences, or one document" }, "thin"),
      list.relation === "RELATION_HIERARCHY" && h("small", {}, direction),
      bar(Math.sqrt(Math.max(score, 0))));
  }

  function select(toColumn, toRow, focus = true) {
    column = Math.max(0, Math.min(lists.length - 1, toColumn));
    row = Math.max(0, Math.min(lists[column].rows.length - 1, toRow));
    const [list, candidate] = [lists[column], selected()];
    const node = list.node.children[row];
    for (const other of columns.querySelectorAll(".scroll li")) {
      other.ariaSelected = String(other === node);
      other.tabIndex = other === node ? 0 : -1;
      other.toggleAttribute("data-first", other === node);
    }
    if (focus) node?.focus();
    if (!candidate) return fill(evidence, note("No candidates."));
    const buttons = actions(list).map(([key, name, act]) =>
      h("button", { "aria-keyshortcuts": key, onclick: () => enqueue(act) }, h("kbd", {}, key.toUpperCase()), name));
    return show(evidence, () => evidenceOf(term, candidate, list.relation, standing(list, candidate), buttons));
  }

  function actions(list) {
    const settle = (verdict) => () => decide(list, selected(), verdict, true);
    const as = (relation, direction) => settle(relation === list.relation
      ? { verdict: "VERDICT_ACCEPTED", direction: direction ?? selected().direction }
      : { verdict: "VERDICT_RELABELLED", newRelation: relation, direction });
    const others = [
      ["s", "Synonym", NAMES[0]], ["o", "Opposite", NAMES[1]], ["b", "Broader", NAMES[2], "DIRECTION_BROADER"],
      ["n", "Narrower", NAMES[2], "DIRECTION_NARROWER"], ["d", "Derivative", NAMES[3]], ["f", "Frame", NAMES[4]],
    ];
    return [
      ["a", "Accept", as(list.relation)],
      ["r", "Reject", settle({ verdict: "VERDICT_REJECTED" })],
      ["u", "Undo", undo],
      ["c", "Compare", () => compareWith(selected().term)],
      ...others.map(([key, name, relation, direction]) => [key, name, as(relation, direction)]),
    ];
  }

  async function decide(list, candidate, verdict, advance = false) {
    const request = { term, related: candidate.term, relation: list.relation, editor: editor(), ...verdict };
    const { decision } = await call("Decide", request);
    made.push(decision);
    const hint = made.length === 1 && decision.editor === "anonymous" ? " Type your name above to sign your decisions." : "";
    say(`${decision.related}: ${label(decision.verdict)} as ${kindOf(decision)}. U undoes it.${hint}`);
    if (advance) row = Math.min(row + 1, list.rows.length - 1);
    await refresh();
  }

  async function undo() {
    const decision = standing(lists[column], selected()) ?? made.at(-1);
    if (!decision) return say("There is nothing to undo here.");
    await call("Undo", { id: decision.id, editor: editor() });
    made.splice(0, made.length, ...made.filter(({ id }) => id !== decision.id));
    say(`${decision.related}: undone.`);
    return refresh();
  }

  function onkeydown(event) {
    if (!event.target.matches(".scroll li") || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowDown: [0, 1], ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowLeft: [-1, 0] }[event.key];
    const action = () => actions(lists[column]).find(([key]) => key === event.key.toLowerCase())?.[2];
    if (step) enqueue(() => void select(column + step[0], row + step[1]));
    else if (event.key === "Enter") enqueue(() => go(address({ term: selected().term })));
    else if (action()) enqueue(() => action()());
    else return;
    event.preventDefault();
  }

  await refresh().catch((error) => fill(evidence, note(error.message)));
  const options = h("div", { class: "options" }, h("label", {}, single, "Single words"), h("label", {}, hide, "Hide settled"));
  return { columns, evidence, options };
}
