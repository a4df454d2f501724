// The lists of a review's panel: every legal move with its chance, and the engine's lines.

import { cardWord } from "../board/cards.js";
import { shortNames } from "../board/names.js";
import { moveWords, spoken } from "../board/narration.js";
import { button, h } from "../common/dom.js";
import { phrase, t } from "../common/words.js";
import { chanceWords } from "./figures.js";
import { moveOf } from "./review-explorer.js";
import { excuse, NotSaved } from "./review-position.js";
import { overrules } from "./review-verdict.js";

/** @typedef {import("./review-position.js").ShownPosition} Shown */

/** In letters. A longer name would leave room for one move a row. */
const NAME_WIDTH = 11;

/** @param {Sitter[]} players */
function shortened(players) {
  const names = players.map(({ name }) => name);
  return shortNames(names, NAME_WIDTH).map((name, seat) => ({ ...players[seat], name }));
}

/** @param {Child[]} words */
const note = (...words) => h("p", { class: "quiet" }, ...words);

/**
 * @param {Shown} position
 * @param {unknown} error Without one, the answer is on its way.
 */
function missing({ explorer }, error) {
  if (!error) return [note(t("review.weighing")), h("progress", { "aria-hidden": true })];
  const retry = () => explorer.retry();
  return [
    note(excuse(error)),
    !(error instanceof NotSaved) && button(t("review.retry"), retry, { class: "button small" }),
  ];
}

/** @param {Shown} position */
export function movesPane(position) {
  const { scene, tried, at } = position.viewer;
  const players = shortened(position.viewer.players);
  if (scene.result) return [note(t("review.no_moves"))];
  const { options, error } = position.optionsAfter(tried);
  if (!options) return missing(position, error);
  const next = tried.length ? undefined : position.review.replay.steps[at];
  const chips = options.map(({ move, chance, exact }) => {
    const words = move.length === 2 ? [cardWord(move)] : moveWords(move, scene, players);
    const label = h(
      "span",
      {},
      ...words,
      " ",
      h("b", {}, `${chanceWords(chance, exact)}%`),
      next && moveOf(next) === move && h("small", {}, ` ${t("review.was_played")}`),
    );
    return button(label, () => position.try(move), { class: "chip", "data-option": move });
  });
  const isExact = options.every(({ exact }) => exact);
  const made = next && position.made;
  const isOverruled = made && overrules(options, made);
  return [
    note(t("review.options", { name: players[scene.turn].name })),
    h("div", { class: "chips" }, ...chips),
    note(
      t(isOverruled ? "review.options.overruled" : isExact ? "exact" : "review.options.estimates"),
    ),
  ];
}

/** @param {Shown} position */
export function linesPane(position) {
  const { moment, error, isComing } = position.explained;
  if (!moment) return error || isComing ? missing(position, error) : [note(t("review.no_lines"))];
  return /** @type {const} */ (["better", "played"]).map((name) => {
    const steps = moment[name];
    const { line, depth, players } = position.viewer;
    const named = shortened(players);
    const chips = steps.map((step, at) =>
      button(stepWords(step, named), () => position.follow(name, steps.map(moveOf), at + 1), {
        class: "chip",
        "aria-label": spoken(step, players, null),
        "aria-current": line && position.lineName === name && depth === at + 1 && "step",
      }),
    );
    const stops = position.review.replay.scenes[moment.step].phase === 1;
    return h(
      "div",
      { class: "line", "data-line": name },
      h("b", {}, t(`review.line.${name}`)),
      h("div", { class: "chips" }, ...chips, stops && h("small", {}, t("review.line.stops"))),
    );
  });
}

/**
 * @param {Played} step
 * @param {Sitter[]} players
 */
function stepWords({ seat, kind, card, to }, players) {
  /** @type {Record<string, Child>} */
  const blanks = {
    name: h("bdi", {}, players[seat].name),
    card: cardWord(card),
    to: to !== null && h("bdi", {}, players[to].name),
  };
  return h("span", {}, ...phrase(`line.${kind}`, blanks));
}
