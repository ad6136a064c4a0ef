// Every change to a termbase goes through here: in order, once, and with a way back.

import { insist, isPassing, uniqueId } from "./api.js";
import { catchUp, changes, claim, claimUndoing, revisionSince } from "./changes.js";
import { complain, hush, notices, report, say } from "./notices.js";
import { editorName, project, space } from "./session.js";

const WITHOUT_REVISION = ["AcceptEquivalent", "Sift", "UndoChange"];

const made = [];
let queue = Promise.resolve();
let waiting = 0;

/** Her latest change to the project on the screen. U never reaches into another. */
const lastMade = () => made.findLast(({ termbase }) => termbase === project()?.name);

changes.subscribe(() => {
  const undoes = notices.value.message?.undoes;
  if (undoes && undoes.termbase !== changes.value.termbase) hush();
});

function enqueue(task) {
  waiting += 1;
  const result = queue.then(task).finally(() => (waiting -= 1));
  queue = result.catch(() => {});
  return result;
}

/** @param {pb.SiftResponse & pb.EditTermbaseResponse & pb.DecideResponse} answer */
const changeOf = (answer) => answer.sifting ?? (answer.change ?? answer.decision)?.id;

/**
 * Bind a write to what is on the screen now, and give a function that sends it. Sending it again cannot do it twice.
 * @template {Unary} M
 * @template {RequestOf<M>} R
 * @param {Write<M, R>} description
 */
export function prepare({ text, method, request, seen = changes.value.revision, said, saved, undone }) {
  const signature = { space: space().name, editor: editorName() };
  const termbase = project().name;
  let body;
  return () =>
    enqueue(async () => {
      const revision = WITHOUT_REVISION.includes(method) ? undefined : revisionSince(seen);
      body ??= { ...signature, requestId: uniqueId(), revision, ...(await request(signature.space)) };
      try {
        const answer = await insist(method, body);
        const id = changeOf(/** @type {object} */ (answer));
        const message = said?.(answer) ?? (id ? text : "The termbase says so already");
        (method === "UndoChange" ? claimUndoing : claim)(id);
        saved?.(answer);
        if (id) made.push({ text: message, termbase, undoing: { ...signature, id }, undone });
        say(message, lastMade());
        return answer;
      } finally {
        await catchUp();
      }
    });
}

/**
 * Send a write. If it fails, the message names it, and a retry is that very write.
 * @template {Unary} M
 * @template {RequestOf<M>} R
 * @param {Write<M, R>} description
 */
export function write(description) {
  const send = prepare(description);
  const attempt = () =>
    send().catch(async (error) => {
      description.failed?.();
      if (await Promise.resolve(description.refused?.(error)).catch(() => false)) return;
      if (isPassing(error)) complain(`Not confirmed: ${description.text}. ${error.message}`, attempt);
      else complain(`Not saved: ${description.text}. ${error.message}`);
    });
  return attempt();
}

/** Undo the change that the message names, and no other. Without such a message, only bring one up. */
export function undoNamed() {
  return enqueue(async () => {
    const named = notices.value.message?.undoes;
    if (!named || named.termbase !== project()?.name) {
      return say(lastMade()?.text ?? "You have nothing to undo here", lastMade());
    }
    claimUndoing(changeOf(await insist("UndoChange", named.undoing)));
    named.undone?.();
    made.splice(made.indexOf(named), 1);
    say(`Undone: ${named.text}`, lastMade());
    await catchUp();
  }).catch(report);
}

/**
 * Undo a change that she has pointed at in the history.
 * @param {pb.Change} change
 */
export function undoListed({ id, summary }) {
  // UndoChange takes no request id, since a change is undone only once.
  const request = () => /** @type {pb.UndoChangeRequest} */ ({ id, requestId: undefined });
  return write({ text: `Undid “${summary}”`, method: "UndoChange", request });
}

addEventListener("beforeunload", (event) => waiting && event.preventDefault());
