// The head of the screens on a project's documents, with the project's settings.

import { address, href } from "../../core/address.js";
import { html } from "../../core/html.js";
import { manage, mayManage, otherSpaces, project, space } from "../../core/session.js";
import { Tabs, Title } from "../../parts/basics.js";
import { Field, openForm } from "../../parts/dialog.js";
import { EncoderChoice } from "../../parts/encoder-choice.js";
import { LanguagePicker } from "../../parts/language-picker.js";
import { confirmDeletion } from "./deleting.js";

const SCREENS = [
  ["documents", "Files", "Documents"],
  ["pairs", "Pairs", "Pairs of documents"],
  ["builds", "Builds", "Builds"],
];

function openSettings() {
  const { name, title, spaces, options = {} } = project();
  openForm("Project settings", {
    content: html`
      <${Field} text="Project name" name="title" value=${title} required maxlength="100" />
      <${LanguagePicker} fixed=${spaces.map(({ language }) => language)} />
      <${Field}
        text="Words that get related terms, the most frequent first"
        name="size"
        type="number"
        min="100"
        max="50000"
        value=${options.vocabularySize ?? 10000}
        required
      />
      <${EncoderChoice} chosen=${options.encoder} />
    `,
    submit: ({ title, languages, size, encoder }) =>
      manage("SaveProject", {
        name,
        title,
        languages: languages.split(" "),
        options: { vocabularySize: Number(size), encoder: Boolean(encoder) },
      }),
  });
}

export function DocumentsHeading() {
  const screens = SCREENS.filter(([view]) => view !== "pairs" || otherSpaces().length);
  const [current, , title] = SCREENS.find(([view]) => view === address.value.view) ?? SCREENS[0];
  const links = screens.map(([view, text]) => [text, href({ view }), view === current]);
  return html`
    <div class="heading">
      <${Title} text=${title} />
      ${space().build && html`<${Tabs} name="Documents" kind="segments" links=${links} />`}
      <div class="buttons">
        ${mayManage() && space().uploaded && html`<button onClick=${openSettings}>Project settings</button>`}
        ${mayManage() && html`<button onClick=${confirmDeletion}>Delete project</button>`}
      </div>
    </div>
  `;
}
