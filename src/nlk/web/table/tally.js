// The evening's losses, and links to its deals.

import { besideTarget, pageUrl } from "../app/addresses.js";
import { box } from "../board/notes.js";
import { fill, h, list, set } from "../common/dom.js";
import { t } from "../common/words.js";

export class Tally {
  #rows = h("tbody");
  #notes = h("p", { class: "quiet" });
  #deals = h("ul", { class: "past" });
  element = box(
    t("tally"),
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h("tr", {}, h("th", {}, t("player")), h("th", {}, t("deals")), h("th", {}, t("losses"))),
      ),
      this.#rows,
    ),
    this.#notes,
    this.#deals,
  );

  /** @param {TableInfo} table */
  show({ tally, draws, past }) {
    set(this.element, { hidden: !tally.length });
    const rows = [...tally]
      .sort((a, b) => a.losses - b.losses)
      .map(({ name, deals, losses, covered }) =>
        h(
          "tr",
          {},
          h("td", {}, name),
          h("td", {}, `${deals}`),
          h("td", {}, `${losses}${covered ? ` (${covered}*)` : ""}`),
        ),
      );
    fill(this.#rows, ...rows);
    const marked = tally.some((score) => score.covered);
    fill(
      this.#notes,
      draws > 0 && `${t("tally.draws", { count: draws })} `,
      marked && t("tally.covered"),
    );
    list(
      this.#deals,
      [...past].reverse(),
      (deal) => deal.replay,
      ({ number, replay, loser, undos }) => {
        const words =
          loser === null ? t("past.drawn", { number }) : t("past.lost", { number, name: loser });
        const mark = undos > 0 && ` (${t("undo.mark")})`;
        return h(
          "li",
          {},
          h("a", { href: pageUrl("d", replay), target: besideTarget() }, words, mark),
        );
      },
    );
  }
}
