// 95% intervals. The choices of one deal hang together, so it is deals that count as samples.

const Z = 1.96;
/** With fewer deals than this, their spread says too little for any interval. */
export const LEAST_DEALS = 5;

/** @type {<T>(items: T[], value: (item: T) => number) => number} */
export const sumOf = (items, value) => items.reduce((sum, item) => sum + value(item), 0);

/**
 * The cost a choice over some deals, or null if they are too few.
 *
 * Most of the cost comes from rare blunders, so a symmetric interval is too low far too often.
 * This is Fay and Feuer's gamma interval, whose upper limit allows for one more deal as bad as the
 * worst so far. `benchmarks.levels` checks how often it covers.
 * @param {Total[]} deals Each deal's number of choices and their cost.
 * @param {number} blunder That one more deal costs at least this much.
 * @returns {Estimate | null}
 */
export function costAChoice(deals, blunder) {
  const played = deals.filter(({ count }) => count > 0);
  if (played.length < LEAST_DEALS) return null;
  const choices = sumOf(played, ({ count }) => count);
  const total = sumOf(played, ({ cost }) => cost);
  const value = total / choices;
  const squares = sumOf(played, ({ count, cost }) => (cost - value * count) ** 2);
  const variance = (squares * played.length) / (played.length - 1);
  const worst = played.reduce((most, { cost }) => Math.max(most, cost), blunder);
  // Nearly Student's t, as the variance is itself an estimate.
  const z = Z + (Z ** 3 + Z) / (4 * (played.length - 1));
  return {
    value,
    low: gammaQuantile(total, variance, -z) / choices,
    high: gammaQuantile(total + worst, variance + worst ** 2, z) / choices,
  };
}

/**
 * As `costAChoice`, but too few deals still give their mean, with no interval round it.
 * @param {Total[]} deals
 * @param {number} blunder
 * @returns {Estimate | null}
 */
export function costSoFar(deals, blunder) {
  const choices = sumOf(deals, ({ count }) => count);
  if (!choices) return null;
  const value = sumOf(deals, ({ cost }) => cost) / choices;
  return costAChoice(deals, blunder) ?? { value, low: value, high: value };
}

/**
 * Wilson and Hilferty's approximation.
 * @param {number} mean
 * @param {number} variance
 * @param {number} z The same quantile of the standard normal distribution.
 */
function gammaQuantile(mean, variance, z) {
  if (mean <= 0) return 0;
  const spread = variance / (9 * mean ** 2);
  return mean * Math.max(1 - spread + z * Math.sqrt(spread), 0) ** 3;
}

/**
 * Losses divided by the fair share of them, with Wilson's interval.
 * @param {{deals: number, losses: number, fair: number}} tally Of one deal or more.
 * @returns {Estimate}
 */
export function lossShare({ deals, losses, fair }) {
  const widened = 1 + Z ** 2 / deals;
  const middle = (losses + Z ** 2 / 2) / widened;
  const margin = (Z * Math.sqrt(losses * (1 - losses / deals) + Z ** 2 / 4)) / widened;
  return {
    value: losses / fair,
    low: Math.max(middle - margin, 0) / fair,
    high: (middle + margin) / fair,
  };
}
