// The engine's figures in words.

import { moveWords } from "../board/narration.js";
import { h } from "../common/dom.js";
import { phrase, t } from "../common/words.js";

/** Stands for a figure that has not been worked out yet. */
export const PENDING = "…";

/** @param {number} share */
export const points = (share, digits = 0) => (100 * share).toFixed(digits);

/** @param {number} share One that rounds to nothing has no sign. */
export function signed(share) {
  const size = points(Math.abs(share));
  return size === "0" ? size : (share < 0 ? "−" : "+") + size;
}

/**
 * A chance in per cent. Only a certainty reads 0 or 100.
 * @param {number} share
 * @param {boolean} exact
 */
export function chanceWords(share, exact) {
  const figure = points(Math.min(share, 1));
  if (exact) return figure;
  return figure === "0" ? "<1" : figure === "100" ? ">99" : figure;
}

/** @param {Summary} summary Its cost a choice. Only faultless play reads 0. */
export function rateWords({ choices, error_rate }) {
  if (!choices) return "–";
  const figure = points(error_rate, 1);
  return !error_rate ? "0" : figure === "0.0" ? "<0.1" : figure;
}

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
    chance: chanceWords(loses[scene.turn], exact),
  };
  return [...phrase("hint.is", blanks), " ", certainty(exact)];
}

/**
 * A move with its number and its grade.
 * @param {Choice} choice
 * @param {Scene} scene
 * @param {Sitter[]} players
 */
export function playedWords({ step, seat, played, grade }, scene, players) {
  const move = h("span", {}, ...moveWords(played, scene, players));
  const mark = grade && h("b", { class: "grade", "data-grade": grade }, t(`grade.${grade}`));
  return [`${step + 1}. ${players[seat].name}: `, move, ". ", mark];
}

/**
 * What would have been better. A fault gets both chances, which shows what a point is.
 * @param {Choice} choice
 * @param {Scene} scene
 * @param {Sitter[]} players
 */
export function betterWords({ seat, better, loses, cost, grade, exact }, scene, players) {
  const [best, played] = [loses[seat], loses[seat] + cost];
  /** @type {Record<string, Child>} */
  const blanks = {
    move: better && h("span", {}, ...moveWords(better, scene, players)),
    // Rounded by itself, a fault's cost might not be the difference of the two chances shown.
    cost: `${Number(points(played)) - Number(points(best))}`,
    count: points(cost),
    best: chanceWords(best, exact),
    played: chanceWords(played, exact),
  };
  let key = grade ? "review.fault" : "review.better";
  if (blanks.count === "0") key = "review.as_good";
  return [...phrase(better ? key : "review.best", blanks), " ", certainty(exact)];
}

/** @type {(choice: Choice, scene: Scene, players: Sitter[]) => Child[]} */
export const choiceWords = (...all) => [...playedWords(...all), " ", ...betterWords(...all)];
