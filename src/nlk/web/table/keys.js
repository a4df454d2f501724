// The secret that holds a seat, one for each table. A private link carries it to another device.

import { currentAddress, pageUrl } from "../app/addresses.js";
import { asArray, Stored } from "../common/store.js";
import { transport } from "../transport/index.js";

const KEPT = 40;
const LEAVING_TAKES = 3000;
const KEY = /^[\w-]{22,64}$/;

/**
 * @param {unknown} entry
 * @returns {entry is [code: string, key: string]}
 */
function isKnownTable(entry) {
  const [code, key] = asArray(entry);
  return typeof code === "string" && typeof key === "string" && KEY.test(key);
}

/** The tables that this device has been at, the latest first. */
export const knownTables = new Stored("tables", (found) => asArray(found).filter(isKnownTable));

/** @param {string} code */
export function forgetTable(code) {
  knownTables.set(others(code));
}

/** @param {string} code */
const others = (code) => knownTables.get().filter(([known]) => known !== code);

/** Plain http has no randomUUID, but it has this. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} code */
export function keyFor(code) {
  const given = location.hash.replace(/^#seat=/, "");
  const known = knownTables.get().find((table) => table[0] === code)?.[1];
  const key = KEY.test(given) ? given : (known ?? newKey());
  const kept = knownTables.set([[code, key], ...others(code).slice(0, KEPT - 1)]);
  // Out of the address bar, where it would be copied along, unless nothing else can keep it.
  const address = pageUrl("t", code, Object.fromEntries(currentAddress().query));
  history.replaceState(history.state, "", kept ? address : `${address}#seat=${key}`);
  return key;
}

// A table is being made, or the browser is on its way to it. Back may return to this very page.
let leaving = false;
addEventListener("pageshow", () => (leaving = false));

/**
 * Makes a table and goes to it. A second tap makes no second table.
 * @param {Omit<WantedTable, "key">} wanted
 * @param {Record<string, string>} [query] For the table's address.
 */
export async function openTable(wanted, query = {}) {
  if (leaving) return;
  leaving = true;
  try {
    const key = newKey();
    const code = await transport.createTable({ key, ...wanted });
    location.assign(`${pageUrl("t", code, query)}#seat=${key}`);
    // The player may stop the browser before it gets there.
    setTimeout(() => (leaving = false), LEAVING_TAKES);
  } catch (error) {
    leaving = false;
    throw error;
  }
}

/** @param {string} typed A code or a whole link, in any case or width. */
export function tidyCode(typed) {
  const last = typed.normalize("NFKC").split("#")[0].split("/").filter(Boolean).at(-1) ?? "";
  return last.replace(/[\s-]/g, "").toUpperCase();
}
