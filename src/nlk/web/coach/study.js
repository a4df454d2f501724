// A position and the moves from it, on a board. Whoever runs the game applies the rules.

import { Board } from "../board/board.js";
import { toast } from "../common/dialogs.js";
import { explain } from "../common/words.js";
import { transport } from "../transport/index.js";
import { pause } from "../transport/pause.js";
import { insist } from "./insist.js";

export class Study {
  /** @type {Position} */
  position = { players: 4, turn: 0 };
  /** @type {string[]} */
  moves = [];
  /** @type {Studied | undefined} */
  now;
  /** @type {AbortController | undefined} Of the action that is under way. */
  #running;
  /** @type {Played[]} */
  #fresh = [];
  #onFailure;

  /**
   * @param {(move: string) => unknown} onMove
   * @param {(error: unknown) => void} onFailure For what trying again at once would not mend.
   */
  constructor(onMove, onFailure = (error) => toast(explain(error))) {
    this.board = new Board((move) => this.act(() => onMove(move)));
    this.#onFailure = onFailure;
  }

  /**
   * Does this unless another action is under way.
   * @param {() => unknown} action
   */
  async act(action) {
    if (!this.#running) await this.interrupt(action);
  }

  /**
   * Does this at once. An action that is under way ends in the `go` or `wait` that it is in.
   * @param {() => unknown} action
   */
  async interrupt(action) {
    this.#running?.abort();
    const running = (this.#running = new AbortController());
    try {
      await action();
    } catch (error) {
      if (!running.signal.aborted) this.#onFailure(error);
    } finally {
      if (this.#running === running) this.#running = undefined;
    }
  }

  /** @param {number} milliseconds */
  async wait(milliseconds) {
    const signal = this.#running?.signal;
    await pause(milliseconds);
    if (signal?.aborted) throw signal.reason;
  }

  /**
   * Goes to these moves, waiting out a broken network. If they are refused, nothing changes.
   * @param {string[]} moves
   * @returns {Promise<Studied>}
   */
  async go(moves, { advise = false, position = this.position } = {}) {
    const now = await insist(() => transport.study(position, moves, advise), this.#running?.signal);
    const isNext = position === this.position && moves.length === this.moves.length + 1;
    this.#fresh = isNext ? now.steps.slice(-1) : [];
    Object.assign(this, { position, moves, now });
    return now;
  }

  /** @param {Omit<import("../board/board.js").Showing, "scene">} showing */
  show(showing) {
    const { scene = null, steps = [] } = this.now ?? {};
    this.board.show({ scene, last: steps.at(-1), ...showing }, this.#fresh.splice(0));
  }
}
