// The history's database, as nlk/device/store.py uses it. That module says what the rows hold.

import { announceChange } from "../history/changes.js";
import { resultOf, transact } from "../history/database.js";
import { putDeal } from "../history/rows.js";
import { RefusedError } from "../transport/errors.js";

/** Every tab hears here the code of a table that another has changed. */
export const changes = new BroadcastChannel("nlk.tables");

/** @type {Record<string, (...args: any[]) => Promise<unknown>>} */
const OPERATIONS = {
  get: (name, id) => transact([name], "readonly", (shelves) => resultOf(shelves[name].get(id))),
  put: (name, row) => transact([name], "readwrite", (shelves) => void shelves[name].put(row)),

  async swapTable(row, version, ended) {
    const swapped = await transact(["tables", "deals", "records"], "readwrite", async (shelves) => {
      const stored = await resultOf(shelves.tables.get(row.id));
      if ((stored?.version ?? null) !== version) return false;
      shelves.tables.put(row);
      for (const deal of ended) putDeal(shelves, deal);
      return true;
    });
    if (swapped) changes.postMessage(row.id);
    if (swapped && ended.length) announceChange();
    return swapped;
  },

  deleteTable,
};

/** @param {string} code Its finished deals stay in the history. */
export async function deleteTable(code) {
  await transact(["tables"], "readwrite", ({ tables }) => void tables.delete(code));
  changes.postMessage(code);
}

/**
 * Does what the `Database` of store.py is asked.
 * @param {string} request
 * @returns {Promise<{value?: unknown, failure?: string}>}
 */
export async function database(request) {
  const [operation, ...args] = JSON.parse(request);
  try {
    return { value: (await OPERATIONS[operation](...args)) ?? null };
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    return { failure: error.code };
  }
}
