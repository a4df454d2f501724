// The top of a review: the verdict, or what it waits for, and the way back from a line.

import { write } from "../board/fit.js";
import { ignoreDoubleTaps } from "../board/taps.js";
import { button, fill, h, set } from "../common/dom.js";
import { SENTENCE_GAP, t } from "../common/words.js";
import { points } from "./figures.js";
import { fateOf, luckOrPlay, ownChoices } from "./review-verdict.js";

/** @typedef {{label: string, act: () => unknown}} Action */

export class Banner {
  #words = h("p", { class: "headline fitted", role: "status" });
  #bar = h("progress", { "aria-label": t("review.working") });
  /** @type {Action | null} */
  #action = null;
  /** One button for all actions, so that it keeps the focus. */
  #button = button("", () => this.#action?.act(), { class: "button small" });
  element = h("div", { class: "review-top" }, this.#words, this.#button, this.#bar);

  constructor() {
    ignoreDoubleTaps(this.element); // The first tap gives the button another meaning.
  }

  /**
   * @param {object} content
   * @param {Child[][]} content.wordings Longest first.
   * @param {Action | null} [content.action]
   * @param {number | boolean} [content.busy] The share that is done, or true if that is unknown.
   * @param {string} [content.tone]
   */
  show({ wordings, action = null, busy = false, tone }) {
    this.#action = action;
    set(this.element, { "data-tone": tone });
    set(fill(this.#button, action?.label), { hidden: !action });
    set(this.#bar, { hidden: busy === false, value: typeof busy === "number" && busy });
    write(this.#words, ...wordings);
  }
}

/**
 * Luck or play, with the two figures that say so.
 * @param {PartialReview} found
 * @param {Replay} replay
 * @param {number} seat One that has been judged.
 * @returns {Child[][]}
 */
export function verdictWordings(found, replay, seat) {
  const [{ players, has_luck }, { names, scenes }] = [found, replay];
  const cost = ownChoices(found, replay, seat).reduce((sum, made) => sum + made.cost, 0);
  const luck = players[seat]?.luck ?? 0;
  const fate = fateOf(scenes[scenes.length - 1].result, seat);
  const kind = has_luck ? luckOrPlay(fate, cost, luck) : "pending";
  const headline = h("b", {}, t(`verdict.${kind}`, { name: names[seat] }));
  const figures = [t("verdict.cost", { count: points(cost) })];
  if (has_luck) figures.push(luckWords(luck));
  return [[headline, SENTENCE_GAP, h("span", {}, figures.join(SENTENCE_GAP))], [headline]];
}

/** @param {number} luck The words say which way it went, so the figure needs no sign. */
function luckWords(luck) {
  const size = points(Math.abs(luck));
  const fortune = size === "0" ? "even" : luck > 0 ? "lucky" : "unlucky";
  return t(`verdict.${fortune}`, { luck: size });
}
