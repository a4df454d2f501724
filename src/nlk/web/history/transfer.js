// Everything in the history, out of the store and into it.

import { announceChange } from "./changes.js";
import { resultOf, transact } from "./database.js";
import { DEAL_SHELVES, EXERCISE_SHELVES, getDeal, mergeExercise, putDeal } from "./rows.js";
import { DEAL, EXERCISE, faultyField } from "./shapes.js";

const SHELVES = [...DEAL_SHELVES, ...EXERCISE_SHELVES];

/**
 * Damaged rows are left out, or the file would be refused for their sake.
 * @returns {Promise<import("./file.js").Contents>}
 */
export function takeAll() {
  return transact(SHELVES, "readonly", async (shelves) => {
    const asked = [
      shelves.deals.index("ended"),
      shelves.records,
      shelves.exercises,
      shelves.positions,
    ];
    const [summaries, records, rows, positions] = await Promise.all(
      asked.map((shelf) => resultOf(shelf.getAll())),
    );
    const recordOf = new Map(records.map(({ id, record }) => [id, record]));
    const exerciseOf = new Map(positions.map(({ id, exercise }) => [id, exercise]));
    const deals = summaries.map((summary) => ({ ...summary, record: recordOf.get(summary.id) }));
    const exercises = rows.map((row) => ({ ...row, exercise: exerciseOf.get(row.id) }));
    return {
      deals: deals.filter((deal) => !faultyField(deal, DEAL)),
      exercises: exercises.filter((exercise) => !faultyField(exercise, EXERCISE)),
    };
  });
}

/**
 * Adds what the history lacks, all of it or none. It overwrites nothing that is sound.
 * @param {import("./file.js").Contents} contents
 * @returns {Promise<{added: number, known: number}>} How many deals were new, and how many not.
 */
export async function mergeAll({ deals, exercises }) {
  const distinct = [...new Map(deals.map((deal) => [deal.id, deal])).values()];
  const added = await transact(SHELVES, "readwrite", async (shelves) => {
    const wereNew = await Promise.all(distinct.map((deal) => mergeDeal(shelves, deal)));
    await Promise.all(exercises.map((exercise) => mergeExercise(shelves, exercise)));
    return wereNew.filter(Boolean).length;
  });
  announceChange();
  return { added, known: distinct.length - added };
}

/**
 * @param {Record<"deals" | "records" | "forgotten", IDBObjectStore>} shelves
 * @param {KeptDeal} deal
 * @returns {Promise<boolean>} Whether it was new.
 */
async function mergeDeal(shelves, deal) {
  const known = await getDeal(shelves, deal.id);
  if (!known) {
    putDeal(shelves, deal);
    shelves.forgotten.delete(deal.id);
  } else if (deal.totals && !known.totals && deal.seat === known.seat) {
    putDeal(shelves, { ...known, totals: deal.totals, network: deal.network });
  }
  return !known;
}
