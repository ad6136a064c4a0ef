// A concordance as lines with the phrase in the middle (KWIC). A line opens into its whole sentence.

import { html, useState } from "../../core/html.js";
import { KeptSentences } from "./sentences.js";

const CONTEXT = 100;

/** @param {{entry: Entry, sentence: pb.Sentence}} props */
function Line({ entry, sentence }) {
  const [open, setOpen] = useState(false);
  const [{ start = 0, end }] = sentence.spans;
  const characters = [...sentence.text];
  const part = (from, to) => characters.slice(Math.max(from, 0), to).join("");
  return html`
    <li>
      <button lang=${entry.language} dir="auto" aria-expanded=${open} onClick=${() => setOpen(!open)}>
        <span class="before"><span>${part(start - CONTEXT, start)}</span></span>
        <span class="after"><mark>${part(start, end)}</mark>${part(end, end + CONTEXT)}</span>
      </button>
      ${open && html`<${KeptSentences} name="Its sentence" entry=${entry} sentences=${[sentence]} />`}
    </li>
  `;
}

/** @param {{entry: Entry, sentences: pb.Sentence[]}} props */
export function Lines({ entry, sentences }) {
  const line = (sentence, at) => html`<${Line} key="${at} ${sentence.text}" entry=${entry} sentence=${sentence} />`;
  return html`<ul class="lines" aria-label="Occurrences">${sentences.map(line)}</ul>`;
}
