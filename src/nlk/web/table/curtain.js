// At a table where several people pass one device: the curtain that stands in for the next hand.
// The device decides when it is drawn (nlk/device/passing.py), and sends no cards until it is not.

import { cardBack, cardWord } from "../board/cards.js";
import { write } from "../board/fit.js";
import { task } from "../board/narration.js";
import { button, fill, h, set } from "../common/dom.js";
import { phrase, t } from "../common/words.js";

/** A tap sooner than this after the curtain fell was the last player's, in milliseconds. */
const HANDED_OVER = 700;

export class Curtain {
  isPassed = false;
  /** @type {number | null} The seat whose owner it waits for. */
  #seat = null;
  #timer = 0;
  #words = h("p", { class: "fitted", role: "status" });
  #backs = h("div", { class: "backs" }, ...Array.from({ length: 5 }, cardBack));
  #reveal;
  #element;

  /** @param {Send} send */
  constructor(send) {
    const reveal = () => send({ type: "reveal", seat: this.#seat });
    this.#reveal = button("", reveal, { class: "button primary" });
    const row = h("div", { class: "row" }, this.#reveal);
    this.#element = h("div", { class: "interlude curtain" }, this.#backs, this.#words, row);
  }

  /** @param {DeviceState} state */
  update({ passed = false, curtain = null }) {
    if (curtain !== this.#seat) {
      clearTimeout(this.#timer);
      set(this.#reveal, { "aria-disabled": true });
      this.#timer = setTimeout(() => set(this.#reveal, { "aria-disabled": false }), HANDED_OVER);
    }
    [this.isPassed, this.#seat] = [passed, curtain];
  }

  /**
   * What the board shows otherwise than to one player. Everyone is looking at it, so nobody is
   * "you", and the seats stay where they are.
   * @param {TableInfo} table
   * @param {Scene | null} scene
   * @returns {Partial<import("../board/board.js").Showing>}
   */
  changes({ deal, seat, paused }, scene) {
    if (!this.isPassed || !deal) return {};
    const shared = { bottom: 0, reader: null };
    const called = (/** @type {number} */ who) => h("bdi", {}, deal.seats[who].name);
    if (paused || scene?.result) return shared;
    if (seat !== null) {
      if (seat !== (scene?.turn ?? deal.cutter)) return shared;
      const what = h("span", {}, ...(scene ? task(scene, cardWord) : [t("task.cut")]));
      return { ...shared, prompt: phrase("passing.task", { name: called(seat), task: what }) };
    }
    const next = this.#seat;
    write(
      this.#words,
      next === null ? [t("passing.all_out")] : phrase("passing.to", { name: called(next) }),
    );
    set(this.#backs, { hidden: next === null });
    set(fill(this.#reveal, t("passing.reveal")), { hidden: next === null });
    return { ...shared, panel: this.#element };
  }
}
