// What a sound summary, deal and exercise look like, whether they come from storage or a file.

/** @typedef {Record<string, (value: any, whole: any) => boolean>} Shape A test for each field. */

const [FEWEST_SEATS, MOST_SEATS] = [2, 9];
const LONGEST_NAME = 200;
const LAST_MOMENT = Date.UTC(9999, 0);

/** @type {(value: unknown) => boolean} */
const isName = (value) => typeof value === "string" && value.length <= LONGEST_NAME;
/** @type {(value: unknown) => boolean} */
const isFlag = (value) => typeof value === "boolean";
/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {(value: any, most?: number) => boolean} */
const isCount = (value, most = Infinity) => Number.isInteger(value) && value >= 0 && value <= most;
/** @type {(value: unknown, isItem: (item: any) => boolean) => boolean} */
const isListOf = (value, isItem) => Array.isArray(value) && value.every(isItem);
/** @type {(value: unknown, deal: DealSummary) => boolean} */
const isSeat = (value, deal) => isCount(value, deal.names.length - 1);
/** @type {(total: any) => boolean} */
const isTotal = (total) => isCount(total?.count) && Number.isFinite(total.cost);

/** @type {(totals: any) => boolean} */
const areTotals = (totals) =>
  isListOf(totals?.phases, isTotal) &&
  totals.phases.length === 2 &&
  isObject(totals.kinds) &&
  Object.values(totals.kinds).every(isTotal);

/** @type {(one: any) => boolean} */
const isTry = (one) =>
  isCount(one?.at, LAST_MOMENT) && /^\d{4}-\d\d-\d\d$/.test(one.day) && isFlag(one.right);

/** @type {Shape} In the order of checking, as the later fields rest on `names`. */
export const SUMMARY = {
  id: (id) => typeof id === "string" && /^(my\.)?[\w-]{1,40}$/.test(id),
  ended: (ended) => isCount(ended, LAST_MOMENT),
  table: isName,
  table_name: isName,
  names: (names) =>
    isListOf(names, isName) && names.length >= FEWEST_SEATS && names.length <= MOST_SEATS,
  bots: (bots, { names }) =>
    isListOf(bots, (level) => level === null || isName(level)) && bots.length === names.length,
  seat: (seat, deal) => seat === null || isSeat(seat, deal),
  loser: (seat, deal) => seat === null || isSeat(seat, deal),
  drawn: (seats, deal) => isListOf(seats, (seat) => isSeat(seat, deal)),
  hints: isFlag,
  undos: (undos) => isCount(undos),
  covered: isFlag,
  from_position: isFlag,
  totals: (totals) => totals === undefined || areTotals(totals),
  network: (network) => network === undefined || isName(network),
};

/** @type {Shape} */
export const DEAL = {
  ...SUMMARY,
  record: (record) => typeof record === "string" && record.startsWith("NLK record "),
};

/** @type {Shape} */
export const EXERCISE = {
  deal: SUMMARY.id,
  id: (id, { deal }) => isName(id) && id.startsWith(`${deal}:`),
  exercise: (exercise) =>
    isObject(exercise?.scene) &&
    isName(exercise.kind) &&
    isListOf(exercise.right, isName) &&
    [exercise.played, exercise.right[0]].every((move) => Number.isFinite(exercise.chances?.[move])),
  tries: (tries) => isListOf(tries, isTry),
};

/**
 * The name of the first field that fails its test, if there is one.
 * @param {any} found
 * @param {Shape} shape
 */
export function faultyField(found, shape) {
  return Object.keys(shape).find((name) => !shape[name](found?.[name], found));
}

/**
 * A copy with only the shape's fields.
 * @template {object} T
 * @param {T} found
 * @param {Shape} shape
 * @returns {T}
 */
export function fieldsOf(found, shape) {
  const entries = Object.entries(found).filter(([name]) => Object.hasOwn(shape, name));
  return /** @type {T} */ (Object.fromEntries(entries));
}
