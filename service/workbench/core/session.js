// Who is signed in, which projects there are, and which of their spaces the address names.

import { address } from "./address.js";
import { call } from "./api.js";
import { Store } from "./store.js";

const BUSY_STATES = ["STATE_QUEUED", "STATE_RUNNING", "STATE_INTERRUPTED"];

/**
 * It also holds the rest of what ListProjects says: the limits, and whether a worker is alive.
 * @type {Store<pb.ListProjectsResponse & {caller: pb.DescribeCallerResponse, error: {code: string, message: string}}>}
 */
export const session = new Store({ caller: null, projects: [], error: null });

export const spaces = () => session.value.projects.flatMap((project) => project.spaces ?? []);
export const space = () => spaces().find(({ name }) => name === address.value.space);
export const project = () => session.value.projects.find((one) => one.spaces?.includes(space()));
export const otherSpaces = () => project().spaces.filter((other) => other !== space());
/** @param {pb.Project.Space} space */
export const isBuilding = ({ job }) => BUSY_STATES.includes(job?.state);
export const mayEdit = () => Boolean(session.value.caller?.mayEdit);
export const mayManage = () => Boolean(session.value.caller?.mayManage);
export const editorName = () => session.value.caller?.name || localStorage.getItem("editor") || "";

/** Where she last worked, or else the oldest project: a new space never takes over the start page. */
export function usualSpace() {
  return spaces().find(({ name }) => name === localStorage.getItem("space")) ?? spaces()[0];
}

/**
 * Call a method on the space of the address.
 * @type {Call}
 */
export const ask = (method, /** @type {any} */ request) => call(method, { space: address.value.space, ...request });

let asked = 0;
let applied = 0;

export async function refreshSession() {
  const turn = ++asked;
  let next;
  try {
    const [caller, listed] = await Promise.all([call("DescribeCaller"), call("ListProjects")]);
    next = { caller, projects: [], ...listed, error: null };
  } catch ({ code, message }) {
    next = { ...session.value, error: { code, message } };
  }
  if (turn < applied) return;
  applied = turn;
  if (JSON.stringify(next) !== JSON.stringify(session.value)) session.set(next);
}

/** Nothing that one person read or did stays on the page for the next. */
export function signIn(token) {
  if (token) localStorage.setItem("token", token);
  else localStorage.removeItem("token");
  location.reload();
}

export function setEditorName(name) {
  localStorage.setItem("editor", name);
  session.update({});
}

/**
 * A call that changes a project, which the page then shows at once.
 * @type {Call}
 */
export async function manage(method, /** @type {any} */ request) {
  const answer = await call(method, request);
  await refreshSession();
  return answer;
}
