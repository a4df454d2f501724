// What a review lists: its moments, its graded choices, and everyone's luck and skill.

import { cardWord } from "../board/cards.js";
import { button, h } from "../common/dom.js";
import { t } from "../common/words.js";
import { choiceWords, PENDING, points, signed } from "./figures.js";
import { reasonWords } from "./reasons.js";

/** @typedef {{viewer: import("../board/viewer.js").Viewer, replay: Replay}} Stage */

const MOMENTS = 3;
const GRADES = ["doubtful", "bad", "very_bad"];

/**
 * The costliest of these choices, each with its reason.
 * @param {Choice[]} choices
 * @param {Moment[]} moments
 * @param {Stage} stage
 */
export function momentEntries(choices, moments, stage) {
  const entries = moments.flatMap((moment) => {
    const made = choices.find(({ step }) => step === moment.step);
    return made ? [entry(made, stage, ...reason(moment, stage.viewer.players))] : [];
  });
  return entries.slice(0, MOMENTS);
}

/**
 * @param {Choice[]} choices
 * @param {Stage} stage
 */
export function faultEntries(choices, stage) {
  return choices.filter((made) => made.grade).map((made) => entry(made, stage));
}

/**
 * @param {Choice} made
 * @param {Stage} stage
 * @param {Child[]} more
 */
function entry(made, { viewer, replay }, ...more) {
  const jump = () => {
    viewer.go(made.step);
    viewer.element.scrollIntoView({ block: "nearest" });
  };
  const words = choiceWords(made, replay.scenes[made.step], viewer.players);
  return h("li", {}, button(h("span", {}, ...words), jump, { class: "entry" }), ...more);
}

/**
 * @param {Moment} moment
 * @param {Sitter[]} players
 */
function reason(moment, players) {
  const { better, played } = moment;
  const cards = (/** @type {Played[]} */ line) =>
    line.map(({ kind, card }) => h("span", {}, kind === "take" && t("line.take"), cardWord(card)));
  const lines = Object.entries({ better, played })
    .filter(([, line]) => line.length > 1)
    .map(([name, line]) =>
      h("p", { class: "line quiet" }, t(`review.line.${name}`), ...cards(line)),
    );
  return [
    h("p", {}, ...reasonWords(moment, players)),
    lines.length > 0 &&
      h("details", {}, h("summary", { class: "quiet" }, t("review.lines")), ...lines),
  ];
}

/**
 * @param {PartialReview} found
 * @param {Sitter[]} players
 */
export function summaryTable(found, players) {
  const head = [t("player"), t("review.luck"), t("review.error_rate"), t("review.faults")];
  const rows = found.players.map((summary, seat) => {
    const cells = [
      players[seat].name,
      summary && found.has_luck ? signed(summary.luck) : PENDING,
      summary ? points(summary.error_rate, 1) : PENDING,
      summary ? GRADES.map((grade) => summary.grades[grade]).join("/") : PENDING,
    ];
    return h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
  });
  const heading = h("tr", {}, ...head.map((cell) => h("th", {}, cell)));
  return h("table", { class: "luck-and-skill" }, h("thead", {}, heading), h("tbody", {}, ...rows));
}
