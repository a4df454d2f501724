// A kept deal as rows of the database, and what a sound summary looks like.

import { resultOf } from "./database.js";

/** The version of the rows. nlk/device/store.py reads records of the same. */
export const FORMAT = 1;

export const DEAL_SHELVES = /** @type {const} */ (["deals", "records", "judgements", "forgotten"]);

const [FEWEST_SEATS, MOST_SEATS] = [2, 9];
/** Later than this, in the year 9999, a date cannot be written. */
const LAST_MOMENT = 253_402_300_799_999;

/** @type {(value: unknown, longest: number) => boolean} */
const isText = (value, longest) => typeof value === "string" && value.length <= longest;
/** @type {(value: any, most: number) => boolean} */
const isCount = (value, most) => Number.isInteger(value) && value >= 0 && value <= most;
/** @type {(value: unknown, deal: DealSummary) => boolean} */
const isSeatOrNone = (value, deal) => value === null || isCount(value, deal.names.length - 1);

/** @type {Record<string, (value: any, deal: DealSummary) => boolean>} In the order of checking. */
const FIELDS = {
  id: (id) => typeof id === "string" && /^(my\.)?[\w-]{1,40}$/.test(id),
  ended: (ended) => isCount(ended, LAST_MOMENT),
  table: (code) => isText(code, 20),
  table_name: (name) => isText(name, 200),
  names: (names) =>
    Array.isArray(names) &&
    names.length >= FEWEST_SEATS &&
    names.length <= MOST_SEATS &&
    names.every((name) => isText(name, 200)),
  bots: (bots, { names }) =>
    Array.isArray(bots) &&
    bots.length === names.length &&
    bots.every((level) => level === null || isText(level, 200)),
  seat: isSeatOrNone,
  loser: isSeatOrNone,
  hints: (hints) => typeof hints === "boolean",
  undos: (undos) => isCount(undos, Number.MAX_SAFE_INTEGER),
  from_position: (from) => typeof from === "boolean",
};

/**
 * The name of the first field that is not as a summary has it, if there is one.
 * @param {any} deal
 */
export function faultyField(deal) {
  return Object.keys(FIELDS).find((name) => !FIELDS[name](deal?.[name], deal));
}

/**
 * One damaged row must not take a whole list with it.
 * @param {any} row
 * @returns {row is DealSummary}
 */
export const isReadable = (row) => row?.format === FORMAT && !faultyField(row);

/**
 * A summary's own fields, without anything of the judging.
 * @param {DealSummary} deal
 * @returns {DealSummary}
 */
export function factsOf(deal) {
  const entries = Object.entries(deal).filter(([name]) => Object.hasOwn(FIELDS, name));
  return /** @type {DealSummary} */ (Object.fromEntries(entries));
}

/**
 * Writes a deal, in place of any of the same id. Without a judgement, it joins the queue for one.
 * @param {Record<"deals" | "records" | "judgements", IDBObjectStore>} shelves
 * @param {KeptDeal} deal
 */
export function putDeal(shelves, deal) {
  const { id, record, judgement, seat, ended } = deal;
  shelves.records.put({ id, format: FORMAT, record });
  if (judgement) return putJudgement(shelves, deal, judgement);
  // The queue is in the order of `judge_at`, so a negative one puts the latest deals first.
  const queued = seat === null ? {} : { judge_at: -ended };
  shelves.deals.put({ ...factsOf(deal), format: FORMAT, ...queued });
}

/**
 * @param {Record<"deals" | "judgements", IDBObjectStore>} shelves
 * @param {DealSummary} summary
 * @param {any} judgement
 */
export function putJudgement({ deals, judgements }, summary, judgement) {
  judgements.put({ id: summary.id, format: FORMAT, judgement });
  deals.put({ ...factsOf(summary), format: FORMAT, totals: judgement.totals });
}

/**
 * @param {Record<"deals" | "records" | "judgements", IDBObjectStore>} shelves
 * @param {string} id
 * @returns {Promise<KeptDeal | null>}
 */
export async function getDeal({ deals, records, judgements }, id) {
  const asked = [deals, records, judgements].map((shelf) => resultOf(shelf.get(id)));
  const [summary, moves, judged] = await Promise.all(asked);
  if (!isReadable(summary) || typeof moves?.record !== "string") return null;
  return { ...summary, record: moves.record, judgement: judged?.judgement };
}
