// What becomes of the next waiting move. Where it could go to the wrong player, the queue stops.

import { goOnWith } from "./edits.js";

/** @typedef {import("./ledger.js").Ledger} Ledger */

/**
 * Why the first waiting move is not entered.
 * - `replace`, `insert`: the player has gone back to it, to correct the deal there.
 * - `ruling`: the rules refuse it, with this `error`.
 * - `choice`: it is a draw, but the card before it was neither kept nor given.
 * - `seat`: it was one player's, and after a correction would be another's.
 * - `doubt`: it may have meant a keep that is made already, or else a gift.
 * @typedef {object} Obstacle
 * @property {"replace" | "insert" | "ruling" | "choice" | "seat" | "doubt"} kind
 * @property {unknown} [error]
 */

/** @typedef {{moves: string[], count: number}} Booking These moves, for so many waiting ones. */

/** @param {Scene} scene */
export const mustKeep = (scene) => scene.legal.join() === "keep";

/**
 * @param {Ledger} ledger
 * @param {Scene} scene After the ledger's moves.
 * @param {number} most How many moves to try at once, after a correction.
 * @returns {Booking | Obstacle | null} Null if there is nothing to do.
 */
export function nextBooking({ waiting, correcting }, scene, most) {
  if (correcting === "replace" || correcting === "insert") return { kind: correcting };
  const [first] = waiting;
  const isOthers = first?.seat !== undefined && first.seat !== scene.turn;
  const keepsOrGives = !!correcting && !isOthers && /^(keep|give)/.test(first.move);
  if (mustKeep(scene) && !keepsOrGives) return { moves: ["keep"], count: 0 };
  if (!first) return null;

  const move = meaningOf(first.move, scene);
  if (first.doubtful)
    return scene.legal.includes(move) ? { kind: "doubt" } : { moves: [], count: 1 };
  if (scene.drawn && move.startsWith("draw")) return { kind: "choice" };
  if (isOthers && !scene.result) return { kind: "seat" };
  const moves = [move];
  for (const entry of correcting ? waiting.slice(1, most) : []) {
    if (entry.move.startsWith("stack")) break;
    moves.push(entry.move);
  }
  return { moves, count: moves.length };
}

/**
 * A tap on a stack keeps the drawn card if the stack is the mover's, and else gives a card.
 * @param {string} move
 * @param {Scene} scene
 */
export function meaningOf(move, scene) {
  if (move === `stack:${scene.turn}` && scene.drawn) return "keep";
  return move.replace("stack", "give");
}

/**
 * How many of the moves that were tried went to the players who had made them.
 * @param {Ledger} ledger
 * @param {Booking} booking
 * @param {Played[]} steps The latest, with the booking's at their end.
 */
export function countUnshifted({ waiting }, { count }, steps) {
  const made = steps.slice(steps.length - count);
  const shifted = made.findIndex(({ seat }, at) => (waiting[at].seat ?? seat) !== seat);
  return shifted < 0 ? count : shifted;
}

/**
 * The ledger once the rules have accepted a booking.
 * @param {Ledger} ledger
 * @param {Booking} booking
 * @param {number} turn The seat that was on the move.
 * @returns {Ledger}
 */
export function booked(ledger, { moves, count }, turn) {
  const waiting = ledger.waiting.slice(count);
  // The keep was made for the player, who may have tapped it too before they saw that.
  if (!count && ["keep", `stack:${turn}`].includes(waiting[0]?.move)) {
    waiting[0] = { ...waiting[0], doubtful: true };
  }
  return goOnWith({ ...ledger, moves: [...(ledger.moves ?? []), ...moves] }, waiting);
}
