// A player's cost a choice beside the bots', and what may be said of their level.

import { costAChoice, costSoFar, sumOf } from "./intervals.js";

/** The levels that cost a choice tells apart, from weak to strong. `expert` counts as the last. */
export const LEVELS = ["beginner", "casual", "skilled"];
/** A player changes, so only so many of the latest deals say how they play now. */
export const RECENT_DEALS = 100;
const BOTH_PHASES = [0, 1];
/** By phase: what a blunder costs. An interval allows for one, even if none has come yet. */
const BLUNDERS = [0.15, 0.5];
/** The phase in which each level differs from the next. In the other, the two bots play alike. */
const TELLING_PHASES = [1, 0];

/**
 * @param {Sample[]} samples
 * @param {number[]} phases Counted from 0.
 * @param {typeof costAChoice} estimate
 */
export function ownCost(samples, phases = BOTH_PHASES, estimate = costAChoice) {
  const totals = samples.map((sample) => ({
    count: sumOf(phases, (phase) => sample.phases[phase].count),
    cost: sumOf(phases, (phase) => sample.phases[phase].cost),
  }));
  return estimate(totals, Math.max(...phases.map((phase) => BLUNDERS[phase])));
}

/** @type {(samples: Sample[], phases?: number[]) => Estimate | null} To show, not to judge by. */
export const shownCost = (samples, phases = BOTH_PHASES) => ownCost(samples, phases, costSoFar);

/**
 * What one kind of mistake adds to the cost a choice.
 * @param {Sample[]} samples
 * @param {string} kind
 */
export function costOfKind(samples, kind) {
  const totals = samples.map(({ phases, kinds }) => ({
    count: sumOf(phases, ({ count }) => count),
    cost: kinds[kind]?.cost ?? 0,
  }));
  return costSoFar(totals, Math.max(...BLUNDERS));
}

/**
 * The cost a choice of each of the `LEVELS`, had it made as many choices at the same tables.
 * @param {LevelReference} reference
 * @param {Sample[]} samples With at least one choice in these phases.
 * @param {number[]} phases
 */
export function levelCosts(reference, samples, phases = BOTH_PHASES) {
  /** @type {(weight: (sample: Sample, phase: number) => number) => number} */
  const overChoices = (weight) =>
    sumOf(samples, (sample) =>
      sumOf(phases, (phase) => sample.phases[phase].count * weight(sample, phase)),
    );
  const choices = overChoices(() => 1);
  return LEVELS.map(
    (level) => overChoices((sample, phase) => rateOf(reference, level, sample, phase)) / choices,
  );
}

/**
 * A level's cost a choice at a table. A size that was not measured lies on the line between its
 * neighbours, and among people or mixed bots it is the mean over all the companies.
 * @param {LevelReference} reference
 * @param {string} level
 * @param {Sample} table
 * @param {number} phase
 */
function rateOf({ rates, sizes }, level, { players, company }, phase) {
  const measured = company === "expert" ? "skilled" : company;
  const companies = LEVELS.filter((name) => name === measured);
  const among = companies.length ? companies : LEVELS;
  const above = Math.max(
    sizes.findIndex((size) => size >= players),
    1,
  );
  const share = (players - sizes[above - 1]) / (sizes[above] - sizes[above - 1]);
  const between = (/** @type {number[][]} */ bySize) =>
    (1 - share) * bySize[above - 1][phase] + share * bySize[above][phase];
  return sumOf(among, (name) => between(rates[level][name])) / among.length;
}

/**
 * Whether the player is nearer to the level of this rank or to the next, or null if that is open.
 * The border is the geometric mean of the two levels' costs. The player's cost a choice picks the
 * side, and its whole interval must lie there too: in all, or in the phase in which the two differ.
 * @param {LevelReference} reference
 * @param {Sample[]} samples
 * @param {number} rank
 * @returns {"weaker" | "stronger" | null}
 */
export function sideOf(reference, samples, rank) {
  const [inAll, inPhase] = [BOTH_PHASES, [TELLING_PHASES[rank]]].map((phases) => {
    const own = ownCost(samples, phases);
    if (!own) return null;
    const costs = levelCosts(reference, samples, phases);
    return { ...own, border: Math.sqrt(costs[rank] * costs[rank + 1]) };
  });
  if (!inAll) return null;
  const found = inPhase ? [inAll, inPhase] : [inAll];
  if (inAll.value > inAll.border) {
    return found.some(({ low, border }) => low > border) ? "weaker" : null;
  }
  return found.some(({ high, border }) => high < border) ? "stronger" : null;
}

/**
 * The levels that the player may be nearest to. None is ruled out before as many deals as it took
 * to tell the bots on either side of that border apart.
 * @param {LevelReference} reference
 * @param {Sample[]} samples
 * @returns {LevelVerdict}
 */
export function verdictOn(reference, samples) {
  const sides = reference.needed.map((needed, rank) =>
    samples.length < needed ? null : sideOf(reference, samples, rank),
  );
  const orLast = (/** @type {number} */ rank) => (rank < 0 ? LEVELS.length - 1 : rank);
  const weakest = orLast(sides.findIndex((side) => side !== "stronger"));
  const strongest = orLast(sides.indexOf("weaker"));
  const waits = reference.needed.slice(weakest, strongest).map((count) => count - samples.length);
  const missing = waits.filter((wait) => wait > 0);
  return {
    levels: LEVELS.slice(weakest, strongest + 1),
    missing: missing.length ? Math.min(...missing) : 0,
  };
}
