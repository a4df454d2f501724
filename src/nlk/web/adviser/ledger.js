// The deal that the adviser follows, as all tabs share it. A tap is stored before any request.

import { asArray, asObject, Stored } from "../common/store.js";
import { draftFrom } from "./draft.js";

/**
 * A move that the rules have yet to accept.
 * @typedef {object} Entry
 * @property {string} move Or `stack:N`, for a tap on a stack before it was known whose turn it is.
 * @property {number} [seat] Who had made it, before something earlier was corrected.
 * @property {boolean} [doubtful] Whether it may have meant the keep that was made for the player.
 */

/**
 * @typedef {object} Sheet
 * @property {import("./draft.js").Draft} draft The position that the deal starts from.
 * @property {string[] | null} moves Those that the rules have accepted. Null in the editor.
 * @property {Entry[]} waiting Those that come after them, in order.
 * @property {"replace" | "insert" | "replay" | null} correcting Whether the next tap is to replace
 *   the first waiting move or go before it, or the waiting moves are being entered again.
 */

/**
 * The way to another sheet, for undo and redo. Its `moves` follow the first `shared`.
 * @typedef {Omit<Sheet, "draft"> & {shared: number, draft?: Sheet["draft"], future?: Patch[]}} Patch
 */

/**
 * `stamp` is new after each thing that the player does, and so tells a tab that it is behind.
 * @typedef {Sheet & {past: Patch[], future: Patch[], stamp: string}} Ledger
 */

const CORRECTING = /** @type {const} */ (["replace", "insert", "replay"]);

/** The first release stored `draft` and `moves` alone, which mean the same now. */
export const savedAdviser = new Stored("adviser", ledgerFrom);

/**
 * @param {unknown} found
 * @returns {Ledger}
 */
function ledgerFrom(found) {
  const { draft, past, future, stamp } = asObject(found);
  return {
    draft: draftFrom(draft),
    ...movesFrom(found),
    past: asArray(past).map(patchFrom),
    future: asArray(future).map(patchFrom),
    stamp: typeof stamp === "string" ? stamp : "",
  };
}

/**
 * @param {unknown} found
 * @returns {Omit<Sheet, "draft">}
 */
function movesFrom(found) {
  const { moves, waiting, correcting } = asObject(found);
  const isList = Array.isArray(moves) && moves.every((move) => typeof move === "string");
  const entries = asArray(waiting).flatMap(entryFrom);
  const mode = CORRECTING.find((known) => known === correcting) ?? null;
  return {
    moves: isList ? moves : null,
    waiting: entries,
    correcting: isList && !entries.length ? null : mode,
  };
}

/**
 * @param {unknown} found
 * @returns {Entry[]} None if it is damaged.
 */
function entryFrom(found) {
  const { move, seat, doubtful } = asObject(found);
  if (typeof move !== "string") return [];
  const known = Number.isInteger(seat) && { seat: Number(seat) };
  return [{ move, ...known, ...(doubtful === true && { doubtful }) }];
}

/**
 * @param {unknown} found
 * @returns {Patch}
 */
function patchFrom(found) {
  const { shared, draft, future } = asObject(found);
  return {
    ...movesFrom(found),
    shared: Number(shared) || 0,
    ...(!!draft && { draft: draftFrom(draft) }),
    ...(!!future && { future: asArray(future).map(patchFrom) }),
  };
}
