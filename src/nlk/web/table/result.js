// How a deal ended for everyone: the order of going out, and each player's losses so far.

import { face } from "../board/faces.js";
import { write } from "../board/fit.js";
import { namings } from "../board/names.js";
import { h, list, set } from "../common/dom.js";
import { t } from "../common/words.js";

export class Result {
  #heading = h("p", { class: "fitted" });
  #standings = h("ol", { class: "standings" });
  element = h("div", { class: "result" }, this.#heading, this.#standings);

  /**
   * @param {TableInfo} table
   * @param {Scene | null} scene
   */
  show({ deal, evening, seat: mine }, scene) {
    set(this.element, { hidden: !deal || !scene?.result });
    if (!deal || !scene?.result) return;
    const { loser } = scene.result;
    const mark = deal.undos > 0 && h("b", { class: "undo-mark" }, t("undo.mark"));
    write(this.#heading, [t("result.heading"), mark], [t("result.heading.short"), mark]);
    const others = [...deal.seats.keys()].filter((seat) => !scene.out.includes(seat));
    others.sort((a, b) => Number(a === loser) - Number(b === loser));
    const named = namings(deal.seats);
    list(
      this.#standings,
      [...scene.out, ...others],
      (seat) => `${deal.number} ${seat}`,
      (seat) => {
        const lines = ["who", "score"].map((kind) => h("span", { class: `${kind} fitted` }));
        return h("li", { title: deal.seats[seat].name }, face(deal.seats[seat]), ...lines);
      },
      (row, seat) => {
        const [who, score] = /** @type {HTMLElement[]} */ ([...row.children].slice(1));
        const place = scene.out.indexOf(seat) + 1;
        const rank = place > 0 && h("b", {}, `${place}. `);
        const { id } = deal.seats[seat];
        const count = evening?.tally.find(({ player }) => player === id)?.losses ?? 0;
        write(who, ...named.map((players) => [rank, h("bdi", {}, players[seat].name)]));
        write(score, [t("result.losses", { count })]);
        set(row, { "data-mine": seat === mine, "data-lost": seat === loser });
      },
    );
  }
}
