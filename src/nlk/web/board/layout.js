// Where each card of a hand lies. A small hand is a fan of one or two rows; a big one is a grid.
//
// A player aims at a card before their turn comes, so the hand is sorted and closed up only when
// their own move has changed it and their next turn is not near. Otherwise a played card leaves a
// gap, and a taken card goes to a free place. Only a take that finds the fan full moves cards.

import { bySuit, RANKS, SUITS } from "./deck.js";

/**
 * @typedef {{row: number, column: number}} Place
 * @typedef {{kind: "fan" | "grid", columns: number, places: Map<string, Place>}} Layout
 */

const [BACK, FRONT] = [0, 1];
/** A fan has two rows of so many places. It has the fewer for few cards, which lie further apart. */
const [FEWEST_COLUMNS, MOST_COLUMNS] = [7, 9];
/** A larger hand would leave a fan too few places for the cards that are taken later. */
const LARGEST_FAN = 15;
/** A grid stays until the hand is this much smaller still, so that the two do not alternate. */
const HYSTERESIS = 2;
/** A turn is near when fewer seats than this move before it. */
const NEAR = 2;

/**
 * @param {Pick<Scene, "turn" | "piles">} scene In phase 2.
 * @param {number} seat
 */
export function turnIsNear({ turn, piles }, seat) {
  let before = 0;
  for (let at = turn; at !== seat; at = (at + 1) % piles.length) if (piles[at].cards) before++;
  return before < NEAR;
}

/**
 * A row for each suit, and a fixed place for each rank.
 * @param {string[]} cards
 * @param {number} lowest The deck's lowest rank.
 * @returns {Layout}
 */
export function grid(cards, lowest) {
  const ranks = RANKS.slice(lowest - 2);
  const places = new Map(
    cards.map((card) => [card, { row: SUITS.indexOf(card[1]), column: ranks.indexOf(card[0]) }]),
  );
  return { kind: "grid", columns: ranks.length, places };
}

/**
 * The layout for these cards, given the one that is on the screen.
 * @param {Layout | undefined} old
 * @param {string[]} cards
 * @param {{lowest: number, near: boolean}} options
 * @returns {Layout}
 */
export function nextLayout(old, cards, { lowest, near }) {
  const same = old?.places.size === cards.length && cards.every((card) => old.places.has(card));
  if (old && same) return old;
  if (old && near) return (old.kind === "fan" && heldStill(old, cards)) || grid(cards, lowest);
  const most = LARGEST_FAN - (old?.kind === "grid" ? HYSTERESIS : 0);
  return cards.length <= most ? fan(cards) : grid(cards, lowest);
}

/**
 * Sorted and centred. Two rows part between suits, if they can.
 * @param {string[]} cards
 * @returns {Layout}
 */
function fan(cards) {
  // An even number of cards is centred only in an even number of columns.
  const columns =
    cards.length >= MOST_COLUMNS ? MOST_COLUMNS : FEWEST_COLUMNS + 1 - (cards.length % 2);
  const sorted = bySuit(cards);
  const half = Math.floor(sorted.length / 2);
  const breaks = [...sorted.keys()]
    .filter((at) => at > 0 && sorted[at][1] !== sorted[at - 1][1])
    .filter((at) => Math.max(at, sorted.length - at) <= columns)
    .sort((a, b) => Math.abs(a - half) - Math.abs(b - half));
  const split = sorted.length <= columns ? 0 : (breaks[0] ?? half);
  const places = new Map();
  [sorted.slice(0, split), sorted.slice(split)].forEach((held, row) => {
    const first = Math.floor((columns - held.length) / 2);
    held.forEach((card, at) => places.set(card, { row, column: first + at }));
  });
  return { kind: "fan", columns, places };
}

/**
 * The fan with no card moved, or null if a new card finds no free place.
 * @param {Layout} old
 * @param {string[]} cards
 * @returns {Layout | null}
 */
function heldStill(old, cards) {
  const places = new Map([...old.places].filter(([card]) => cards.includes(card)));
  for (const card of cards.filter((card) => !places.has(card))) {
    const used = [...places.values()];
    const [best] = [FRONT, BACK]
      .flatMap((row) => Array.from({ length: old.columns }, (_, column) => ({ row, column })))
      .filter(({ row, column }) => !used.some((at) => at.row === row && at.column === column))
      .sort((a, b) => awkwardness(card, a, places) - awkwardness(card, b, places));
    if (!best) return null;
    places.set(card, best);
  }
  return { ...old, places };
}

/**
 * How far a place is from where a sorted hand would have the card: beside its neighbour in rank,
 * above all a neighbour of its own suit.
 * @param {string} card
 * @param {Place} place
 * @param {Map<string, Place>} places
 */
function awkwardness(card, { row, column }, places) {
  const sorted = bySuit([...places.keys(), card]);
  const distances = [-1, 1].map((side) => {
    const neighbour = sorted[sorted.indexOf(card) + side];
    const at = places.get(neighbour);
    if (!at) return 99;
    const strangeness = neighbour[1] === card[1] ? 0 : 2;
    return Math.abs(column + side - at.column) + (row === at.row ? 0 : 1.5) + strangeness;
  });
  return Math.min(...distances);
}
