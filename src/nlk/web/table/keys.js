// The tables that this device knows, each with the secret key that holds its seat there.

import { pageUrl } from "../app/addresses.js";
import { asArray, asObject, Stored, withDefaults } from "../common/store.js";
import { transport } from "../transport/index.js";

const KEPT = 40;
const LEAVING_TAKES = 3000;

/**
 * @typedef {object} KnownTable
 * @property {string} code
 * @property {string} key
 * @property {string} name The table's, or "" if it has none.
 * @property {number} seen When this device was last there, as `Date.now()`, or 0 if not known.
 * @property {string[]} people The others who had a place there, without the bots.
 * @property {boolean} amongBots Whether the last deal there was this player's alone.
 * @property {boolean} unfinished Whether this player's deal was still going.
 * @property {string | null} me Their name there: "" for a watcher, and null if not known.
 * @property {string} next The key to which the seat is being moved, or "".
 * @property {{key: string, me: string | null}[]} earlier Seats that this device held before.
 */

/** @type {(key: unknown) => key is string} */
export const isKey = (key) => typeof key === "string" && /^[\w-]{22,64}$/.test(key);

/** @type {(name: unknown) => string | null} */
const nameOrNull = (name) => (typeof name === "string" ? name : null);

/**
 * @param {unknown} entry The code, the key and, since the first release, all the rest.
 * @returns {KnownTable[]} Nothing if it is damaged.
 */
function readEntry(entry) {
  const [code, key, rest] = asArray(entry);
  if (typeof code !== "string" || !isKey(key)) return [];
  const notes = asObject(rest);
  const people = asArray(notes.people).filter((name) => typeof name === "string");
  const earlier = asArray(notes.earlier)
    .map(asObject)
    .flatMap((seat) => (isKey(seat.key) ? [{ key: seat.key, me: nameOrNull(seat.me) }] : []));
  const plain = withDefaults(notes, {
    name: "",
    next: "",
    seen: 0,
    amongBots: false,
    unfinished: false,
  });
  return [{ code, key, ...plain, people, me: nameOrNull(notes.me), earlier }];
}

const entries = new Stored("tables", asArray);

/** @param {KnownTable[]} tables */
const save = (tables) => entries.set(tables.map(({ code, key, ...rest }) => [code, key, rest]));

export const knownTables = {
  /** The latest first. */
  get: () => entries.get().flatMap(readEntry),
  /** @param {string} code */
  find: (code) => knownTables.get().find((table) => table.code === code),
  /** @param {() => unknown} listener Called when another tab has changed them. */
  watch: (listener) => entries.watch(listener),
};

/** @param {string} code */
const others = (code) => knownTables.get().filter((table) => table.code !== code);

/**
 * Puts a table first. The oldest drop off, those among bots first, unless a deal is waiting there.
 * @param {Pick<KnownTable, "code" | "key"> & Partial<KnownTable>} table
 * @returns {boolean} Whether that will outlast the page.
 */
export function rememberTable(table) {
  const { code, key } = table;
  const latest = readEntry([code, key, { ...knownTables.find(code), ...table }]);
  const rest = others(code);
  const byWorth = [...rest].sort((a, b) => Number(a.amongBots) - Number(b.amongBots));
  const dropped = byWorth.slice(KEPT - 1).filter(({ unfinished }) => !unfinished);
  return save([...latest, ...rest.filter((other) => !dropped.includes(other))]);
}

/**
 * Changes what is known of a table, and leaves it in its place.
 * @param {string} code
 * @param {Partial<KnownTable>} changes
 */
export function updateTable(code, changes) {
  save(knownTables.get().map((table) => (table.code === code ? { ...table, ...changes } : table)));
}

/** @param {string} code */
export function forgetTable(code) {
  save(others(code));
}

/** Plain http has no randomUUID, but it has this. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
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
    // The player may leave before the table's page has loaded, and can then go on from the front.
    const isDealt = Boolean(wanted.start || wanted.play_on);
    rememberTable({ code, key, seen: Date.now(), amongBots: isDealt, unfinished: isDealt });
    location.assign(`${pageUrl("t", code, query)}#seat=${key}`);
    // The player may stop the browser before it gets there.
    setTimeout(() => (leaving = false), LEAVING_TAKES);
  } catch (error) {
    leaving = false;
    throw error;
  }
}
