// Keys and clicks that hold on every screen.

import { enclosing } from "./html.js";
import { mayEdit } from "./session.js";
import { undoNamed } from "./writing.js";

/** Whether a key is a command, and not text or one of the browser's own. */
export function isCommand(event) {
  const typing = enclosing(event, "input:not([type=checkbox]), textarea, select, dialog, [popover]");
  return !typing && !event.ctrlKey && !event.metaKey && !event.altKey && !event.defaultPrevented;
}

export function enterList() {
  /** @type {HTMLElement} */
  const row = document.querySelector(".row[tabindex='0']");
  row?.focus();
  return Boolean(row);
}

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    if (!isCommand(event)) return;
    if (event.key === "/") {
      event.preventDefault();
      document.querySelector("[role=search]")?.querySelector("input").focus();
    } else if (event.key.toLowerCase() === "u" && !event.repeat && mayEdit()) {
      undoNamed();
    } else if (event.key === "ArrowDown" && !enclosing(event, ".item, .concept") && enterList()) {
      event.preventDefault();
    }
  });

  // After the first click of a double click, another candidate's button may be under the pointer.
  addEventListener(
    "click",
    (event) => {
      if (event.detail < 2 || !enclosing(event, "button")) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );

  // A held Enter would press a button many times.
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && enclosing(event, "button") && event.preventDefault(),
  );
}
