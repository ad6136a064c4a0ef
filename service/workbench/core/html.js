// Templates make elements and text nodes, never markup, so whatever a user or a corpus wrote stays text.

import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export const html = htm.bind(h);
export { Component, render } from "../vendor/preact.js";
export { useId, useLayoutEffect, useMemo, useReducer, useRef, useState } from "../vendor/hooks.js";
