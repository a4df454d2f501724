// The catalogue's texts in the reader's language, with plurals and the second person.

import { RefusedError, TransportError } from "../transport/errors.js";
import { prefer, preferences } from "./preferences.js";
import { canStore } from "./store.js";

export const LANGUAGES = { en: "English", hu: "Magyar", ja: "日本語" };

/** The language that this page was loaded in. */
export const language = preferredLanguage();

export const SENTENCE_GAP = language === "ja" ? "" : " ";

/** @returns {string} */
export function preferredLanguage() {
  // A saved review may name the language that it was made for.
  const pinned = history.state?.language ?? document.documentElement.dataset.language ?? "";
  const wishes = [pinned, preferences.language, ...navigator.languages];
  const tags = wishes.map((wish) => wish.split("-")[0].toLowerCase());
  return tags.find((tag) => Object.keys(LANGUAGES).includes(tag)) ?? "en";
}

/** @param {string} tag main.js reloads every page that is in another language. */
export function chooseLanguage(tag) {
  // Where storage is blocked, only the page's own history entry outlasts the reload.
  history.replaceState(canStore() ? null : { language: tag }, "");
  prefer({ language: tag });
}

/** @type {Record<string, string>} */
let texts = {};

/** @param {Record<string, string>} loaded The catalogue of `language`. */
export function useTexts(loaded) {
  texts = loaded;
  document.documentElement.lang = language;
}

/** @type {Intl.PluralRules[]} By the number of decimals shown. */
const pluralRules = [];

/**
 * The CLDR plural category of a number or a numeral. In English "1" is "one", but "1.0" is not.
 * @param {unknown} count
 */
function pluralCategory(count) {
  const numeral = /\d+(?:\.(\d{1,20}))?/.exec(String(count).replaceAll(",", ""));
  if (!numeral) return "other";
  const decimals = numeral[1]?.length ?? 0;
  pluralRules[decimals] ??= new Intl.PluralRules(language, { minimumFractionDigits: decimals });
  return pluralRules[decimals].select(Number(numeral[0]));
}

/**
 * A text whose blanks may be filled with elements. The blank `count` chooses the plural form.
 * @template T
 * @param {string} key
 * @param {Record<string, T>} blanks
 * @param {boolean} you Whether its subject is the reader, which chooses the second person.
 * @returns {(string | T)[]}
 */
export function phrase(key, blanks = {}, you = false) {
  const plural = "count" in blanks ? [`.${pluralCategory(blanks.count)}`, ""] : [""];
  const text = (you ? [`${key}.you`, key] : [key])
    .flatMap((stem) => plural.map((ending) => texts[stem + ending]))
    .find((found) => found !== undefined);
  if (text === undefined) console.error(`No text for ${key}`);
  return (text ?? key).split(/\{(\w+)\}/).map((part, at) => (at % 2 ? blanks[part] : part));
}

/**
 * A text as a string. It takes what `phrase` takes.
 * @param {string} key
 * @param {Record<string, string | number>} blanks
 */
export function t(key, blanks = {}, you = false) {
  return phrase(key, blanks, you).join("");
}

/**
 * What to tell the player of an exception: why a request was refused, that the server is out of
 * reach, or that the fault is ours.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof RefusedError) {
    const reasons = error.reasons.map(({ code, details }) => t(`refused.${code}`, details));
    return reasons.join(SENTENCE_GAP);
  }
  if (error instanceof TransportError) return t("unreachable");
  console.error(error);
  return t("bug");
}
