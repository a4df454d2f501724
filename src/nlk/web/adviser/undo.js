// Undo and redo. A step is one tap, or one whole correction.

/** @typedef {import("./ledger.js").Ledger} Ledger */
/** @typedef {import("./ledger.js").Patch} Patch */
/** @typedef {import("./ledger.js").Sheet} Sheet */

/** Beyond these, undo still takes back moves, but no longer corrections. */
const STEPS_KEPT = 200;

/**
 * Makes a change that can be undone.
 * @param {Ledger} ledger
 * @param {Partial<Sheet>} changes
 * @returns {Ledger}
 */
export function record(ledger, changes) {
  const next = { ...ledger, ...changes };
  const back = { ...patchBetween(next, ledger), future: ledger.future };
  return { ...next, past: [...ledger.past, back].slice(-STEPS_KEPT), future: [] };
}

/**
 * Forgets the last step, which came to nothing. What could be redone before it can be again.
 * @param {Ledger} ledger
 * @returns {Ledger}
 */
export function unrecord(ledger) {
  return { ...ledger, past: ledger.past.slice(0, -1), future: ledger.past.at(-1)?.future ?? [] };
}

/** @param {Ledger} ledger */
export const canUndo = ({ past, moves, waiting }) =>
  past.length + waiting.length > 0 || !!moves?.length;

/**
 * @param {Ledger} ledger
 * @returns {Ledger}
 */
export function undo(ledger) {
  if (!canUndo(ledger)) return ledger;
  const back = ledger.past.at(-1);
  const before = back ? patched(ledger, back) : withoutLastMove(ledger);
  const future = [...ledger.future, patchBetween(before, ledger)];
  return { ...before, past: ledger.past.slice(0, -1), future };
}

/**
 * @param {Ledger} ledger
 * @returns {Ledger}
 */
export function redo(ledger) {
  const onward = ledger.future.at(-1);
  if (!onward) return ledger;
  const after = patched(ledger, onward);
  const past = [...ledger.past, patchBetween(after, ledger)];
  return { ...after, past, future: ledger.future.slice(0, -1) };
}

/**
 * Undoes a correction that was begun, and leaves no trace of it.
 * @param {Ledger} ledger
 * @returns {Ledger}
 */
export const cancel = (ledger) => ({ ...undo(ledger), future: unrecord(ledger).future });

/**
 * A keep goes with its draw, or a forced one would only be made again.
 * @param {Ledger} ledger
 * @returns {Ledger}
 */
function withoutLastMove(ledger) {
  const { moves, waiting } = ledger;
  if (waiting.length || !moves) return { ...ledger, waiting: [], correcting: null };
  return { ...ledger, moves: moves.slice(0, moves.at(-1) === "keep" ? -2 : -1) };
}

/**
 * A patch stays good while waiting moves are accepted, since that only adds to the moves.
 * @param {Sheet} from
 * @param {Sheet} to
 * @returns {Patch}
 */
function patchBetween(from, { draft, moves, waiting, correcting }) {
  let shared = 0;
  while (moves && shared < moves.length && moves[shared] === from.moves?.[shared]) shared++;
  // In the editor, the draft may yet change.
  const needsDraft = !from.moves || JSON.stringify(from.draft) !== JSON.stringify(draft);
  const rest = moves && moves.slice(shared);
  return { shared, moves: rest, waiting, correcting, ...(needsDraft && { draft }) };
}

/**
 * @param {Ledger} ledger
 * @param {Patch} patch
 * @returns {Ledger}
 */
function patched(ledger, { shared, moves, waiting, correcting, draft = ledger.draft }) {
  const whole = moves && [...(ledger.moves ?? []).slice(0, shared), ...moves];
  return { ...ledger, draft, moves: whole, waiting, correcting };
}
