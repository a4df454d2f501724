// The key that this device uses at a table. Taking up another never costs the one before.

import { currentAddress, pageUrl } from "../app/addresses.js";
import { changeKey } from "../transport/group.js";
import { knownTables, newKey, rememberTable, updateTable } from "./keys.js";

const EARLIER_KEPT = 8;

/**
 * Makes a key this device's at a table. A seat that it held before is kept, to go back to.
 * @param {string} code
 * @param {string} key
 */
export function useKey(code, key) {
  const known = knownTables.find(code);
  const seats = known ? [{ key: known.key, me: known.me }, ...known.earlier] : [];
  const me = seats.find((seat) => seat.key === key)?.me ?? null;
  const earlier = seats.filter((seat) => seat.key !== key && seat.me !== "");
  const next = known?.key === key ? known.next : "";
  return keep({ code, key, me, next, earlier: earlier.slice(0, EARLIER_KEPT) });
}

/**
 * Starts afresh at a table, as somebody whom it does not know.
 * @param {string} code
 */
export function useNewKey(code) {
  return keep({ code, key: newKey(), me: "", next: "" });
}

/**
 * Moves the seat to a key that only this browser has, which signs every other device out.
 * @param {string} code
 * @param {string} key
 */
export async function renewKey(code, key) {
  // Stored first: if the answer is lost, the table will call the old key replaced.
  const next = knownTables.find(code)?.next || newKey();
  updateTable(code, { next });
  await changeKey(code, key, next);
  return keep({ code, key: next, next: "" });
}

/**
 * For a key that the table calls replaced: takes up its successor, if this browser has one.
 * @param {string} code
 * @param {string} key
 */
export function useSuccessor(code, key) {
  const known = knownTables.find(code);
  if (!known) return null;
  if (known.key !== key) return known.key;
  return known.next ? keep({ code, key: known.next, next: "" }) : null;
}

/** @param {Parameters<typeof rememberTable>[0]} table */
function keep(table) {
  const isKept = rememberTable(table);
  // Out of the address bar, where it would be copied along, unless nothing else can keep it.
  const { query } = currentAddress();
  query.delete("only");
  const address = pageUrl("t", table.code, Object.fromEntries(query));
  history.replaceState(history.state, "", isKept ? address : `${address}#seat=${table.key}`);
  return table.key;
}
