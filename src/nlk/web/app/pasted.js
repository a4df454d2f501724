// Finds where a text in the code box leads. It may be a whole message, with a link or a code in it.

import { keyIn, nameIn, readAddress } from "./address-forms.js";
import { pageUrl } from "./addresses.js";

/** @typedef {import("./address-forms.js").Address & {fragment: string}} Pasted */

const ANY_ROOT = "https://nlk.invalid/";
// Where a link names its page. What comes before does not matter: a tunnel's host keeps changing.
const PAGE_IN_LINK = /\/(?:t|d|screen|puzzles)\/|[?&](?:t|d|screen|puzzles)=/g;
const LONGEST = 10_000;

/** @param {string} text */
export function pastedUrl(text) {
  const { page, name, query, fragment } = readPasted(text);
  return pageUrl(page, name, Object.fromEntries(query)) + fragment;
}

/**
 * A text with neither a link nor a code leads to a table that does not exist.
 * @param {string} text
 * @returns {Pasted}
 */
export function readPasted(text) {
  const typed = text.slice(0, LONGEST).replace(/\p{Cf}/gu, "");
  // As it is first, since a full-width ＿ after a key must not become a part of it.
  const plain = typed.normalize("NFKC");
  const link = linkIn(unwrapped(typed)) ?? linkIn(plain);
  return link ?? { page: "t", name: codeIn(plain), query: new URLSearchParams(), fragment: "" };
}

/** @param {string} text Some apps hide a link in the query of one of their own. */
function unwrapped(text) {
  const inner = /https?%3A%2F%2F[^&\s]*/i.exec(text)?.[0];
  return inner ? `${new URLSearchParams(`link=${inner}`).get("link")} ${text}` : text;
}

/**
 * @param {string} text
 * @returns {Pasted | null}
 */
function linkIn(text) {
  for (const { 0: page, index } of text.matchAll(PAGE_IN_LINK)) {
    const [rest] = text.slice(index + 1).split(/[^!-~]|[<>"\]]/, 1);
    const url = new URL(page.startsWith("/") ? rest : `?${rest}`, ANY_ROOT);
    const address = readAddress(url.href, ANY_ROOT);
    if (!address || !(address.page === "puzzles" || nameIn(address.page, address.name))) continue;
    const key = keyIn(rest);
    return { ...address, fragment: key ? `#seat=${key}` : url.hash };
  }
  return null;
}

/** @param {string} text */
function codeIn(text) {
  const words = text
    .toUpperCase()
    .split(/[^\p{Script=Latin}\d]+/u)
    .filter(Boolean);
  // In one word if possible. People also write it as BCD FGH, or letter by letter.
  for (let count = 1; count <= 8; count++) {
    const runs = words.map((_, at) => words.slice(at, at + count).join(""));
    const codes = runs.filter((run) => nameIn("t", run) === run);
    if (codes.length) return codes.find((code) => /\D/.test(code)) ?? codes[0];
  }
  return words.join("").slice(0, 20) || "-";
}
