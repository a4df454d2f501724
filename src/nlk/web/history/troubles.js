// Words for a store that is full, blocked or too new. The device's own speak of a deal in play.

import { explain, t } from "../common/words.js";
import { RefusedError } from "../transport/errors.js";

const TROUBLES = ["store_full", "store_blocked", "stored_too_new"];

/**
 * @param {unknown} error
 * @returns {error is RefusedError}
 */
export const isStoreTrouble = (error) =>
  error instanceof RefusedError && TROUBLES.includes(error.code);

/** @param {unknown} error */
export const explainTrouble = (error) =>
  isStoreTrouble(error) ? t(`history.unkept.${error.code}`) : explain(error);
