// Forced moves that play themselves: whether they do, and after how long. Times are milliseconds.

import { preferences } from "../common/preferences.js";

const BEFORE_DRAW = 300;
/** Long enough to see the card that is kept, taken or led. */
const BEFORE_CARD = 400;
const AFTER_TRUMP = 1800;
const AFTER_GOING_OUT = 1000;
const AFTER_TRICK = 800;
/** A learner also reads why the move is forced. */
const WHEN_GUIDED = 1500;
/** @type {Record<string, number>} */
const PACE_FACTORS = { slow: 1.8, normal: 1, fast: 0.5, instant: 0.1 };

/** These stand in for a player's own thinking times, until there are as many of those. */
const USUAL_THINKING = [1600, 2600, 1000, 4000, 700, 6000];
const THINKING_KEPT = 12;
/** A longer wait was an absence, and nobody wants it copied. */
const LONGEST_THINKING = 8000;
const JITTER = 1.4;

/**
 * The preference that decides whether forced moves play themselves in this deal.
 * @param {DealInfo | null} deal
 */
export function forcedPreference(deal) {
  return deal?.among_bots ? "forcedAmongBots" : "forcedMoves";
}

export class ForcedMoves {
  /** @type {number[]} This player's latest times over real choices in phase 2, newest first. */
  #thinking = [];
  #guided;

  /** @param {boolean} guided Whether this is the tutorial's deal. */
  constructor(guided) {
    this.#guided = guided;
  }

  /** @param {DealInfo} deal */
  playThemselves(deal) {
    return preferences[forcedPreference(deal)];
  }

  /** @param {number} time How long the player took over a real choice in phase 2. */
  noteThinking(time) {
    this.#thinking = [Math.min(time, LONGEST_THINKING), ...this.#thinking].slice(0, THINKING_KEPT);
  }

  /**
   * How long the only legal move of a scene waits.
   * @param {DealInfo} deal
   * @param {Scene} scene
   * @param {Played | undefined} last The move that led to it.
   * @param {string} pace
   */
  delay(deal, scene, last, pace) {
    // That a move is forced tells of a hidden hand, and a steady delay would give it away.
    if (scene.phase === 2 && !deal.among_bots && !deal.open_hands) return this.#likeThinking();
    const longest = Math.max(
      scene.legal[0] === "draw" ? BEFORE_DRAW : BEFORE_CARD,
      this.#guided ? WHEN_GUIDED : 0,
      last?.began_shedding ? AFTER_TRUMP : 0,
      last?.went_out ? AFTER_GOING_OUT : 0,
      last?.set_aside.length ? AFTER_TRICK : 0,
    );
    return longest * PACE_FACTORS[pace];
  }

  #likeThinking() {
    const times = [...this.#thinking, ...USUAL_THINKING.slice(this.#thinking.length)];
    const time = times[Math.floor(Math.random() * times.length)];
    return Math.min(time * JITTER ** (2 * Math.random() - 1), LONGEST_THINKING);
  }
}
