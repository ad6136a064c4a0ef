// Every decision of the space, newest first.

import { call } from "./api.js";
import { h, kindOf, label, note, say, table, termLink, when } from "./dom.js";

export async function decisionsView() {
  return h("article", {}, h("h1", {}, "Decisions"), await page(""));
}

async function page(pageToken) {
  const { decisions, nextPageToken } = await call("ListDecisions", { limit: 200, pageToken });
  if (!decisions) return note("None yet. Open a term, choose a candidate, and press A to accept it or R to reject it.");
  const rows = decisions.map((d) => [
    termLink(d.term), termLink(d.related), label(d.relation),
    `${label(d.verdict)} as ${kindOf(d)}`, d.editor, when(d.decideTime),
    [d.undoneBy ? `undone by ${d.undoneBy}` : undoButton(d), d.unresolved && " (not in this build)"],
  ]);
  const onclick = async ({ target }) => target.replaceWith(await page(nextPageToken));
  return h("div", {},
    table(["Term", "Candidate", "Relation", "Verdict", "Editor", "When", "State"], rows),
    nextPageToken && h("button", { onclick }, "Older"));
}

function undoButton({ id }) {
  const onclick = ({ target }) => call("Undo", { id, editor: localStorage.getItem("editor") ?? "" }).then(
    ({ decision }) => target.replaceWith(`undone by ${decision.undoneBy}`), (error) => say(error.message, true));
  return h("button", { class: "link", onclick }, "Undo");
}
