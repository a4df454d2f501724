// The history's deals, sorted into what the statistics need.

/** @typedef {DealSummary & {seat: number}} OwnDeal */
/** @typedef {Sample & {ended: number}} DatedSample */
/** @typedef {{deals: number, losses: number, fair: number}} LossTally */

const BOT_LEVELS = ["beginner", "casual", "skilled", "expert"];
/** A point of the chart has at least so many deals, and there are at most so many points. */
export const DEALS_A_POINT = 10;
const MOST_POINTS = 10;

/**
 * On a device that was passed round, no seat is the player's.
 * @param {DealSummary} deal
 * @returns {deal is OwnDeal}
 */
export const isOwn = (deal) => deal.seat !== null;

/** @param {DealSummary} deal Whoever plays on from a review's position has seen all the hands. */
export const wasHelped = (deal) => deal.hints || deal.undos > 0 || deal.from_position;

/**
 * The level of the other seats, if they were all bots of one level.
 * @param {OwnDeal} deal
 */
function companyOf({ bots, seat }) {
  const others = bots.filter((_, other) => other !== seat);
  return BOT_LEVELS.find((level) => others.every((bot) => bot === level)) ?? null;
}

/**
 * Those of the deals that have been judged, and in which the player had a choice.
 * @param {OwnDeal[]} deals
 * @returns {DatedSample[]}
 */
export function samplesOf(deals) {
  return deals.flatMap((deal) => {
    const { totals, ended, names } = deal;
    if (!totals?.phases.some(({ count }) => count > 0)) return [];
    return [{ ...totals, ended, players: names.length, company: companyOf(deal) }];
  });
}

/**
 * Runs of deals of about equal length, one for each point of the chart.
 * @template T
 * @param {T[]} samples
 */
export function runsOf(samples) {
  const runs = Math.min(Math.floor(samples.length / DEALS_A_POINT), MOST_POINTS);
  const start = (/** @type {number} */ run) => Math.round((run * samples.length) / runs);
  return Array.from({ length: runs }, (_, run) => samples.slice(start(run), start(run + 1)));
}

/**
 * The losses in all, by company and by table size. The holders of a drawn deal share its loss.
 * @param {OwnDeal[]} deals
 */
export function lossesOf(deals) {
  // Nobody's chances are even in a deal that began in the middle.
  const whole = deals.filter((deal) => !deal.from_position);
  const sizes = [...new Set(whole.map(({ names }) => names.length))].sort((a, b) => a - b);
  return {
    all: tallyOf(whole),
    byCompany: talliesBy(whole, [...BOT_LEVELS, null], companyOf),
    bySize: talliesBy(whole, sizes, ({ names }) => names.length),
  };
}

/**
 * @template K
 * @param {OwnDeal[]} deals
 * @param {K[]} keys
 * @param {(deal: OwnDeal) => K} keyOf
 */
function talliesBy(deals, keys, keyOf) {
  const ofDeals = deals.map(keyOf);
  return keys
    .map((key) => ({ key, ...tallyOf(deals.filter((_, at) => ofDeals[at] === key)) }))
    .filter((tally) => tally.deals > 0);
}

/**
 * @param {OwnDeal[]} deals
 * @returns {LossTally}
 */
function tallyOf(deals) {
  const tally = { deals: deals.length, losses: 0, fair: 0 };
  for (const { seat, loser, drawn, names } of deals) {
    const losers = loser === null ? drawn : [loser];
    if (losers.includes(seat)) tally.losses += 1 / losers.length;
    tally.fair += 1 / names.length;
  }
  return tally;
}
