// The secret that holds a seat, one for each table. A private link carries it to another device.

import { recall, remember } from "../common/store.js";
import { transport } from "../transport/index.js";

const KEPT = 40;

/** @returns {[code: string, key: string][]} The latest first. */
export const knownTables = () => recall("tables", []);

/** @param {string} code */
export function forgetTable(code) {
  remember("tables", others(code));
}

/** @param {string} code */
const others = (code) => knownTables().filter(([known]) => known !== code);

/** Plain http has no randomUUID, but it has this. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} code */
export function keyFor(code) {
  const given = /^#seat=([\w-]{22,64})$/.exec(location.hash)?.[1];
  const key = given ?? knownTables().find(([known]) => known === code)?.[1] ?? newKey();
  const kept = remember("tables", [[code, key], ...others(code)].slice(0, KEPT));
  // Out of the address bar, where it would be copied along, unless nothing else can keep it.
  history.replaceState(
    null,
    "",
    `t/${encodeURIComponent(code)}${location.search}${kept ? "" : `#seat=${key}`}`,
  );
  return key;
}

/**
 * Makes a table and goes to it.
 * @param {Omit<WantedTable, "key">} wanted
 */
export async function openTable(wanted, query = "") {
  const key = newKey();
  const code = await transport.createTable({ key, ...wanted });
  location.assign(new URL(`t/${code}${query}#seat=${key}`, document.baseURI));
}

/** @param {string} typed A code or a whole link, in any case or width. */
export function tidyCode(typed) {
  const last = typed.normalize("NFKC").split("#")[0].split("/").filter(Boolean).at(-1) ?? "";
  return last.replace(/[\s-]/g, "").toUpperCase();
}
