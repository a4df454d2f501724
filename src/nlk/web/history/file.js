// The history as one file: JSON, with a deal or an exercise on each line. docs/history.md has the
// format. Reading checks everything before anything is stored.

import { DEAL, EXERCISE, faultyField, fieldsOf } from "./shapes.js";

const FORMAT = "nlk-history";
const VERSION = 1;
export const MOST_MEGABYTES = 250;

/** @typedef {{deals: KeptDeal[], exercises: KeptExercise[]}} Contents */

/** A file that cannot be imported. Its `code` has the text `history.file.CODE`. */
export class FileError extends Error {
  name = "FileError";

  /**
   * @param {"empty" | "too_large" | "unreadable" | "other" | "record" | "broken" | "encoding"
   *   | "line" | "too_new" | "deal" | "exercise"} code
   * @param {Record<string, string | number>} details
   */
  constructor(code, details = {}) {
    super(`${code} ${JSON.stringify(details)}`);
    this.code = code;
    this.details = details;
  }
}

/**
 * FNV-1a of a text, without its white space and in one Unicode form, as editors change those. Only
 * the rules could tell that a record is damaged, and this page has none.
 * @param {string} text
 */
function checksum(text) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text.normalize().replace(/\s/g, ""))) {
    hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** @param {Contents} contents */
export function writeHistory({ deals, exercises }) {
  const lines = (/** @type {object[]} */ rows) =>
    rows.map((row, at) => `${at ? "," : ""}\n${JSON.stringify(row)}`);
  const parts = [
    `{"format":"${FORMAT}","version":${VERSION},\n"deals":[`,
    ...lines(deals.map((deal) => ({ ...fieldsOf(deal, DEAL), check: checksum(deal.record) }))),
    '\n],\n"exercises":[',
    ...lines(exercises.map((exercise) => fieldsOf(exercise, EXERCISE))),
    "\n]}\n",
  ];
  return new Blob(parts, { type: "application/json" });
}

/**
 * Rejects with a `FileError` unless the whole file is sound.
 * @param {Blob} file
 * @returns {Promise<Contents>}
 */
export async function readHistory(file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw new FileError("too_large", { limit: MOST_MEGABYTES });
  const found = parse(await textOf(file));
  if (found.format !== FORMAT)
    throw new FileError(found.format === "nlk-record" ? "record" : "other");
  if (found.version > VERSION) throw new FileError("too_new");
  if (found.version !== VERSION || ![found.deals, found.exercises].every(Array.isArray)) {
    throw new FileError("broken");
  }
  return { deals: found.deals.map(soundDeal), exercises: found.exercises.map(soundExercise) };
}

/** @param {Blob} file */
async function textOf(file) {
  const bytesOf = (/** @type {Blob} */ part) =>
    part.arrayBuffer().catch(() => Promise.reject(new FileError("unreadable")));
  // Its beginning tells a photo or a film from a history, without the wait for all of it.
  const head = new Uint8Array(await bytesOf(file.slice(0, 1024)));
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[head[0]] ?? "utf-8";
  const beginning = new TextDecoder(encoding).decode(head).trim();
  if (!beginning) throw new FileError("empty");
  if (beginning[0] !== "{" && !beginning.includes(`"${FORMAT}"`)) {
    throw new FileError(/^NLK record/im.test(beginning) ? "record" : "other");
  }
  const bytes = await bytesOf(file);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new FileError("encoding");
  }
}

/** @param {string} text */
function parse(text) {
  const found = parsedOrNull(text);
  if (found) return found;
  if (!text.includes(`"${FORMAT}"`)) throw new FileError("other");
  // Browsers do not agree on telling where JSON breaks, but each row has a line of its own.
  const isBrokenRow = (/** @type {string} */ line) =>
    line.startsWith('{"id":') && !parsedOrNull(line.replace(/,\s*$/, ""));
  const line = text.split("\n").findIndex(isBrokenRow) + 1;
  throw line ? new FileError("line", { line }) : new FileError("broken");
}

/** @param {string} text */
function parsedOrNull(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * @param {any} deal
 * @param {number} index
 * @returns {KeptDeal}
 */
function soundDeal(deal, index) {
  const field = faultyField(deal, DEAL) ?? (deal.check !== checksum(deal.record) && "record");
  if (field) throw new FileError("deal", { number: index + 1, field });
  return fieldsOf(deal, DEAL);
}

/**
 * @param {any} exercise
 * @param {number} index
 * @returns {KeptExercise}
 */
function soundExercise(exercise, index) {
  const field = faultyField(exercise, EXERCISE);
  if (field) throw new FileError("exercise", { number: index + 1, field });
  return fieldsOf(exercise, EXERCISE);
}
