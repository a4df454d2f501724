// The player's finished deals and exercises, as the pages read and write them. Every promise here
// rejects with a `RefusedError` if the browser's storage is full or blocked.

import { announceChange } from "./changes.js";
import { resultOf, transact } from "./database.js";
import { DEAL_SHELVES, EXERCISE_SHELVES, getDeal, isReadable, putDeal } from "./rows.js";

export { watchHistory } from "./changes.js";

/**
 * Every deal's summary, the oldest first.
 * @returns {Promise<DealSummary[]>}
 */
export function allSummaries() {
  return transact(["deals"], "readonly", async ({ deals }) =>
    (await resultOf(deals.index("ended").getAll())).filter(isReadable),
  );
}

/**
 * The latest summaries that pass a test. It reads no further than it must to find them.
 * @param {number} count
 * @param {(deal: DealSummary) => boolean} passes
 * @param {[from: number, until: number]} span Only deals that ended in it are looked at.
 */
export function latestSummaries(count, passes = () => true, [from, until] = [0, Infinity]) {
  return transact(["deals"], "readonly", async ({ deals }) => {
    const walk = deals.index("ended").openCursor(IDBKeyRange.bound([from], [until]), "prev");
    /** @type {DealSummary[]} */
    const found = [];
    for (let cursor = await resultOf(walk); cursor; cursor = await resultOf(walk)) {
      if (isReadable(cursor.value) && passes(cursor.value)) found.push(cursor.value);
      if (found.length === count) break;
      cursor.continue();
    }
    return found;
  });
}

/**
 * One deal whole, or null if it is not in the history.
 * @param {string} id
 */
export function keptDeal(id) {
  return transact(DEAL_SHELVES, "readonly", (shelves) => getDeal(shelves, id));
}

/**
 * Those of these deals that are neither in the history nor were deleted from it.
 * @param {string[]} ids
 */
export function missingOf(ids) {
  return transact(["deals", "forgotten"], "readonly", async (shelves) => {
    const known = await Promise.all(ids.map((id) => isKnown(shelves, id)));
    return ids.filter((_, at) => !known[at]);
  });
}

/**
 * @param {Record<"deals" | "forgotten", IDBObjectStore>} shelves
 * @param {string} id
 */
async function isKnown({ deals, forgotten }, id) {
  const keys = await Promise.all([deals, forgotten].map((shelf) => resultOf(shelf.getKey(id))));
  return keys.some(Boolean);
}

/**
 * Adds a deal, unless another tab was quicker.
 * @param {KeptDeal} deal
 */
export async function keepDeal(deal) {
  await transact(DEAL_SHELVES, "readwrite", async (shelves) => {
    if (!(await isKnown(shelves, deal.id))) putDeal(shelves, deal);
  });
  announceChange();
}

/**
 * Deletes a deal and its exercises. Its id is noted, or its table's server would bring it back.
 * @param {string} id
 */
export async function forgetDeal(id) {
  await transact([...DEAL_SHELVES, ...EXERCISE_SHELVES, "reviews"], "readwrite", (shelves) => {
    for (const shelf of [shelves.deals, shelves.records, shelves.reviews]) shelf.delete(id);
    shelves.reviews.delete(`my.${id}`); // See opening.js.
    for (const name of EXERCISE_SHELVES)
      shelves[name].delete(IDBKeyRange.bound(`${id}:`, `${id};`));
    shelves.forgotten.put({ id });
  });
  announceChange();
}

/** @returns {Promise<ExerciseRow[]>} */
export function allExercises() {
  return transact(["exercises"], "readonly", ({ exercises }) => resultOf(exercises.getAll()));
}

/**
 * @param {string} id
 * @returns {Promise<Exercise | null>}
 */
export async function exerciseAt(id) {
  const row = await transact(["positions"], "readonly", ({ positions }) =>
    resultOf(positions.get(id)),
  );
  return row?.exercise ?? null;
}

/**
 * Changes an exercise from what is stored now, so that two tabs lose nothing of each other's.
 * @param {string} id If its deal has been deleted meanwhile, nothing happens.
 * @param {(now: ExerciseRow) => ExerciseRow} change
 */
export async function updateExercise(id, change) {
  await transact(["exercises"], "readwrite", async ({ exercises }) => {
    const now = await resultOf(exercises.get(id));
    if (now) exercises.put(change(now));
  });
  announceChange();
}
