// The turn timer's bar, and the offer of a bot for someone who keeps the table waiting.

import { write } from "../board/fit.js";
import { namings } from "../board/names.js";
import { button, h, set } from "../common/dom.js";
import { t } from "../common/words.js";

export class Waiting {
  bar = h("div", { class: "timer" });
  #player = "";
  #due = 0;

  /** @param {Send} send */
  constructor(send) {
    const cover = () => send({ type: "cover", player: this.#player });
    this.offer = button("", cover, { class: "button fitted", "data-stressed": true, hidden: true });
  }

  /**
   * @param {TableInfo} table
   * @param {State} state
   */
  show({ deal, paused, settings, you }, { scene, waited, grace }) {
    clearTimeout(this.#due);
    set(this.offer, { hidden: true });
    this.bar.getAnimations().forEach((animation) => animation.cancel());
    const mover = deal && scene && !scene.result && !paused && deal.seats[scene.turn];
    if (!mover || mover.bot || mover.covered) return;
    if (settings.timer) {
      const timing = { duration: settings.timer * 1000, delay: -waited * 1000 };
      this.bar.animate({ transform: ["scaleX(1)", "scaleX(0)"] }, timing);
    }
    if (you && mover.id !== you) {
      this.#player = mover.id;
      const offers = namings(deal.seats).map((named) =>
        t("offer_cover", { name: named[scene.turn].name }),
      );
      write(set(this.offer, { "aria-label": offers[0] }), ...offers.map((offer) => [offer]));
      this.#due = setTimeout(
        () => set(this.offer, { hidden: false }),
        (grace - waited) * 1000 + 100,
      );
    }
  }
}
