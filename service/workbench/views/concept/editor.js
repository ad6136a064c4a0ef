// A form that makes one write. If a colleague came first it shows what she wrote, and keeps what was typed.

import { isPassing } from "../../core/api.js";
import { changes } from "../../core/changes.js";
import { prepare } from "../../core/writing.js";
import { openForm } from "../../parts/dialog.js";

/** The values that differ from those that the form began with. Only these may overwrite a colleague's. */
export function changedFrom(old, values) {
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== (old?.[name] ?? "")));
}

/** `current` gives the edited text as the termbase has it now, where the conflict's own message may cut it short. */
export function openEditor(title, { describe, current = async () => "", ...form }) {
  let seen = changes.value.revision;
  let last = null;

  async function submit(values) {
    const typed = JSON.stringify(values);
    if (last?.typed !== typed) last = { typed, send: prepare({ ...describe(values), seen }) };
    try {
      await last.send();
    } catch (error) {
      if (!isPassing(error)) last = null;
      if (error.code !== "aborted") throw error;
      seen = changes.value.revision;
      const text = await current().catch(() => "");
      const theirs = text && ` It now reads: “${text}”`;
      throw new Error(`Not saved yet: ${error.message}.${theirs} Save again to make your change all the same.`);
    }
  }

  openForm(title, { ...form, submit });
}
