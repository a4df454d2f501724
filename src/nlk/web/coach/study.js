// A position and the moves from it, on a board. The server applies the rules at every change.

import { Board } from "../board/board.js";
import { toast } from "../common/dialogs.js";
import { explain } from "../common/words.js";
import { transport } from "../transport/index.js";

const IDLE_CHECK = 50;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export class Study {
  /** @type {Position} */
  position = { players: 4, turn: 0 };
  /** @type {string[]} */
  moves = [];
  /** @type {Studied | undefined} */
  now;
  #busy = false;
  /** @type {Played[]} */
  #fresh = [];

  /** @param {(move: string) => unknown} onMove */
  constructor(onMove) {
    this.board = new Board((move) => this.act(() => onMove(move)));
  }

  /**
   * Does one thing at a time, and says what went wrong.
   * @param {() => unknown} action
   */
  async act(action) {
    if (this.#busy) return;
    this.#busy = true;
    try {
      await action();
    } catch (error) {
      toast(explain(error));
    } finally {
      this.#busy = false;
    }
  }

  /** Resolves once `act` would take an action. */
  async idle() {
    while (this.#busy) await pause(IDLE_CHECK);
  }

  /**
   * Goes to these moves. If the server refuses them, nothing changes.
   * @param {string[]} moves
   * @returns {Promise<Studied>}
   */
  async go(moves, { advise = false, position = this.position } = {}) {
    const now = await transport.study(position, moves, advise);
    this.#fresh = moves.length === this.moves.length + 1 ? now.steps.slice(-1) : [];
    Object.assign(this, { position, moves, now });
    return now;
  }

  /** @param {Omit<import("../board/board.js").Showing, "scene">} showing */
  show(showing) {
    const { scene = null, steps = [] } = this.now ?? {};
    this.board.show({ scene, last: steps.at(-1), ...showing }, this.#fresh.splice(0));
  }
}
