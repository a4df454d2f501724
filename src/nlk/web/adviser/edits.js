// What the player can do to the ledger. Each gives a new one, and none needs the rules.

import { cleared } from "./draft.js";
import { record } from "./undo.js";

/** @typedef {import("./ledger.js").Ledger} Ledger */
/** @typedef {import("./ledger.js").Entry} Entry */

/**
 * A tapped move joins the queue, unless it answers what holds the queue up.
 * @param {Ledger} ledger
 * @param {string} move
 * @param {import("./booking.js").Obstacle["kind"]} [obstacle]
 * @returns {Ledger}
 */
export function tap(ledger, move, obstacle) {
  const { waiting, correcting } = ledger;
  if (correcting) {
    const replaces = correcting === "replace" || obstacle === "ruling";
    const later = replaces ? waiting.slice(1) : waiting;
    return { ...ledger, waiting: [{ move }, ...later], correcting: "replay" };
  }
  if (obstacle === "choice" && !move.startsWith("draw")) {
    return { ...ledger, waiting: [{ move }, ...waiting] };
  }
  // No card is drawn or played twice running, so this is impatience. Two takes or gifts may be real.
  const isRepeat = move === waiting.at(-1)?.move && !/^(take|stack)/.test(move);
  return isRepeat ? ledger : record(ledger, { waiting: [...waiting, { move }] });
}

/**
 * Goes back to just before a move. It and all later ones wait to be entered again.
 * @param {Ledger} ledger
 * @param {Played[]} steps All of the deal's.
 * @param {number} index
 * @param {"replace" | "insert" | "remove"} how
 * @returns {Ledger}
 */
export function correctMove(ledger, steps, index, how) {
  const [moves, waiting] = [ledger.moves?.slice(0, index), reopened(ledger, steps, index)];
  if (how !== "remove") return record(ledger, { moves, waiting, correcting: how });
  return leaveOut(record(ledger, { moves, waiting, correcting: "replay" }));
}

/**
 * Goes back to the editor. All the moves wait to be entered again.
 * @param {Ledger} ledger
 * @param {Played[]} steps
 * @returns {Ledger}
 */
export function correctSetUp(ledger, steps) {
  return record(ledger, { moves: null, waiting: reopened(ledger, steps, 0), correcting: "replay" });
}

/** @type {(ledger: Ledger, steps: Played[], index: number) => Entry[]} */
export function reopened({ moves, waiting }, steps, index) {
  const entries = (moves ?? []).map((move, at) => ({ move, seat: steps[at]?.seat }));
  return [...entries.slice(index), ...waiting];
}

/**
 * Drops the first waiting move, and with a draw its keep.
 * @param {Ledger} ledger
 */
export function leaveOut(ledger) {
  const [first, second] = ledger.waiting;
  const count = first?.move.startsWith("draw") && second?.move === "keep" ? 2 : 1;
  return goOnWith(ledger, ledger.waiting.slice(count));
}

/** @param {Ledger} ledger */
export const dropWaiting = (ledger) => goOnWith(ledger, []);

/**
 * Enters the waiting moves for whoever is now on the move at each.
 * @param {Ledger} ledger
 */
export const shiftSeats = (ledger) =>
  goOnWith(
    ledger,
    ledger.waiting.map(({ move }) => ({ move })),
  );

/**
 * @param {Ledger} ledger
 * @param {Entry[]} waiting
 * @returns {Ledger}
 */
export function goOnWith(ledger, waiting) {
  return { ...ledger, waiting, correcting: ledger.correcting && waiting.length ? "replay" : null };
}

/**
 * Leaves the editor for the board.
 * @param {Ledger} ledger
 */
export const start = (ledger) => goOnWith({ ...ledger, moves: [] }, ledger.waiting);

/**
 * @param {Ledger} ledger
 * @returns {Ledger}
 */
export function startAnother(ledger) {
  const blank = { moves: null, waiting: [], correcting: null, past: [], future: [] };
  return { ...ledger, ...blank, draft: cleared(ledger.draft) };
}
