// The players round the felt. Play goes to the right: up, across the top, and down the left.

import { h } from "../common/dom.js";
import { Seat } from "./seat.js";

export class Seats {
  sides = ["bottom", "right", "top", "left"].map((side) => h("div", { class: `side ${side}` }));
  /** @type {Seat[]} */
  all = [];
  #bottom = -1;
  #onTap;

  /** @param {(seat: number) => void} onTap */
  constructor(onTap) {
    this.#onTap = onTap;
  }

  /**
   * @param {import("./board.js").Showing} showing
   * @param {Sitter[][]} namings
   */
  show(showing, namings) {
    const { players, bottom } = showing;
    if (players.length !== this.all.length || bottom !== this.#bottom) {
      this.#arrange(players.length, bottom);
    }
    for (const seat of this.all) seat.show(showing, namings);
  }

  /**
   * @param {number} count
   * @param {number} bottom
   */
  #arrange(count, bottom) {
    this.#bottom = bottom;
    this.all = Array.from({ length: count }, (_, seat) => new Seat(seat, () => this.#onTap(seat)));
    const waiting = [...this.all.slice(bottom), ...this.all.slice(0, bottom)];
    const flank = count > 6 ? 2 : 1;
    [1, flank, count - 1 - 2 * flank, flank].forEach((size, side) => {
      this.sides[side].replaceChildren(...waiting.splice(0, size).map((seat) => seat.element));
    });
  }
}
