/**
 * Rounds the parts of a sum so that they add up to the rounded sum, by largest remainders.
 * @param {number[]} values None is negative.
 * @param {number} digits
 */
export function roundedToAddUp(values, digits) {
  const scale = 10 ** digits;
  const scaled = values.map((value) => value * scale);
  const parts = scaled.map(Math.floor);
  const remainders = scaled.map((value, at) => value - parts[at]);
  const missing = Math.round(remainders.reduce((sum, remainder) => sum + remainder, 0));
  const largestFirst = [...values.keys()].sort((a, b) => remainders[b] - remainders[a]);
  for (const at of largestFirst.slice(0, missing)) parts[at] += 1;
  return parts.map((part) => part / scale);
}
