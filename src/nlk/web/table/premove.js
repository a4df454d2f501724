// A move chosen before one's turn. It is meant for one trick, and is dropped rather than misplayed.

/** @typedef {{move: string, scene: Scene}} Premove `scene` is the latest that it has outlived. */

/**
 * Whether a move can be queued: in phase 2, a card in the player's hand, or a take.
 * @param {string} move
 * @param {Scene} scene
 * @param {number} seat
 */
export function canQueue(move, scene, seat) {
  const hand = (scene.phase === 2 && scene.piles[seat].hand) || [];
  return move === "take" ? hand.length > 0 && !!scene.to_take : hand.includes(move);
}

/**
 * What becomes of a premove when the next scene comes.
 * @param {Premove} premove
 * @param {Scene} scene
 * @param {Played[]} steps The moves that came with the scene.
 * @param {number} seat
 * @returns {"wait" | "play" | "drop"}
 */
export function fateOf({ move, scene: before }, scene, steps, seat) {
  if (!isSameTrick(before, scene, steps)) return "drop";
  if (move === "take" && scene.to_take !== before.to_take) return "drop";
  if (scene.turn !== seat) return "wait";
  return scene.legal.includes(move) ? "play" : "drop";
}

/**
 * @param {Scene} before
 * @param {Scene} after
 * @param {Played[]} steps
 */
function isSameTrick(before, after, steps) {
  const between = steps.filter(({ step }) => step > before.step);
  // After a gap in the news, a trick may have ended unseen.
  if (between.length !== after.step - before.step) return false;
  let lying = before.trick.length;
  return between.every(({ kind, set_aside }) => {
    lying += kind === "take" ? -1 : 1;
    return lying > 0 && !set_aside.length;
  });
}
