// Telling what the rules say of a move from everything else that can go wrong with a request.

import { RefusedError } from "../transport/errors.js";

/** The codes of nlk.rules.Refusal. */
const ILLEGAL_MOVES = [
  "deal_over",
  "still_collecting",
  "collecting_over",
  "nothing_to_keep",
  "keep_or_give",
  "must_draw",
  "nothing_to_give",
  "no_such_seat",
  "own_stack",
  "empty_stack",
  "does_not_fit",
  "unnamed_draw",
  "not_in_talon",
  "not_next_card",
  "not_in_hand",
  "does_not_beat",
  "nothing_to_take",
  "already_out",
];

/**
 * Whether the rules have refused a move.
 * @param {unknown} error
 */
export const isRuling = (error) =>
  error instanceof RefusedError && ILLEGAL_MOVES.includes(error.code);
