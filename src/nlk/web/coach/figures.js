// The engine's figures in words.

import { moveWords } from "../board/narration.js";
import { h } from "../common/dom.js";
import { phrase, t } from "../common/words.js";

/** Stands for a figure that has not been worked out yet. */
export const PENDING = "…";

/** @param {number} share */
export const points = (share, digits = 0) => (100 * share).toFixed(digits);

/** @param {number} share */
export const signed = (share) => (share < -0.005 ? "−" : "+") + points(Math.abs(share));

/** @param {boolean} exact */
export const certainty = (exact) => t(exact ? "exact" : "estimate");

/**
 * @param {Advice} advice
 * @param {Scene} scene
 * @param {Sitter[]} players
 */
export function adviceWords({ move, loses, exact }, scene, players) {
  /** @type {Record<string, Child>} */
  const blanks = {
    move: h("span", {}, ...moveWords(move, scene, players)),
    chance: points(loses[scene.turn]),
  };
  return [...phrase("hint.is", blanks), " ", certainty(exact)];
}

/**
 * @param {Choice} choice
 * @param {Scene} scene
 * @param {Sitter[]} players
 */
export function choiceWords({ step, seat, played, better, cost, grade, exact }, scene, players) {
  const words = (/** @type {string} */ move) => h("span", {}, ...moveWords(move, scene, players));
  /** @type {Child[]} */
  const rest = better
    ? phrase(
        "review.better",
        /** @type {Record<string, Child>} */ ({
          move: words(better),
          count: points(cost, cost < 0.01 ? 1 : 0),
        }),
      )
    : [t("review.best")];
  const mark = grade && h("b", { class: "grade", "data-grade": grade }, t(`grade.${grade}`));
  return [
    `${step + 1}. ${players[seat].name}: `,
    words(played),
    ". ",
    mark,
    " ",
    ...rest,
    " ",
    certainty(exact),
  ];
}
