// Sending files. It goes on while she looks at other screens.

import { insist, uniqueId } from "../../core/api.js";
import { base64 } from "../../core/files.js";
import { report } from "../../core/notices.js";
import { manage, refreshSession, session, spaces } from "../../core/session.js";
import { Store } from "../../core/store.js";
import { fileSize } from "../../core/words.js";

const PART = 4_000_000;

/** By space: the file being sent and the share that is done, and then the remarks on what was not added. */
export const uploads = new Store({});

/** How often she has added or removed files. Their number cannot tell: one may replace another. */
export const fileChanges = new Store(0);

let queue = Promise.resolve();

async function sendFile(space, file, onProgress) {
  const { maxFileBytes } = session.value;
  if (file.size > maxFileBytes) throw new Error(`it is larger than ${fileSize(maxFileBytes)}`);
  const request = { space, name: file.name, uploadId: uniqueId(), size: file.size };
  for (let offset = 0; ; offset += PART) {
    onProgress(offset);
    const data = await base64(file.slice(offset, offset + PART));
    const answer = await insist("UploadFile", { ...request, offset, data });
    if (offset + PART >= file.size) return answer;
  }
}

async function sendFiles(space, files) {
  const total = files.reduce((sum, { size }) => sum + size, 1);
  const remarks = [];
  let sent = 0;
  let anyAdded = false;
  for (const file of files) {
    const onProgress = (offset) => uploads.update({ [space]: { sending: file.name, share: (sent + offset) / total } });
    try {
      const { added = [], unchanged = [] } = await sendFile(space, file, onProgress);
      anyAdded ||= added.length > 0;
      if (unchanged.length && !added.length) remarks.push(`${file.name} is here already.`);
    } catch (error) {
      remarks.push(`${file.name} was not added: ${error.message}`);
    }
    sent += file.size;
  }
  // The first build starts by itself. A later one replaces what she is working on, so she asks for it.
  const isFirst = anyAdded && !spaces().find(({ name }) => name === space)?.build;
  await (isFirst ? manage("StartBuild", { space }).catch(report) : refreshSession());
  uploads.update({ [space]: { remarks } });
  fileChanges.set(fileChanges.value + 1);
}

export function noteRemoval(space) {
  if (uploads.value[space]?.remarks) uploads.update({ [space]: {} });
  fileChanges.set(fileChanges.value + 1);
}

export function upload(space, files) {
  queue = queue.then(() => sendFiles(space, files));
}

addEventListener("beforeunload", (event) => {
  if (Object.values(uploads.value).some(({ sending }) => sending)) event.preventDefault();
});
