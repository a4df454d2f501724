// A position as the adviser's editor holds it, and as the browser keeps it with its moves.

import { RANKS, SUITS } from "../board/deck.js";
import { asArray, asObject, Stored, withDefaults } from "../common/store.js";
import { t } from "../common/words.js";
import { CHOICES, DEFAULT_RULES, rulesOf } from "../table/setting-values.js";

/**
 * @typedef {object} Layout
 * @property {number} seats
 * @property {number} phase
 * @property {number} turn
 * @property {string} trump
 * @property {number} size The trick's size. Like `played`, it is 0 for what the cards show.
 * @property {number} played
 * @property {string} names As typed, with commas.
 * @property {string[][]} piles Each seat's cards, bottom first, and at TRICK the trick's.
 */
/** @typedef {Layout & HouseRules} Draft */

export const TRICK = 9;
export const COUNTS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

const BLANK = { seats: 4, phase: 1, turn: 0, trump: "h", size: 0, played: 0, names: "" };
const ALLOWED = {
  ...CHOICES,
  phase: [1, 2],
  turn: COUNTS,
  trump: SUITS,
  size: COUNTS,
  played: COUNTS,
};

/** The adviser's position, and the moves made from it. `moves` is null while it is set up. */
export const savedAdviser = new Stored("adviser", (found) => {
  const { draft, moves } = asObject(found);
  const isList = Array.isArray(moves) && moves.every((move) => typeof move === "string");
  return { draft: draftFrom(draft), moves: isList ? /** @type {string[]} */ (moves) : null };
});

/**
 * @param {unknown} found
 * @returns {Draft}
 */
function draftFrom(found) {
  const unused = new Set(deckOf(9));
  const piles = Array.from({ length: TRICK + 1 }, (_, pile) =>
    asArray(asArray(asObject(found).piles)[pile])
      .filter((card) => typeof card === "string")
      .filter((card) => unused.delete(card)),
  );
  const draft = withDefaults(found, { ...BLANK, ...DEFAULT_RULES }, ALLOWED);
  return { ...draft, turn: Math.min(draft.turn, draft.seats - 1), piles };
}

/** @param {number} seats */
export const lowestRank = (seats) => 11 - seats;

/** @param {number} seats */
export function deckOf(seats) {
  const ranks = [...RANKS.slice(lowestRank(seats) - 2)];
  return ranks.flatMap((rank) => SUITS.map((suit) => rank + suit));
}

/**
 * The piles as far as the draft's seats and phase have room for them. The draft keeps the other
 * cards, so that running through a menu with the arrow keys loses nothing.
 * @param {Draft} draft
 */
export function pilesInUse({ piles, seats, phase }) {
  const deck = deckOf(seats);
  return piles.map((cards, pile) =>
    (pile === TRICK ? phase === 2 : pile < seats)
      ? cards.filter((card) => deck.includes(card))
      : [],
  );
}

/** @param {Draft} draft */
export function namesOf({ names, seats }) {
  const given = names
    .split(/[,、，]/)
    .map((name) => [...name.replace(/\p{C}/gu, "").trim()].slice(0, 20).join(""));
  return Array.from(
    { length: seats },
    (_, seat) => given[seat] || t("adviser.seat", { number: seat + 1 }),
  );
}

/**
 * @param {Draft} draft
 * @returns {Position}
 */
export function positionOf(draft) {
  const { seats, phase, turn, trump, size, played } = draft;
  const common = { players: seats, rules: rulesOf(draft), phase, turn };
  const piles = pilesInUse(draft);
  const [held, table] = [piles.slice(0, seats), piles[TRICK]];
  if (phase === 1) return { ...common, stacks: held, drawn: null, must_draw: false };
  const holders = held.filter((hand) => hand.length).length;
  return {
    ...common,
    hands: held,
    table,
    trump,
    trick_size: size || holders,
    played: played || table.length,
  };
}
