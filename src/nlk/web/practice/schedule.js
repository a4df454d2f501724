// When an exercise comes back. It all follows from the tries, so that two tabs or two devices
// agree as soon as they know of the same ones. Days are the player's own, written as 2031-05-24.

/** @typedef {{at: number, day: string, right: boolean}} Try */
/** @typedef {{id: string, cost: number, tries: Try[]}} Scheduled */

/** The days until it comes back, after so many right answers in a row. After one more, never. */
const INTERVALS = [1, 3, 7];
export const RIGHT_TO_LEARN = INTERVALS.length;
/** So many exercises that were never tried are due in a day. */
export const NEW_A_DAY = 5;
const DAY = 86_400_000;

/** @param {Date} moment */
export function dayOf(moment = new Date()) {
  const parts = [moment.getFullYear(), moment.getMonth() + 1, moment.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** @type {(from: string, to: string) => number} Both are read as UTC, which has no short days. */
const daysBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / DAY;

/**
 * The tries that count, in order: the first of each day. A later one has seen the answer.
 * @param {Try[]} tries
 */
function countedTries(tries) {
  const inOrder = [...tries].sort((a, b) => a.at - b.at);
  return inOrder.filter(({ day }, at) => inOrder.findIndex((other) => other.day === day) === at);
}

/**
 * How many times in a row it was last answered rightly.
 * @param {Try[]} tries
 */
export function streakOf(tries) {
  return countedTries(tries).reduce((streak, { right }) => (right ? streak + 1 : 0), 0);
}

/**
 * The days until it is due. That is 0 or less if it is due now, and Infinity once it is learned.
 * @param {Try[]} tries
 * @param {string} today
 */
export function daysToWait(tries, today) {
  const [last, streak] = [countedTries(tries).at(-1), streakOf(tries)];
  if (!last) return 0;
  if (streak >= RIGHT_TO_LEARN) return Infinity;
  const passed = daysBetween(last.day, today);
  // A flight west can turn the date back by a day. More than that was a wrong clock.
  return passed < -1 ? 0 : INTERVALS[streak] - passed;
}

/**
 * @template {Scheduled} Row
 * @param {Row} row
 * @param {boolean} right
 * @param {Date} moment
 * @returns {Row} With this try, unless another tab has had today's.
 */
export function withTry(row, right, moment = new Date()) {
  const day = dayOf(moment);
  if (row.tries.some((other) => other.day === day)) return row;
  // Tries are ordered by `at`, so it must rise even if the clock was set back.
  const at = Math.max(moment.getTime(), ...row.tries.map((other) => other.at + 1));
  return { ...row, tries: [...row.tries, { at, day, right }] };
}

/**
 * Sorts all the exercises. What is `due` today begins with those that have waited longest, and ends
 * with the costliest new ones. The other new ones are `untried`, the costliest first.
 * @template {Scheduled} Row
 * @param {Row[]} rows
 * @param {string} today
 */
export function planFor(rows, today) {
  const fresh = rows.filter(({ tries }) => !tries.length).sort((a, b) => b.cost - a.cost);
  const tried = rows
    .filter(({ tries }) => tries.length)
    .map((row) => ({ row, wait: daysToWait(row.tries, today) }));
  const unlearned = tried.filter(({ wait }) => wait < Infinity).sort((a, b) => a.wait - b.wait);
  const later = unlearned.filter(({ wait }) => wait > 0);
  const repeats = unlearned.filter(({ wait }) => wait <= 0).map(({ row }) => row);
  const begunToday = tried.filter(({ row }) => row.tries.every(({ day }) => day === today));
  const room = Math.max(NEW_A_DAY - begunToday.length, 0);
  return {
    due: [...repeats, ...fresh.slice(0, room)],
    untried: fresh.slice(room),
    later: later.length,
    learned: tried.length - unlearned.length,
    /** The days until more are due, if any ever will be. */
    nextIn: fresh.length > room ? 1 : (later.at(0)?.wait ?? null),
  };
}
