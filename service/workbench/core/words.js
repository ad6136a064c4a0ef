// Numbers, dates and the API's names, as people read them.

const LANGUAGES = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
const PARTS_OF_SPEECH = { NOUN: "noun", VERB: "verb", ADJ: "adjective", ADV: "adverb", PROPN: "proper noun" };

export const count = (number = 0) => number.toLocaleString("en");
export const counted = (number = 0, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const joined = (...parts) => parts.filter(Boolean).join(" · ");
export const partOfSpeech = (tag) => PARTS_OF_SPEECH[tag] ?? "";

/** "narrower" for DIRECTION_NARROWER. */
export const label = (name) => name?.split("_").at(-1).toLowerCase() ?? "";

/** "en" for en-GB. */
export const baseLanguage = (tag = "") => tag.split("-")[0].toLowerCase();

export function languageName(tag) {
  try {
    return LANGUAGES.of(tag) ?? tag;
  } catch {
    return tag; // an imported file may have any text here
  }
}

export function fileSize(bytes = 0) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${count(Math.round(bytes / 1e5) / 10)} MB`;
}
