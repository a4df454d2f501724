// Makes and reads every page's address. address-forms.js shows what they look like.

import { keyIn, readAddress, writeAddress } from "./address-forms.js";
import { hasServer } from "./build.js";

/** The URL of the front page. */
const root = () => new URL(".", document.baseURI).href;

/**
 * The whole URL of a page, to go to or to share. A fragment may be added to it.
 * @param {import("./address-forms.js").PageName} page
 * @param {string} [name] A table's code, or the name of a replay, a puzzle or a lesson.
 * @param {Record<string, string | number>} [query] An empty value makes a bare key.
 */
export function pageUrl(page, name = "", query = {}) {
  return new URL(writeAddress(hasServer ? "path" : "query", page, name, query), root()).href;
}

export const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

/** The `target` of a link that leaves the table open. An installed app has no other tabs. */
export const besideTarget = () => (isInstalled() ? null : "_blank");

/** The page that is open. */
export function currentAddress() {
  const { href, origin } = location;
  // A server behind a proxy's prefix also answers without the prefix.
  const address = readAddress(href, root()) ?? readAddress(href, `${origin}/`);
  return address ?? { page: "", name: "", query: new URLSearchParams() };
}

/** Takes what a chat app added to a link out of the address bar, from where it would be copied. */
export function tidyAddressBar() {
  const { page, name, query } = currentAddress();
  const key = keyIn(location.href);
  const tidy = pageUrl(page, name, Object.fromEntries(query));
  const url = tidy + (key ? `#seat=${key}` : location.hash);
  if (page && url !== location.href) history.replaceState(history.state, "", url);
}
