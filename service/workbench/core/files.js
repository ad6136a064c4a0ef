// Files on their way to and from the service.

import { stream } from "./api.js";

/** @returns {Promise<string>} */
export function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

export const gzip = (blob) => new Response(blob.stream().pipeThrough(new CompressionStream("gzip"))).blob();

/**
 * @template {Download} M
 * @template {RequestOf<M>} R
 * @param {M} method
 * @param {Checked<M, R>} request
 * @param {string} name
 */
export async function download(method, request, name) {
  save(await stream(method, /** @type {any} */ (request)), name);
}

/** @param {{data?: string}[]} parts */
export function save(parts, name) {
  const bytes = parts.map(({ data = "" }) => Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob(bytes)),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * The files of a drop. Those in a folder are named by their paths.
 * @param {DataTransfer} drop
 * @param {RegExp} clutter The names to pass over in a folder.
 */
export async function droppedFiles({ items }, clutter) {
  const dropped = [...items].filter(({ kind }) => kind === "file");
  const found = dropped.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry, clutter) : item.getAsFile();
  });
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry, clutter) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    for (const child of batch) {
      if (!clutter.test(child.name)) files.push(...(await filesUnder(child, clutter)));
    }
  }
}
