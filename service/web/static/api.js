// Calls to the service, as Connect JSON.

export const session = { space: "", language: "" };

function post(method, type, body) {
  const token = localStorage.getItem("token");
  const headers = { "Content-Type": type, ...(token && { Authorization: `Bearer ${token}` }) };
  return fetch(`termspace.v1.TermspaceService/${method}`, { method: "POST", headers, body }).catch(() => {
    throw failure({ code: "unavailable", message: "The service does not answer. Is it still running?" });
  });
}

const failure = ({ code, message }) => Object.assign(new Error(message), { code });

export async function call(method, request = {}) {
  const placed = method === "ListSpaces" ? request : { space: session.space, ...request };
  const response = await post(method, "application/json", JSON.stringify(placed));
  const answer = await response.json();
  if (!response.ok) throw failure(answer);
  return answer;
}

// Each message of a stream follows a byte of flags and four of length. The last one holds any error.
export async function stream(method, request) {
  const body = new TextEncoder().encode(JSON.stringify({ space: session.space, ...request }));
  const head = new DataView(new ArrayBuffer(5));
  head.setUint32(1, body.length);
  const data = await (await post(method, "application/connect+json", new Blob([head, body]))).arrayBuffer();
  const messages = [];
  for (let at = 0, length; at < data.byteLength; at += 5 + length) {
    length = new DataView(data).getUint32(at + 1);
    messages.push(JSON.parse(new TextDecoder().decode(data.slice(at + 5, at + 5 + length))));
  }
  const { error } = messages.pop();
  if (error) throw failure(error);
  return messages;
}
