// The two forms of a page's address. A server answers at a path for each page. A file host has
// only index.html, so there the page goes in the query. Either form is understood anywhere.
//
//     t/ABCD?guide    d/NAME?seat=2     puzzles/17     learn
//     ?t=ABCD&guide   ?d=NAME&seat=2    ?puzzles=17    ?learn

/** @typedef {"" | (typeof PAGE_NAMES)[number]} PageName */
/** @typedef {{page: PageName, name: string, query: URLSearchParams}} Address */

const PAGE_NAMES = /** @type {const} */ ([
  "t",
  "d",
  "learn",
  "puzzles",
  "adviser",
  "history",
  "progress",
  "practice",
  "lessons",
  "screen",
]);

// A code as table/codes.py makes it. One on a device has MY before it.
const TABLE_CODE = /^(?:MY)?[BCDFGHJKMNPQRSTVWXZ2-9]{6}(?![A-Z\d])/;
// A replay's name may end in - or _, so only its length tells it from such marks after it.
const REPLAY_NAME = /^(?:my\.)?(?:[\da-f]{24}|[\w-]{16})(?![A-Za-z\d])/;
const FIRST_WORD = /^[A-Za-z\d]+(?:[_-][A-Za-z\d]+)*/;
const TRACKER = /^(?:utm_.*|.*clid|igsh(?:id)?|mibextid|si|_ga|_gl)$/;

/**
 * An address, relative to the app's root.
 * @param {"path" | "query"} form
 * @param {PageName} page
 * @param {string} name A table's code, or the name of a replay, a puzzle or a lesson.
 * @param {Record<string, string | number>} query An empty value makes a bare key.
 */
export function writeAddress(form, page, name, query) {
  const pairs = Object.entries(query);
  const inQuery = page && form === "query";
  if (inQuery) pairs.unshift([page, name]);
  const path = inQuery || !page ? "./" : name ? `${page}/${encodeURIComponent(name)}` : page;
  const search = pairs.map((pair) => pair.filter((part) => part !== "").map(encodeURIComponent));
  return search.length ? `${path}?${search.map((pair) => pair.join("=")).join("&")}` : path;
}

/**
 * The page that a URL leads to, or null if it is none of this app's. What a chat app added to it,
 * such as the full stop after a link or a tracking parameter, is left out.
 * @param {string} href
 * @param {string} root The app's own URL, which ends with a slash.
 * @returns {Address | null}
 */
export function readAddress(href, root) {
  const { pathname, search } = new URL(href);
  const base = new URL(root).pathname;
  if (!`${pathname}/`.startsWith(base)) return null;
  const [first, name = "", ...rest] = pathname.slice(base.length).split("/").map(decoded);
  const query = tidyQuery(search);
  const word = withoutMarks(first);
  if (word && word !== "index.html") {
    const page = PAGE_NAMES.find((known) => known === word);
    if (!page || (rest.some(withoutMarks) && !nameIn(page, name))) return null;
    return { page, name: tidyName(page, name), query };
  }
  if ([name, ...rest].some(withoutMarks)) return null;
  const page = PAGE_NAMES.find((known) => query.has(known)) ?? "";
  const named = query.get(page) ?? "";
  query.delete(page);
  return { page, name: tidyName(page, named), query };
}

/** @param {string} typed A table's code in any case or width, with any gaps or marks. */
export function tidyCode(typed) {
  const plain = typed.normalize("NFKC").toUpperCase();
  const joined = plain.replace(/[\s\p{Pd}\p{Cf}ー]/gu, "");
  return (TABLE_CODE.exec(plain) ?? TABLE_CODE.exec(joined))?.[0] ?? joined;
}

/**
 * The key in a private link, or null. A key may end in - or _, so those always count as part of it.
 * @param {string} link The whole of it, or its fragment.
 */
export function keyIn(link) {
  return /(?:#|%23)seat(?:=|%3D)([\w-]{22,64})(?![\w-])/i.exec(link)?.[1] ?? null;
}

/**
 * @param {PageName} page
 * @param {string} name
 */
function tidyName(page, name) {
  const isPlain = page === "puzzles" || page === "lessons";
  return isPlain
    ? (FIRST_WORD.exec(name)?.[0] ?? withoutMarks(name))
    : (nameIn(page, name) ?? name);
}

/**
 * The code or replay's name with which a text begins, if this page takes one.
 * @param {PageName} page
 * @param {string} text
 */
export function nameIn(page, text) {
  if (page === "t" || page === "screen") return TABLE_CODE.exec(tidyCode(text))?.[0];
  return page === "d" ? REPLAY_NAME.exec(text)?.[0] : undefined;
}

/** @param {string} search Some apps add their own "?" even to a link that has one. */
function tidyQuery(search) {
  const query = new URLSearchParams();
  for (const [key, value] of new URLSearchParams(search.replace(/(?!^)\?|&amp;/g, "&"))) {
    if (TRACKER.test(key)) continue;
    const isNumber = /^\d+$/.test(withoutMarks(value)) && key !== "d";
    query.append(withoutMarks(key), isNumber ? withoutMarks(value) : value);
  }
  return query;
}

/** @param {string} text A word that may have punctuation, or Japanese, right after it. */
function withoutMarks(text) {
  return text.replace(/[^A-Za-z\d]+$/, "");
}

/** @param {string} name A part of a path. If it is garbled, no table or deal will have it. */
function decoded(name) {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
