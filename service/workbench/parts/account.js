// Who is signed in, and the ways to change that.

import { html } from "../core/html.js";
import { editorName, mayEdit, mayManage, session, setEditorName, signIn } from "../core/session.js";
import { Title } from "./basics.js";
import { closeDialog, Field, Form, openDialog, openForm } from "./dialog.js";
import { Menu } from "./menu.js";

const KEYS = [
  ["/", "Search for any word or phrase"],
  ["↓ ↑", "Enter the list, and move in it"],
  ["Tab, Esc", "Go to a row's details, and back"],
  ["Enter", "Open the row's entry"],
  ["A, R", "Accept or reject the row, or all that are ticked"],
  ["X", "Tick a term, to sift several at once"],
  ["U", "Undo the change that the message names"],
];

const tokenForm = () => ({
  content: html`<${Field} text="Token" name="token" type="password" required pattern="\\s*[!-~]+\\s*" />`,
  submit: ({ token }) => signIn(token),
  action: "Sign in",
});

function askName() {
  openForm("Your name", {
    content: html`
      <${Field} text="Name, recorded with your changes" name="editor" value=${editorName()} maxlength="200" />
    `,
    submit: ({ editor }) => setEditorName(editor),
  });
}

function showKeys() {
  openDialog("Keys", html`
    <dl class="keys">
      ${KEYS.map(([key, text]) => html`
        <dt><kbd>${key}</kbd></dt>
        <dd>${text}</dd>
      `)}
    </dl>
    <p class="note">Every other key is shown on its button. Letters act only once you are in a list.</p>
    <div class="buttons"><button onClick=${closeDialog}>Close</button></div>
  `);
}

export function Account() {
  const signedIn = Boolean(session.value.caller.name);
  const rights = mayManage() ? "You may edit and build" : mayEdit() ? "You may edit" : "You may only read";
  const text = html`${editorName() || "Your name"}${!mayEdit() && html`<span class="tag">read only</span>`}`;
  const items = [
    !signedIn && { text: "Change your name…", hint: "It is recorded with your changes", run: askName },
    signedIn && { text: "Change token…", hint: rights, run: () => openForm("Change token", tokenForm()) },
    { text: "Keys", run: showKeys },
    signedIn && { text: "Sign out", run: () => signIn("") },
  ];
  return html`<${Menu} kind="plain account" text=${text} items=${items} />`;
}

export function SignIn({ error }) {
  const refused = localStorage.getItem("token");
  return html`
    <div class="page narrow">
      <${Title} text="Sign in" />
      <p class=${refused ? "warning" : "lead"}>
        ${refused ? error.message : "This Termspace needs a token. Your administrator makes one for you."}
      </p>
      <${Form} ...${tokenForm()} cancel=${false} />
    </div>
  `;
}
