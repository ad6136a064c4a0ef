// The first screen of an empty Termspace, and the start of every later project.

import { go, href } from "../core/address.js";
import { html } from "../core/html.js";
import { editorName, manage, mayManage, session, setEditorName, spaces } from "../core/session.js";
import { Title } from "../parts/basics.js";
import { Field, Form } from "../parts/dialog.js";
import { EncoderChoice } from "../parts/encoder-choice.js";
import { LanguagePicker } from "../parts/language-picker.js";

const STEPS = [
  ["Add documents", "Drop in the client's files, in each language."],
  ["Sift the terms", "Termspace proposes them, and you decide."],
  ["Write the entries", "Keep definitions, relations and equivalents."],
  ["Deliver", "Export the termbase as TBX, SKOS or a workbook."],
];

async function start({ title, languages, editor, encoder }) {
  if (!languages) throw new Error("Choose at least one language.");
  if (editor) setEditorName(editor);
  const options = { encoder: Boolean(encoder) };
  const { project } = await manage("SaveProject", { title, languages: languages.split(" "), options });
  go(href({ space: project.spaces[0].name, view: "documents" }));
}

export function Welcome() {
  const content = html`
    <${Field} text="Project name" name="title" placeholder="Wind energy" required maxlength="100" />
    <${LanguagePicker} />
    <${EncoderChoice} chosen=${session.value.encoder} />
    ${!editorName() && html`<${Field} text="Your name, for the history (optional)" name="editor" maxlength="200" />`}
  `;
  return html`
    <div class="page welcome">
      <div>
        <${Title} text=${spaces().length ? "A new project" : "Welcome to Termspace"} />
        <p class="lead">From a folder of documents to the termbase that you deliver.</p>
        <ol class="outline">
          ${STEPS.map(([step, text]) => html`
            <li>
              <strong>${step}</strong>
              ${text}
            </li>
          `)}
        </ol>
      </div>
      <div class="card">
        ${mayManage()
          ? html`<${Form} content=${content} submit=${start} action="Start the project" cancel=${false} />`
          : html`
              <p class="note">Your token cannot start a project. Ask your administrator for one that may manage.</p>
            `}
      </div>
    </div>
  `;
}
