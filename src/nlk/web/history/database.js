// The browser's one IndexedDB database, for pages and for the device's worker alike.
//
// A deal is spread over shelves by its id, so that a list reads no records: `deals` has its
// summary, `records` its moves, and `reviews` and `exercises` what the coach made of it. A deal
// that was only opened from a file or a link has no summary, and so is in nobody's history.

import { RefusedError } from "../transport/errors.js";

const NAME = "nlk";
const VERSION = 1;

/** @type {Record<Shelf, Record<string, string | string[]>>} Each shelf's indexes. */
const SHELVES = {
  tables: {}, // The device's own: see nlk/device/store.py.
  deals: { ended: ["ended", "id"], judge_at: "judge_at" },
  records: {},
  reviews: {},
  exercises: {},
  positions: {}, // Those of the exercises.
  forgotten: {}, // The ids of the deals that the player has deleted.
};

/** @type {Record<string, string>} The refusal for each kind of exception. Others mean blocked. */
const FAILURES = { QuotaExceededError: "store_full", VersionError: "stored_too_new" };

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      for (const [name, indexes] of Object.entries(SHELVES)) {
        const shelf = request.result.createObjectStore(name, { keyPath: "id" });
        for (const [index, path] of Object.entries(indexes)) shelf.createIndex(index, path);
      }
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // A later version of the app, in another tab, cannot upgrade it while it is open here.
      request.result.onversionchange = request.result.onclose = close;
      resolve(request.result);
    };
  });
}

function close() {
  opened?.then((connection) => connection.close()).catch(() => {});
  opened = undefined;
}

/**
 * The result of a request. Within a transaction, nothing else may be awaited.
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Does all of `work` or none of it, and resolves once that is stored. A store that is full, blocked
 * or too new rejects with a `RefusedError`.
 * @template {Shelf} S
 * @template T
 * @param {readonly S[]} names
 * @param {IDBTransactionMode} mode
 * @param {(shelves: Record<S, IDBObjectStore>) => T | Promise<T>} work
 * @returns {Promise<T>}
 */
export async function transact(names, mode, work) {
  let transaction;
  try {
    transaction = (await (opened ??= open())).transaction(names, mode);
  } catch (error) {
    throw refusalFor(error);
  }
  const isComplete = new Promise((resolve) => {
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => resolve(false);
  });
  const shelves = names.map((name) => [name, transaction.objectStore(name)]);
  let result;
  try {
    result = await work(Object.fromEntries(shelves));
  } catch (error) {
    abort(transaction);
    throw error instanceof DOMException ? refusalFor(transaction.error ?? error) : error;
  }
  if (!(await isComplete)) throw refusalFor(transaction.error);
  return result;
}

/** @param {IDBTransaction} transaction */
function abort(transaction) {
  try {
    transaction.abort();
  } catch {
    // The browser has done so already.
  }
}

/** @param {unknown} error */
function refusalFor(error) {
  close(); // Safari loses its connection now and then, so the next request opens a new one.
  const name = error instanceof Error ? error.name : "";
  return new RefusedError({ code: FAILURES[name] ?? "store_blocked", details: {} });
}
