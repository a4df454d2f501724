// The device's IndexedDB, as nlk/device/store.py uses it. That module says what the rows hold.

const NAME = "nlk";
const VERSION = 1;
const SHELVES = ["tables", "deals", "reviews"];

/** Every tab hears here the code of a table that another has changed. */
export const changes = new BroadcastChannel("nlk.tables");

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      for (const name of SHELVES) {
        const shelf = request.result.createObjectStore(name, { keyPath: "id" });
        shelf.createIndex("date", "date");
        if (name === "deals") shelf.createIndex("table", "table");
      }
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // A later version of the app, in another tab, cannot upgrade it while it is open here.
      request.result.onversionchange = request.result.onclose = () => {
        request.result.close();
        opened = undefined;
      };
      resolve(request.result);
    };
  });
}

/**
 * Runs one transaction, and resolves only when that is complete.
 * @param {string[]} names The shelves that `work` is given.
 * @param {IDBTransactionMode} mode
 * @param {(...shelves: IDBObjectStore[]) => {result?: unknown} | void} work
 */
async function transact(names, mode, work) {
  const transaction = (await (opened ??= open())).transaction(names, mode);
  const outcome = work(...names.map((name) => transaction.objectStore(name)));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return outcome?.result ?? null;
}

/** @type {Record<string, (...args: any[]) => Promise<unknown>>} */
const OPERATIONS = {
  get: (name, id) => transact([name], "readonly", (shelf) => shelf.get(id)),
  put: (name, row) => transact([name], "readwrite", (shelf) => shelf.put(row)),

  async swapTable(row, version, ended) {
    const swapped = await transact(["tables", "deals"], "readwrite", (tables, deals) => {
      const [stored, outcome] = [tables.get(row.id), { result: false }];
      stored.onsuccess = () => {
        if ((stored.result?.version ?? null) !== version) return;
        tables.put(row);
        for (const deal of ended) deals.put(deal);
        outcome.result = true;
      };
      return outcome;
    });
    if (swapped) changes.postMessage(row.id);
    return swapped;
  },

  async deleteTable(id) {
    await transact(SHELVES, "readwrite", (tables, deals, reviews) => {
      tables.delete(id);
      const played = deals.index("table").getAllKeys(id);
      played.onsuccess = () => {
        for (const replay of played.result)
          for (const shelf of [deals, reviews]) shelf.delete(replay);
      };
    });
    changes.postMessage(id);
  },
};

/** @type {Record<string, string>} The refusal for each kind of exception. Others mean blocked. */
const FAILURES = { QuotaExceededError: "store_full", VersionError: "stored_too_new" };

/**
 * Does what the `Database` of store.py is asked.
 * @param {string} request
 * @returns {Promise<{value?: unknown, failure?: string}>}
 */
export async function database(request) {
  const [operation, ...args] = JSON.parse(request);
  try {
    return { value: await OPERATIONS[operation](...args) };
  } catch (error) {
    // Safari loses its connection now and then, so the next request opens a new one.
    opened?.then((connection) => connection.close()).catch(() => {});
    opened = undefined;
    const name = error instanceof Error ? error.name : "";
    return { failure: FAILURES[name] ?? "store_blocked" };
  }
}
