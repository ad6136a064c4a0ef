// What holds for every screen: the service is out of reach, or its answers are only the first.

import { address, href } from "../core/address.js";
import { html } from "../core/html.js";
import { isBuilding, session, space } from "../core/session.js";

function Preliminary() {
  const stopped = space().uploaded && !isBuilding(space());
  const next = stopped
    ? html`The full build has stopped: <a href=${href({ view: "documents" })}>see the documents</a>.`
    : "The page moves on to the full build when that is ready.";
  return html`
    <p class="banner preliminary">
      <strong>Preliminary results.</strong> Related terms will get better, and all that you decide is kept. ${next}
    </p>
  `;
}

export function Banners() {
  const { error } = session.value;
  if (error) return html`<p class="banner offline" role="alert">${error.message} The page keeps trying.</p>`;
  return address.value.view !== "new" && space()?.preliminary && html`<${Preliminary} />`;
}
