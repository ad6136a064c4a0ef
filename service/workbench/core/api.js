// Calls to the service, as Connect JSON.

const SERVICES = {
  ProjectService: [
    "DescribeCaller",
    "ListProjects",
    "SaveProject",
    "UploadFile",
    "ListFiles",
    "DeleteFiles",
    "StartBuild",
    "CancelBuild",
    "ActivateBuild",
  ],
  TermbaseService: [
    "DescribeTermbase",
    "ListConcepts",
    "EditTermbase",
    "ImportTermbase",
    "ListChanges",
    "UndoChange",
    "AuditTermbase",
  ],
  ExtractionService: ["ListTermCandidates", "ExportTermCandidates", "Sift"],
  EquivalentService: ["Equivalents"],
};
const NO_ANSWER = { code: "unavailable", message: "The service does not answer. Is it still running?" };
const RETRY_PAUSES = [300, 1500];
const FRAME_HEAD = 5;

const failure = ({ code, message }) => Object.assign(new Error(message), { code });

function unanswered() {
  throw failure(NO_ANSWER);
}

/** Whether the same call may yet succeed. If it was a write, nobody knows whether it happened. */
export const isPassing = (error) => ["unavailable", "deadline_exceeded"].includes(error.code);

export const uniqueId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function post(method, type, body) {
  const service = Object.keys(SERVICES).find((name) => SERVICES[name].includes(method)) ?? "TermspaceService";
  const headers = { "Content-Type": type };
  const token = localStorage.getItem("token");
  if (token) headers.Authorization = `Bearer ${token}`;
  return fetch(`termspace.v1.${service}/${method}`, { method: "POST", headers, body }).catch(unanswered);
}

export async function call(method, request = {}) {
  const response = await post(method, "application/json", JSON.stringify(request));
  const answer = await response.json().catch(unanswered);
  if (!response.ok) throw failure(answer);
  return answer;
}

/** For a request that happens once however often it is sent. */
export async function insist(method, request) {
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

/** Each message of a stream follows a byte of flags and four of length. The last one holds any error. */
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
  if (error) throw failure(error);
  return messages;
}
