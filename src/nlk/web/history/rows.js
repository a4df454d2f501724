// Kept deals and exercises as rows of the database.

import { resultOf } from "./database.js";
import { fieldsOf, faultyField, SUMMARY } from "./shapes.js";

/** The version of the rows, as in nlk/device/store.py. */
export const FORMAT = 1;

export const DEAL_SHELVES = /** @type {const} */ (["deals", "records", "forgotten"]);
export const EXERCISE_SHELVES = /** @type {const} */ (["exercises", "positions"]);

/**
 * One damaged row must not take a whole list with it.
 * @param {any} row
 * @returns {row is DealSummary}
 */
export const isReadable = (row) => row?.format === FORMAT && !faultyField(row, SUMMARY);

/**
 * Writes a deal, in place of any of the same id.
 * @param {Record<"deals" | "records", IDBObjectStore>} shelves
 * @param {KeptDeal} deal
 */
export function putDeal({ deals, records }, deal) {
  records.put({ id: deal.id, format: FORMAT, record: deal.record });
  putSummary(deals, deal);
}

/**
 * Without `totals`, it joins the queue to be judged.
 * @param {IDBObjectStore} deals
 * @param {DealSummary} summary
 */
export function putSummary(deals, summary) {
  // The queue is in the order of `judge_at`, so a negative one puts the latest deals first.
  const queued = summary.totals || summary.seat === null ? {} : { judge_at: -summary.ended };
  deals.put({ ...fieldsOf(summary, SUMMARY), format: FORMAT, ...queued });
}

/**
 * @param {Record<"deals" | "records", IDBObjectStore>} shelves
 * @param {string} id
 * @returns {Promise<KeptDeal | null>}
 */
export async function getDeal({ deals, records }, id) {
  const [summary, moves] = await Promise.all([resultOf(deals.get(id)), resultOf(records.get(id))]);
  if (!isReadable(summary) || typeof moves?.record !== "string") return null;
  return { ...summary, record: moves.record };
}

/**
 * Adds an exercise or, if it is there, the tries that it lacks.
 * @param {Record<"exercises" | "positions", IDBObjectStore>} shelves
 * @param {KeptExercise} kept
 * @returns {Promise<boolean>} Whether that changed anything.
 */
export async function mergeExercise({ exercises, positions }, { id, deal, exercise, tries }) {
  /** @type {ExerciseRow | undefined} */
  const known = await resultOf(exercises.get(id));
  const byTime = new Map([...tries, ...(known?.tries ?? [])].map((one) => [one.at, one]));
  if (known && byTime.size === known.tries.length) return false;
  const { kind, chances, played, right } = exercise;
  const row = known ?? { id, deal, kind, cost: chances[played] - chances[right[0]] };
  exercises.put({ ...row, tries: [...byTime.values()].sort((a, b) => a.at - b.at) });
  if (!known) positions.put({ id, format: FORMAT, exercise });
  return true;
}
