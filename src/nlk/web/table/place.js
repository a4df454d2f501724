// A place in a deal. Every request about a move names one, so that a late copy of it is refused.

/** @typedef {{deal: number, undos: number, step: number}} Place */

/**
 * @param {DealInfo} deal
 * @param {Scene} scene
 * @returns {Place}
 */
export function placeOf(deal, scene) {
  return { deal: deal.number, undos: deal.undos, step: scene.step };
}

/**
 * Whether two places lie in one deal with no undo between them.
 * @param {Place | null | undefined} a
 * @param {Place | null | undefined} b
 */
export function isSameRun(a, b) {
  return a?.deal === b?.deal && a?.undos === b?.undos;
}

/**
 * @param {Place | null | undefined} a
 * @param {Place | null | undefined} b
 */
export function isSamePlace(a, b) {
  return isSameRun(a, b) && a?.step === b?.step;
}
