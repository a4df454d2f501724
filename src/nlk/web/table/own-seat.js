// Which key this device uses at a table. A private link brings one, but never costs the old one.

import { currentAddress, pageUrl } from "../app/addresses.js";
import { isKey, knownTables, newKey, rememberTable } from "./keys.js";

const EARLIER_KEPT = 8;

/** The key in the private link that opened this page, if one did. */
export function keyInLink() {
  const key = /^#seat=([\w-]+)/.exec(location.hash)?.[1];
  return isKey(key) ? key : null;
}

/**
 * Whether using this key would put away another that may hold a seat.
 * @param {string} code
 * @param {string} key
 */
export function displacesSeat(code, key) {
  const known = knownTables.find(code);
  return !!known && known.key !== key && known.me !== "";
}

/**
 * Makes a key this device's at a table. The seat that it held before is kept, to go back to.
 * @param {string} code
 */
export function useKey(code, key = knownTables.find(code)?.key ?? newKey()) {
  const known = knownTables.find(code);
  const seats = known ? [{ key: known.key, me: known.me }, ...known.earlier] : [];
  const me = seats.find((seat) => seat.key === key)?.me ?? null;
  const earlier = seats.filter((seat) => seat.key !== key && seat.me !== "");
  const kept = rememberTable({ code, key, me, earlier: earlier.slice(0, EARLIER_KEPT) });
  // Out of the address bar, where it would be copied along, unless nothing else can keep it.
  const address = pageUrl("t", code, Object.fromEntries(currentAddress().query));
  history.replaceState(history.state, "", kept ? address : `${address}#seat=${key}`);
  return key;
}

/**
 * Notes what the front page will say of this table.
 * @param {string} key The page's own. Another tab may have changed seats meanwhile.
 * @param {TableInfo} table
 * @param {Scene | null} scene
 */
export function noteVisit(key, { code, members, you, seat, deal }, scene) {
  if ((knownTables.find(code)?.key ?? key) !== key) return;
  rememberTable({
    code,
    key,
    seen: Date.now(),
    me: members.find(({ id }) => id === you)?.name ?? "",
    people: members.filter(({ id }) => id !== you).map(({ name }) => name),
    amongBots: !!deal?.among_bots,
    unfinished: !!you && !!deal && !deal.abandoned && !scene?.result && seat !== null,
  });
}
