// A table that is wanted before the front page's worker is up is made by the table's own page.
// Waiting for this page's worker, only to leave it for the next one, would double the start.

import { findSnapshot } from "./snapshot.js";

/** @param {string} code */
const keyOf = (code) => `nlk.1.wanted.${code}`;

/**
 * Leaves word for the table's page. A first start is not left to it, as that is slow or may fail.
 * @param {WantedTable} wanted
 * @returns {Promise<string | null>} The table's code, or null if it has to be made here.
 */
export async function orderTable(wanted) {
  const code = `MY${wanted.key.slice(0, 6).toUpperCase()}`;
  try {
    if (!(await findSnapshot())) return null;
    sessionStorage.setItem(keyOf(code), JSON.stringify(wanted));
    return code;
  } catch {
    return null;
  }
}

/**
 * Makes the table with this code, if it was ordered. Until that is done, a reload tries again.
 * @param {string} code
 * @param {(wanted: WantedTable) => Promise<unknown>} make
 */
export async function makeIfOrdered(code, make) {
  let order;
  try {
    order = sessionStorage.getItem(keyOf(code));
  } catch {
    return; // Then none was left either.
  }
  if (!order) return;
  await make(JSON.parse(order));
  sessionStorage.removeItem(keyOf(code));
}
