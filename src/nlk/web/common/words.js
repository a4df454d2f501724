// Translation.

import { preferences } from "./preferences.js";

export const LANGUAGES = { en: "English", hu: "Magyar", ja: "日本語" };

export const language =
  [preferences.language, ...navigator.languages]
    .map((tag) => tag.split("-")[0].toLowerCase())
    .find((tag) => Object.hasOwn(LANGUAGES, tag)) ?? "en";

/** @type {Record<string, string>} */
let texts = {};

export async function loadLanguage() {
  useTexts(await (await fetch(`web/lang/${language}.json`)).json());
}

/** @param {Record<string, string>} loaded */
export function useTexts(loaded) {
  texts = loaded;
  document.documentElement.lang = language;
}

/**
 * A text whose blanks may be filled with elements.
 * @template T
 * @param {string} key
 * @param {Record<string, T>} blanks
 * @returns {(string | T)[]}
 */
export function phrase(key, blanks = {}) {
  const text = (blanks.count === 1 && texts[`${key}.one`]) || texts[key];
  if (text === undefined) console.error(`No text for ${key}`);
  return (text ?? key).split(/\{(\w+)\}/).map((part, at) => (at % 2 ? blanks[part] : part));
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} blanks
 */
export function t(key, blanks = {}) {
  return phrase(key, blanks).join("");
}

/**
 * Why the server refused, or else that it could not be reached.
 * @param {unknown} error
 */
export function explain(error) {
  const { code, details } = /** @type {Partial<Refusal>} */ (error);
  if (typeof code === "string") return t(`refused.${code}`, details);
  console.warn(error);
  return t("unreachable");
}
