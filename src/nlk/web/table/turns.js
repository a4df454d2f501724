// Sending this player's moves: tapped ones, premoves, and forced ones that play themselves.

import { preferences } from "../common/preferences.js";
import { follow } from "./premove.js";

/** @type {Record<string, number>} Long enough to see the card, at each pace. */
const FORCED_AFTER = { slow: 1000, normal: 650, fast: 350, instant: 50 };

export class Turns {
  /** @type {import("./premove.js").Premove | null} */
  #premove = null;
  /** @type {{deal: number, scene: Scene, seat: number | null} | null} */
  #now = null;
  #sent = "";
  #forced = 0;
  #connection;
  #onChange;
  /** Whether it is this player's turn. */
  active = false;

  /**
   * @param {TableConnection} connection
   * @param {() => void} onChange
   */
  constructor(connection, onChange) {
    this.#connection = connection;
    this.#onChange = onChange;
  }

  /** The move that waits for its turn, or for the server. */
  get marked() {
    return this.#sent || this.#premove?.move || null;
  }

  /**
   * @param {TableInfo} table
   * @param {Scene | null} scene
   */
  update({ deal, seat, paused, settings }, scene) {
    const free = deal && scene && seat !== null && !scene.result && !deal.abandoned && !paused;
    const now = free && !deal.seats[seat].covered ? { deal: deal.number, scene, seat } : null;
    if (now?.deal !== this.#now?.deal || now?.scene.step !== this.#now?.scene.step) this.#sent = "";
    this.#now = now;
    this.active = !!now && now.scene.turn === seat;

    const { keep, play } = follow(this.#premove, now && now.scene, seat);
    this.#premove = keep;
    clearTimeout(this.#forced);
    if (play) void this.#play(play);
    else if (this.active && scene?.legal.length === 1 && preferences.forcedMoves) {
      this.#forced = setTimeout(() => this.#play(scene.legal[0]), FORCED_AFTER[settings.pace]);
    }
  }

  /** @param {string} move */
  tap(move) {
    if (this.active) return void this.#play(move);
    const again = this.#premove?.move === move;
    this.#premove = this.#now && !again ? { move, scene: this.#now.scene } : null;
    this.#onChange();
  }

  /** @param {string} move */
  async #play(move) {
    if (!this.#now || this.#sent) return;
    const { deal, scene } = this.#now;
    this.#sent = move;
    const done = this.#connection.send({ type: "move", deal, step: scene.step, move });
    queueMicrotask(this.#onChange);
    if (!(await done) && this.#now?.scene.step === scene.step) {
      this.#sent = "";
      this.#onChange();
    }
  }
}
