// A player's cost a choice beside the bots', and what may be said of their level.

import { costAChoice, sumOf } from "./intervals.js";

/** The levels that cost a choice tells apart, from weak to strong. `expert` counts as the last. */
export const LEVELS = ["beginner", "casual", "skilled"];
/** A player changes, so only so many of the latest deals say how they play now. */
export const RECENT_DEALS = 100;
const BOTH_PHASES = [0, 1];

/**
 * @param {Sample[]} samples
 * @param {number[]} phases Counted from 0.
 */
export function ownCost(samples, phases = BOTH_PHASES) {
  const totals = samples.map((sample) => ({
    count: sumOf(phases, (phase) => sample.phases[phase].count),
    cost: sumOf(phases, (phase) => sample.phases[phase].cost),
  }));
  return costAChoice(totals);
}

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
  return costAChoice(totals);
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
 * The levels that are nearest to some cost within the interval, by ratio. The weakest comes first.
 * @param {Pick<Estimate, "low" | "high">} interval
 * @param {number[]} costs Those of the `LEVELS`.
 */
export function levelsWithin({ low, high }, costs) {
  const borders = costs.slice(1).map((cost, at) => Math.sqrt(cost * costs[at]));
  const nearest = (/** @type {number} */ cost) => borders.filter((border) => cost < border).length;
  return LEVELS.slice(nearest(high), nearest(low) + 1);
}

/**
 * A level is named only after as many deals as it took to tell a bot of that level from its
 * neighbours, and only if the whole interval is nearest to it.
 * @param {LevelReference} reference
 * @param {Sample[]} samples
 * @returns {LevelVerdict}
 */
export function verdictOn(reference, samples) {
  const own = ownCost(samples);
  const tooEarly = (/** @type {string[]} */ levels) => {
    const needed = Math.max(...levels.map((level) => reference.needed[level]));
    return { levels: [], missing: Math.max(needed - samples.length, 0) };
  };
  if (!own) return tooEarly(LEVELS);
  const levels = levelsWithin(own, levelCosts(reference, samples));
  const early = tooEarly(levels);
  return early.missing || levels.length === LEVELS.length ? early : { levels, missing: 0 };
}
