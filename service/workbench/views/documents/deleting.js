// Deleting a project. It cannot be undone, so she types its name.

import { go, href } from "../../core/address.js";
import { call } from "../../core/api.js";
import { html } from "../../core/html.js";
import { useLoaded } from "../../core/loading.js";
import { manage, project } from "../../core/session.js";
import { counted } from "../../core/words.js";
import { Field, openForm } from "../../parts/dialog.js";

/** @param {{doomed: pb.Project}} props */
function Losses({ doomed: { name, spaces } }) {
  const built = spaces.find(({ build }) => build);
  const termbase = useLoaded(async () => built && call("DescribeTermbase", { space: built.name }), [name]).value;
  const files = spaces.reduce((sum, { files = 0 }) => sum + files, 0);
  return html`
    <p>This cannot be undone. It deletes, for everyone:</p>
    <ul class="remarks">
      <li>the termbase${termbase && `, with ${counted(termbase.concepts ?? 0, "concept")}`}, and its history</li>
      ${files > 0 && html`<li>${counted(files, "document")}</li>`}
      <li>every build, in ${counted(spaces.length, "language")}</li>
    </ul>
    <p>The project's tokens are revoked. Export the termbase first if you may need it.</p>
  `;
}

export function confirmDeletion() {
  const doomed = project();
  openForm(`Delete “${doomed.title}”?`, {
    content: html`
      <${Losses} doomed=${doomed} />
      <${Field} text="Type the project's name to confirm" name="typed" required />
    `,
    async submit({ typed }) {
      if (typed.normalize().toLowerCase() !== doomed.title.normalize().toLowerCase()) {
        throw new Error(`The project's name is “${doomed.title}”.`);
      }
      await manage("DeleteProject", { name: doomed.name });
      go(href({ space: "" }));
    },
    action: "Delete the project",
    danger: true,
  });
}
