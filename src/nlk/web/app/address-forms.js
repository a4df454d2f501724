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
 * The page that a URL leads to, or null if it is none of this app's.
 * @param {string} href
 * @param {string} root The app's own URL, which ends with a slash.
 * @returns {Address | null}
 */
export function readAddress(href, root) {
  const { pathname, searchParams: query } = new URL(href);
  const base = new URL(root).pathname;
  if (!`${pathname}/`.startsWith(base)) return null;
  const [first, name = "", ...rest] = pathname.slice(base.length).split("/");
  if (rest.length) return null;
  if (first && first !== "index.html") {
    const page = PAGE_NAMES.find((known) => known === first);
    return page ? { page, name: decoded(name), query } : null;
  }
  const page = PAGE_NAMES.find((known) => query.has(known)) ?? "";
  const named = query.get(page) ?? "";
  query.delete(page);
  return { page, name: named, query };
}

/** @param {string} name A part of a path. If it is garbled, no table or deal will have it. */
function decoded(name) {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
