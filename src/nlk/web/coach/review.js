// A review, tied to the replay's board.

import { cardWord } from "../board/cards.js";
import { write } from "../board/fit.js";
import { box } from "../board/notes.js";
import { button, choice, h } from "../common/dom.js";
import { t } from "../common/words.js";
import { Chart } from "./chart.js";
import { choiceWords, points, signed } from "./figures.js";

const MOMENTS = 3;
const GRADES = ["doubtful", "bad", "very_bad"];

/**
 * @param {import("../board/viewer.js").Viewer} viewer
 * @param {Replay} replay
 * @param {Review} review
 * @param {number | null} seat Whose choices to list at first.
 * @returns {{chart: HTMLElement[], boxes: HTMLElement[]}}
 */
export function reviewParts(viewer, replay, review, seat) {
  const { players } = viewer;
  const choices = new Map(review.choices.map((made) => [made.step, made]));
  const chart = new Chart(review, replay, (at) => viewer.go(at));
  const verdict = h("p", { class: "verdict fitted", role: "status" });
  const words = (/** @type {Choice} */ made) =>
    choiceWords(made, replay.scenes[made.step], players);

  viewer.onShow = (at) => {
    const made = choices.get(at);
    const draw = review.draws.find(({ step }) => step === at - 1);
    const drawer = replay.steps[at - 1]?.seat;
    const luck =
      draw && t("review.draw", { name: players[drawer].name, count: signed(draw.luck[drawer]) });
    write(verdict, made ? words(made) : [luck ?? "–"]);
    chart.show(at);
    return { marked: made && (made.better ?? made.played) };
  };

  /** @type {(made: Choice, ...more: Child[]) => HTMLElement} */
  const entry = (made, ...more) => {
    const jump = () => {
      viewer.go(made.step);
      viewer.element.scrollIntoView({ block: "nearest" });
    };
    return h("li", {}, button(h("span", {}, ...words(made)), jump, { class: "entry" }), ...more);
  };
  const [moments, faults] = [h("ul", { class: "entries" }), h("ul", { class: "entries" })];
  const listFor = (/** @type {number | null} */ chosen) => {
    const mine = (/** @type {Choice} */ made) => chosen === null || made.seat === chosen;
    const explained = review.moments
      .map((moment) => ({ moment, made: /** @type {Choice} */ (choices.get(moment.step)) }))
      .filter(({ made }) => mine(made))
      .slice(0, MOMENTS)
      .map(({ moment, made }) => entry(made, ...reason(moment, players)));
    const graded = review.choices
      .filter((made) => made.grade && mine(made))
      .map((made) => entry(made));
    const none = () => [h("li", {}, t("review.faultless"))];
    moments.replaceChildren(...(explained.length ? explained : none()));
    faults.replaceChildren(...(graded.length ? graded : none()));
    chart.stress(chosen);
  };
  /** @type {[string, string][]} */
  const options = [["", t("review.everyone")]];
  players.forEach(({ name }, index) => options.push([`${index}`, name]));
  const whose = choice(t("player"), options, `${seat ?? ""}`, (value) =>
    listFor(value ? Number(value) : null),
  );

  listFor(seat);
  viewer.go(viewer.at);
  return {
    chart: [chart.element, verdict],
    boxes: [
      box(t("review.moments"), whose.element, moments),
      box(
        t("review.summary"),
        summary(review, players),
        h("p", { class: "quiet" }, t("review.units")),
      ),
      h("details", { class: "box" }, h("summary", {}, t("review.choices")), faults),
    ],
  };
}

/**
 * @param {Moment} moment
 * @param {Sitter[]} players
 */
function reason({ reason, count, rival, better, played }, players) {
  const cards = (/** @type {Played[]} */ line) =>
    line.map(({ kind, card }) => h("span", {}, kind === "take" && t("line.take"), cardWord(card)));
  const lines = Object.entries({ better, played })
    .filter(([, line]) => line.length > 1)
    .map(([name, line]) =>
      h("p", { class: "line quiet" }, t(`review.line.${name}`), ...cards(line)),
    );
  return [
    h("p", {}, t(`reason.${reason}`, { count, rival: players[rival].name })),
    lines.length > 0 &&
      h("details", {}, h("summary", { class: "quiet" }, t("review.lines")), ...lines),
  ];
}

/**
 * @param {Review} review
 * @param {Sitter[]} players
 */
function summary(review, players) {
  const head = [t("player"), t("review.luck"), t("review.error_rate"), t("review.faults")];
  const rows = review.players.map(({ luck, error_rate, grades }, seat) => {
    const cells = [
      players[seat].name,
      signed(luck),
      points(error_rate, 1),
      GRADES.map((grade) => grades[grade]).join("/"),
    ];
    return h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
  });
  const heading = h("tr", {}, ...head.map((cell) => h("th", {}, cell)));
  return h("table", {}, h("thead", {}, heading), h("tbody", {}, ...rows));
}
