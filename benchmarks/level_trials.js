// Tries the progress page's statistics on made-up players: draws of the bots' measured deals.

import { sumOf } from "../src/nlk/web/progress/intervals.js";
import { LEVELS, ownCost, RECENT_DEALS, sideOf, verdictOn } from "../src/nlk/web/progress/skill.js";

export const SIZES = [4, 6, 9];
/** Two levels are told apart once this share of the players of each is. */
export const POWER = 0.8;

/** Park and Miller's generator, so that every run draws the same. */
export function seeded(seed = 1) {
  let state = seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** The share of `trials` players, each with `count` deals drawn from the pool, who pass a test. */
export function shareOf(pool, count, passes, trials = 2000) {
  const random = seeded(count);
  const draw = () => pool[Math.floor(random() * pool.length)];
  const players = Array.from({ length: trials }, () => Array.from({ length: count }, draw));
  return players.filter(passes).length / trials;
}

export const ofLevel = (deals, level) => deals.filter((deal) => deal.level === level);

/** The cost a choice in one phase. */
export function rateIn(deals, phase) {
  const total = (part) => sumOf(deals, ({ phases }) => phases[phase][part]);
  return total("cost") / total("count");
}

/**
 * The `rates` of a reference. One size in one company has too few deals for a figure of its own, so
 * the size and the company each multiply a level's rate by what they do over all its deals.
 */
export function ratesOf(deals) {
  const byLevel = (value) => Object.fromEntries(LEVELS.map((level) => [level, value(level)]));
  return byLevel((level) => {
    const own = ofLevel(deals, level);
    return byLevel((company) => {
      const among = own.filter((deal) => deal.company === company);
      return SIZES.map((size) => {
        const sized = own.filter((deal) => deal.players === size);
        return [0, 1].map((at) => (rateIn(among, at) * rateIn(sized, at)) / rateIn(own, at));
      });
    });
  });
}

/** How often the interval of `count` deals holds the whole pool's figure. */
export function coverage(pool, count, trials, phases = [0, 1]) {
  const truth = ownCost(pool, phases).value;
  const covers = (deals) => {
    const found = ownCost(deals, phases);
    return !found || (found.low <= truth && truth <= found.high);
  };
  return shareOf(pool, count, covers, trials);
}

/** How often `count` deals put a player on their own side: for a level, and for the next. */
export function toldApart(reference, deals, rank, count, trials) {
  return ["weaker", "stronger"].map((side, at) => {
    const isTold = (some) => sideOf(reference, some, rank) === side;
    return shareOf(ofLevel(deals, LEVELS[rank + at]), count, isTold, trials);
  });
}

/** The fewest deals, in fives, that tell a level from the next. */
export function dealsNeeded(reference, deals, rank) {
  for (let count = 5; count <= RECENT_DEALS; count += 5) {
    if (Math.min(...toldApart(reference, deals, rank, count, 500)) >= POWER) return count;
  }
  throw new Error(`${RECENT_DEALS} deals do not tell ${LEVELS[rank]} from the next level`);
}

/** How many players are ever told a wrong level, if they look after every tenth deal. */
export function everMisnamed(reference, pool, level, trials) {
  const looks = Array.from({ length: RECENT_DEALS / 10 }, (_, look) => 10 * (look + 1));
  const isMisnamed = (deals) =>
    looks.some((count) => !verdictOn(reference, deals.slice(0, count)).levels.includes(level));
  return shareOf(pool, RECENT_DEALS, isMisnamed, trials);
}
