// What stands below a review's board: the chart, the moments, luck and skill, and every fault.

import { shortNames } from "../board/names.js";
import { box } from "../board/notes.js";
import { button, choice, fill, h } from "../common/dom.js";
import { t } from "../common/words.js";
import { Chart } from "./chart.js";
import { choiceWords, PENDING, rateWords, signed } from "./figures.js";
import { reasonWords } from "./reasons.js";

const MOMENTS = 3;
/** In letters: as much of a name as a list of choices holds on the narrowest screen. */
const NAME_WIDTH = 9;
const GRADES = ["doubtful", "bad", "very_bad"];

export class Lists {
  #moments = h("ul", { class: "entries" });
  #faults = h("ul", { class: "entries" });
  #summary = h("div");
  #review;

  /** @param {import("./review.js").ReviewView} review */
  constructor(review) {
    this.#review = review;
    /** @type {Chart} */
    this.chart = new Chart(review.replay, (at) => review.viewer.go(at));
    /** @type {[string, string][]} */
    const options = [["", t("review.everyone")]];
    shortNames(review.replay.names, NAME_WIDTH).forEach((name, seat) =>
      options.push([`${seat}`, name]),
    );
    const whose = choice(t("player"), options, `${review.seat ?? ""}`, (value) =>
      review.choose(value ? Number(value) : null),
    );
    const notes = [t("review.units"), t("review.memory")];
    /** @type {HTMLElement} */
    this.momentsBox = box(t("review.moments"), whose.element, this.#moments);
    /** @type {HTMLElement[]} */
    this.boxes = [
      box(t("review.chances"), this.chart.element),
      this.momentsBox,
      box(
        t("review.summary"),
        this.#summary,
        ...notes.map((note) => h("p", { class: "quiet" }, note)),
      ),
      h("details", { class: "box" }, h("summary", {}, t("review.choices")), this.#faults),
    ];
    this.show();
  }

  show() {
    const { found, seat, missing, viewer } = this.#review;
    // The costliest choices of all are not known until everyone has been judged.
    const isReady = seat === null ? !missing.players : Boolean(found.players[seat]);
    const listed = found.choices.filter((made) => isReady && made.seat === (seat ?? made.seat));
    const moments = found.moments.flatMap((moment) => {
      const made = listed.find(({ step }) => step === moment.step);
      return made ? [this.#entry(made, h("p", {}, ...reasonWords(moment, viewer.players)))] : [];
    });
    const faults = listed.filter(({ grade }) => grade).map((made) => this.#entry(made));
    const nothing = () => [h("li", {}, t(isReady ? "review.faultless" : "review.pending"))];
    fill(this.#moments, ...(moments.length ? moments.slice(0, MOMENTS) : nothing()));
    fill(this.#faults, ...(faults.length ? faults : nothing()));
    fill(this.#summary, summaryTable(found, viewer.players));
    this.chart.stress(seat);
    this.chart.draw(found.chances, this.#isWhole);
  }

  /**
   * @param {number} at The moment on the board.
   * @param {boolean} isJudged Whether its own chances are final already.
   */
  point(at, isJudged) {
    this.chart.show(at, isJudged || this.#isWhole ? this.#review.found.chances[at] : null);
  }

  get #isWhole() {
    const { players, luck } = this.#review.missing;
    return !players && !luck;
  }

  /**
   * @param {Choice} made
   * @param {Child} [reason]
   */
  #entry(made, reason) {
    const { replay, viewer } = this.#review;
    const words = h("span", {}, ...choiceWords(made, replay.scenes[made.step], viewer.players));
    const visit = () => this.#review.visit(made.step);
    return h("li", {}, button(words, visit, { class: "entry" }), reason);
  }
}

/**
 * @param {PartialReview} found
 * @param {Sitter[]} players
 */
function summaryTable(found, players) {
  const head = [t("player"), t("review.luck"), t("review.error_rate"), t("review.faults")];
  const rows = found.players.map((summary, seat) => {
    const cells = [
      players[seat].name,
      summary && found.has_luck ? signed(summary.luck) : PENDING,
      summary ? rateWords(summary) : PENDING,
      summary ? GRADES.map((grade) => summary.grades[grade]).join("/") : PENDING,
    ];
    return h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
  });
  const heading = h("tr", {}, ...head.map((cell) => h("th", {}, cell)));
  return h("table", { class: "luck-and-skill" }, h("thead", {}, heading), h("tbody", {}, ...rows));
}
