// What stands beside the board: the log, and the hands where they are open.

import { fill, h, list, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { cardRun } from "./cards.js";
import { bySuit } from "./deck.js";
import { written } from "./narration.js";

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function box(title, ...children) {
  return h("section", { class: "box" }, h("h2", {}, title), ...children);
}

export class Log {
  #lines = h("ol", { class: "log", tabindex: 0, "aria-label": t("log") });
  element = box(t("log"), this.#lines);

  /**
   * @param {Played[]} steps
   * @param {Sitter[]} players
   * @param {Reader} reader
   * @param {number[]} byBot The steps that a bot made because their player’s time ran out.
   */
  show(steps, players, reader = null, byBot = []) {
    const note = (/** @type {Played} */ { step }) =>
      byBot.includes(step) && h("small", { class: "quiet" }, ` (${t("log.by_bot")})`);
    set(this.element, { hidden: !steps.length });
    list(
      this.#lines,
      [...steps].reverse(),
      ({ step, card, seat, kind, to }) => [step, card, seat, kind, to].join(),
      (step) => h("li", { value: step.step }, ...written(step, players, reader), note(step)),
    );
  }
}

export class OpenHands {
  #rows = h("dl", { class: "open-hands" });
  element = box(t("hands"), this.#rows);

  /**
   * @param {Scene | null} scene
   * @param {Sitter[]} players
   */
  show(scene, players) {
    const rows = (scene?.piles ?? []).flatMap(({ hand }, seat) =>
      hand?.length ? [h("dt", {}, players[seat].name), h("dd", {}, cardRun(bySuit(hand)))] : [],
    );
    set(this.element, { hidden: !rows.length });
    fill(this.#rows, ...rows);
  }
}
