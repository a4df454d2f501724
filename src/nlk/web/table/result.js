// How a deal ended for everyone: the order of going out, and each player's losses so far.

import { face } from "../board/faces.js";
import { write } from "../board/fit.js";
import { namings } from "../board/names.js";
import { h, list, set } from "../common/dom.js";
import { t } from "../common/words.js";

/**
 * Who will miss the next deal, in ever shorter wordings. None if everybody is in.
 * @param {TableInfo} table
 */
export function leftOutWordings({ members, left_out: ids }) {
  if (!ids.length) return [];
  const lists = namings(members).map((named) => named.filter(({ id }) => ids.includes(id)));
  const names = lists.map((people) => people.map(({ name }) => name).join(t("home.comma")));
  return [
    ...names.map((listed) => t("left_out", { names: listed })),
    t("left_out.count", { count: ids.length }),
  ];
}

export class Result {
  #heading = h("p", { class: "fitted" });
  #standings = h("ol", { class: "standings" });
  element = h("div", { class: "result" }, this.#heading, this.#standings);

  /**
   * @param {TableInfo} table
   * @param {Scene | null} scene
   */
  show(table, scene) {
    const { deal, evening, seat: mine } = table;
    set(this.element, { hidden: !deal || !scene?.result });
    if (!deal || !scene?.result) return;
    const { loser } = scene.result;
    const mark = deal.undos > 0 && h("b", { class: "undo-mark" }, t("undo.mark"));
    // Room is short, so a warning takes the heading's place.
    const warnings = leftOutWordings(table);
    const headings = scene.out.length
      ? [t("result.heading"), t("result.heading.short")]
      : [t("result.heading.losses")];
    const wordings = (warnings.length ? warnings : headings).map((words) => [words, mark]);
    write(set(this.#heading, { "data-warning": warnings.length > 0 }), ...wordings);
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
