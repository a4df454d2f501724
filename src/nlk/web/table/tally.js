// Tonight's losses, or the last evening's result, and links to the deals.

import { button, fill, h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { isOnDevice } from "../transport/index.js";
import { dealLinks, eveningScores, eveningTitle, ownRow } from "./scores.js";

/**
 * The heading of the tally, and what goes under it.
 * @param {TableInfo} table
 * @param {(evening: EveningInfo, you: string | null) => Child[]} scores
 */
export function tallyParts(table, scores = eveningScores) {
  const { evening, play_to: target } = table;
  const you = ownRow(table);
  return [
    h("h2", {}, evening?.ended ? eveningTitle(evening) : t("tally")),
    ...(evening ? scores(evening, you) : [h("p", { class: "quiet" }, t("tally.empty"))]),
    target > 0 && h("p", { class: "quiet" }, t("play_to.goal", { count: target })),
  ];
}

export class Tally {
  element = h("section", { class: "box tally", hidden: true });
  #showSeason;

  /** @param {() => unknown} showSeason */
  constructor(showSeason) {
    this.#showSeason = showSeason;
  }

  /** @param {TableInfo} table */
  show(table) {
    const { code, evening, past, play_to: target } = table;
    // The device has no list of past evenings, so there the links to all deals stay here.
    const isWhole = isOnDevice(code);
    const deals = past.filter((deal) => deal.evening === evening?.number);
    const earlier = isWhole && dealLinks(past.filter((deal) => !deals.includes(deal)));
    const season = !isWhole && past.length > 0 && button(t("season"), this.#showSeason);
    set(this.element, { hidden: !evening && !past.length && !target });
    const links = [
      dealLinks(deals, evening?.deals),
      earlier && h("h2", {}, t("evening.earlier")),
      earlier,
    ];
    fill(this.element, ...tallyParts(table), ...links, season);
  }
}
