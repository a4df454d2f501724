// Taps and keys that were meant for a turn which has just passed. Times are milliseconds.

/** Nobody answers a new scene faster than this. */
const REACTION = 450;
/** A player who was about to make the move by hand may still do so for this long. */
const INTENTION = 1000;

export class LateTaps {
  #last = { move: "", phase: 0, automatic: false, time: -Infinity };

  /**
   * @param {string} move The player's own, just sent.
   * @param {Scene} scene
   * @param {boolean} automatic Whether it played itself.
   */
  note(move, { phase }, automatic) {
    this.#last = { move, phase, automatic, time: Date.now() };
  }

  /**
   * @param {string} move
   * @param {Scene} scene
   * @param {boolean} active Whether it would be played now, and not queued.
   */
  isLate(move, scene, active) {
    const last = this.#last;
    const since = Date.now() - last.time;
    if (!last.automatic) return !active && move === last.move && since < INTENTION;
    // When the phase changes, the hand appears where Draw was.
    return since < (move === last.move || scene.phase !== last.phase ? INTENTION : REACTION);
  }
}
