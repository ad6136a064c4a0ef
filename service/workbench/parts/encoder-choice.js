// Whether a project's builds use the encoder. It is offered only where the worker has it.

import { html } from "../core/html.js";
import { session } from "../core/session.js";

/**
 * A project that uses it can always turn it off.
 * @param {{chosen?: boolean}} props
 */
export function EncoderChoice({ chosen }) {
  if (!session.value.encoder && !chosen) return null;
  return html`
    <label class="toggle">
      <input type="checkbox" name="encoder" defaultChecked=${chosen} />
      Use the multilingual encoder: better synonyms and equivalents, slower builds
    </label>
  `;
}
