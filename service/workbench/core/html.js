// Templates make elements and text nodes, never markup, so whatever a user or a corpus wrote stays text.

import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export const html = htm.bind(h);
export { Component, render } from "../vendor/preact.js";
export { useId, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";

/** The nearest element of a kind around the target of an event, if any. */
export const enclosing = (event, selector) => event.target.closest(selector);
