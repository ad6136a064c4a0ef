// Calls to the service, as Connect JSON.
import { SERVICE_OF } from "./rpcs.js";

const NO_ANSWER = { code: "unavailable", message: "The service does not answer. Is it still running?" };
const RETRY_PAUSES = [300, 1500];
const FRAME_HEAD = 5;

/** A call that failed. `code` is Connect's name for the cause, such as "not_found". */
export class CallError extends Error {
  /** @param {{code: string, message: string, details?: {debug?: {cause?: string}}[]}} failure */
  constructor({ code, message, details }) {
    super(message);
    this.code = code;
    /** The message without its suggestions. */
    this.reason = details?.[0].debug?.cause ?? message;
  }
}

/** @returns {never} */
function unanswered() {
  throw new CallError(NO_ANSWER);
}

/** Whether the same call may yet succeed. If it was a write, nobody knows whether it happened. */
export const isPassing = (error) => ["unavailable", "deadline_exceeded"].includes(error.code);

export const uniqueId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function post(method, type, body) {
  const headers = { "Content-Type": type };
  const token = localStorage.getItem("token");
  if (token) headers.Authorization = `Bearer ${token}`;
  return fetch(`${SERVICE_OF[method]}/${method}`, { method: "POST", headers, body }).catch(unanswered);
}

/** @type {Call} */
export async function call(method, request) {
  const response = await post(method, "application/json", JSON.stringify(request ?? {}));
  const answer = await response.json().catch(unanswered);
  if (!response.ok) throw new CallError(answer);
  return answer;
}

/**
 * For a request that happens once however often it is sent.
 * @type {Call}
 */
export async function insist(method, /** @type {any} */ request) {
  for (const pause of RETRY_PAUSES) {
    try {
      return await call(method, request);
    } catch (error) {
      if (!isPassing(error)) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return call(method, request);
}

/**
 * Each message of a stream follows a byte of flags and four of length. The last one holds any error.
 * @template {Streaming} M
 * @template {RequestOf<M>} R
 * @param {M} method
 * @param {Checked<M, R>} request
 * @returns {Promise<AnswerOf<M>[]>}
 */
export async function stream(method, request) {
  const body = new TextEncoder().encode(JSON.stringify(request));
  const head = new DataView(new ArrayBuffer(FRAME_HEAD));
  head.setUint32(1, body.length);
  const response = await post(method, "application/connect+json", new Blob([head, body]));
  if (!response.ok) unanswered();
  const data = await response.arrayBuffer().catch(unanswered);
  const messages = [];
  let start = 0;
  while (start < data.byteLength) {
    const end = start + FRAME_HEAD + new DataView(data).getUint32(start + 1);
    messages.push(JSON.parse(new TextDecoder().decode(data.slice(start + FRAME_HEAD, end))));
    start = end;
  }
  const { error } = messages.pop();
  if (error) throw new CallError(error);
  return messages;
}
