// A position as the adviser's editor holds it: what has been entered, and what is yet to be asked.

import { RANKS, SUITS } from "../board/deck.js";
import { asArray, asObject, withDefaults } from "../common/store.js";
import { t } from "../common/words.js";
import { CHOICES, DEFAULT_RULES, rulesOf } from "../table/setting-values.js";

/**
 * @typedef {object} Layout
 * @property {number} seats
 * @property {number} phase
 * @property {number} turn
 * @property {string} trump
 * @property {number} size The trick's size.
 * @property {number} played How many cards were played to the trick.
 * @property {string} names As typed, with commas.
 * @property {string[][]} piles Each seat's cards, bottom first, and at TRICK the trick's.
 */
/** @typedef {Layout & HouseRules} Draft */
/** @typedef {keyof typeof UNANSWERED} Question */

export const TRICK = 9;
/** What the cards may not show, and each one's value until the player has said. */
export const UNANSWERED = { trump: "", turn: -1, size: 0, played: 0 };

const COUNTS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const BLANK = { seats: 4, phase: 1, names: "", ...UNANSWERED };
const ALLOWED = {
  ...CHOICES,
  phase: [1, 2],
  turn: COUNTS,
  trump: SUITS,
  size: COUNTS,
  played: COUNTS,
};

/**
 * A sound draft of whatever was stored.
 * @param {unknown} found
 * @returns {Draft}
 */
export function draftFrom(found) {
  const unused = new Set(deckOf(9));
  const piles = Array.from({ length: TRICK + 1 }, (_, pile) =>
    asArray(asArray(asObject(found).piles)[pile])
      .filter((card) => typeof card === "string")
      .filter((card) => unused.delete(card)),
  );
  const draft = { ...withDefaults(found, { ...BLANK, ...DEFAULT_RULES }, ALLOWED), piles };
  for (const question of /** @type {const} */ (["turn", "size", "played"])) {
    if (!answersTo(question, draft).includes(draft[question])) {
      draft[question] = UNANSWERED[question];
    }
  }
  return draft;
}

/**
 * The same people and rules, with no cards.
 * @param {Draft} draft
 */
export const cleared = (draft) => draftFrom({ ...draft, ...UNANSWERED, piles: [] });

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

/** @param {Draft} draft Each seat's stack or hand. */
export const heldIn = (draft) => pilesInUse(draft).slice(0, draft.seats);

/** @param {Draft} draft */
export const holdersIn = (draft) => heldIn(draft).filter((cards) => cards.length).length;

/** @param {Draft} draft Whether no card has been drawn, so that the first seat usually begins. */
export const isNewDeal = (draft) =>
  draft.phase === 1 && heldIn(draft).every((cards) => cards.length <= 1);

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
 * What the cards leave open. Only these are shown, and only their answers count.
 * @param {Draft} draft
 * @returns {Question[]}
 */
export function questionsOf(draft) {
  if (draft.phase === 1) return ["turn"];
  /** @type {Question[]} */
  const questions = ["trump", "turn"];
  if (!pilesInUse(draft)[TRICK].length) return questions;
  // Someone may have gone out since the lead, and cards may have been taken.
  if (holdersIn(draft) < draft.seats) questions.push("size");
  if (draft.trick === "played") questions.push("played");
  return questions;
}

/**
 * @param {Question} question
 * @param {Draft} draft
 * @returns {(string | number)[]}
 */
export function answersTo(question, { seats }) {
  if (question === "trump") return SUITS;
  if (question === "size") return COUNTS.slice(2, seats + 1);
  return COUNTS.slice(question === "turn" ? 0 : 1, seats);
}

/**
 * @param {Draft} draft
 * @returns {Position}
 */
export function positionOf(draft) {
  const { seats, phase, trump } = draft;
  const common = { players: seats, rules: rulesOf(draft), phase, turn: Math.max(draft.turn, 0) };
  if (phase === 1) return { ...common, stacks: heldIn(draft), drawn: null, must_draw: false };
  const [table, asked] = [pilesInUse(draft)[TRICK], questionsOf(draft)];
  // The first release started a deal with these two unanswered, and went by the cards.
  const size = (asked.includes("size") && draft.size) || holdersIn(draft);
  const played = (asked.includes("played") && draft.played) || table.length;
  return { ...common, hands: heldIn(draft), table, trump, trick_size: size, played };
}

/**
 * The first thing that must be entered before the deal can start, if there is any.
 * @param {Draft} draft
 * @returns {Question | "first_cards" | "hands" | undefined}
 */
export function missingFrom(draft) {
  // In phase 1 cards only move between stacks, so there are never fewer than were dealt.
  if (draft.phase === 1 && heldIn(draft).flat().length < draft.seats) return "first_cards";
  if (draft.phase === 2 && holdersIn(draft) < 2) return "hands";
  if (isNewDeal(draft)) return undefined;
  return questionsOf(draft).find((question) => draft[question] === UNANSWERED[question]);
}
