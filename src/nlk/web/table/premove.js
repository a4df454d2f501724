// A move chosen before one's turn. It is meant for one trick, and is dropped rather than misplayed.

/** @typedef {{move: string, scene: Scene}} Premove */

/**
 * What becomes of a premove when the next scene comes.
 * @param {Premove | null} premove
 * @param {Scene | null} scene
 * @param {number | null} seat
 * @returns {{keep: Premove | null, play: string | null}}
 */
export function follow(premove, scene, seat) {
  const dropped = { keep: null, play: null };
  if (!premove || !scene || scene.result) return dropped;
  const { move, scene: before } = premove;
  // After a gap, a trick may have ended unseen.
  const moves = scene.step - before.step;
  if (moves < 0 || moves > 1 || (moves && !scene.trick.length)) return dropped;
  if (move === "take" && scene.to_take !== before.to_take) return dropped;
  if (scene.turn !== seat) return { keep: { move, scene }, play: null };
  return { keep: null, play: scene.legal.includes(move) ? move : null };
}
