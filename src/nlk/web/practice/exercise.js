// One exercise on the board: the position as the player saw it, and then the answer.

import { pageUrl } from "../app/addresses.js";
import { Board } from "../board/board.js";
import { keepFitted } from "../board/fit.js";
import { toast } from "../common/dialogs.js";
import { button, fill, h, set } from "../common/dom.js";
import { noteOverlayChange } from "../common/taps.js";
import { t } from "../common/words.js";
import { shortDate } from "../progress/figures.js";
import { answerNotes, answerWords, memoryNotes, reasonFor, returnWords } from "./explanation.js";
import { lessonFor } from "./lesson-links.js";

/** @typedef {{row: ExerciseRow, exercise: Exercise, deal: DealSummary}} Posed */

export class ExerciseBoard {
  /** Whether an answer is being shown, from which the player has not yet gone on. */
  isAnswered = false;
  /** @type {Posed | undefined} */
  #posed;
  #board = new Board((move) => this.#try(move));
  #teacher = h("div", { role: "status" });
  #reason = keepFitted(h("div"));
  #notes = h("div", { class: "notes" });
  #reveal = button(t("exercises.reveal"), () => this.#answer(null), { class: "button small" });
  element = h("div", { class: "exercise", hidden: true }, this.#board.element, this.#notes);
  #onTry;
  #onNext;

  /**
   * @param {(row: ExerciseRow, right: boolean) => Promise<void>} onTry
   * @param {() => unknown} onNext
   */
  constructor(onTry, onNext) {
    this.#onTry = onTry;
    this.#onNext = onNext;
    this.#board.teachWith(h("div", { class: "teacher" }, this.#teacher));
    this.#board.felt.rightTools.append(keepFitted(this.#reveal));
  }

  get id() {
    return this.#posed?.row.id;
  }

  hide() {
    this.#posed = undefined;
    set(this.element, { hidden: true, "data-exercise": null });
  }

  /** @param {Posed} posed */
  pose(posed) {
    const { row, exercise, deal } = posed;
    fill(this.#reason, h("p", {}, ...reasonFor(exercise, playersOf(deal))));
    set(this.element, { hidden: false, "data-exercise": row.id, "data-right": null });
    set(this.#reveal, { hidden: false });
    fill(
      this.#teacher,
      h("h2", {}, t("exercises.from", { date: shortDate(deal.ended) })),
      h("p", {}, t("exercises.task")),
    );
    fill(this.#notes, memoryNotes(exercise));
    this.#board.startAnew();
    this.#show(posed, { active: true });
    this.#posed = posed;
    // The second half of a double tap on "Next" must not play a card.
    noteOverlayChange();
    scrollTo(0, 0);
  }

  /** @param {string} move */
  #try(move) {
    if (this.#posed?.exercise.scene.legal.includes(move)) this.#answer(move);
    else toast(t("exercises.not_allowed"));
  }

  /** @param {string | null} move Null if the player gave up. */
  #answer(move) {
    const posed = this.#posed;
    if (!posed || this.isAnswered) return;
    const { row, exercise, deal } = posed;
    const right = move !== null && exercise.right.includes(move);
    const players = playersOf(deal);
    this.isAnswered = true;
    const stored = this.#onTry(row, right);
    const goOn = async () => {
      await stored;
      this.isAnswered = false;
      this.#posed = undefined;
      await this.#onNext();
    };
    const next = button(t("exercises.next"), goOn, { class: "button primary" });
    const lesson = { class: "button", href: pageUrl("lessons", lessonFor(exercise.kind)) };
    const panel = h(
      "div",
      { class: "interlude" },
      this.#reason,
      h("div", { class: "row" }, h("a", lesson, t("exercises.lesson")), next),
    );
    set(this.element, { "data-right": String(right) });
    fill(this.#reason, h("p", {}, ...reasonFor(exercise, players, move)));
    fill(this.#teacher, ...answerWords(exercise, move, players));
    fill(this.#notes, ...answerNotes(exercise, move, players, deal));
    const verdict = right ? "exercises.right" : move ? "exercises.wrong" : "exercises.shown";
    this.#show(posed, { panel, prompt: [t(verdict)], remark: returnWords(row, right) });
    this.#board.sayPrompt();
    next.focus({ preventScroll: true });
    set(this.#reveal, { hidden: true });
    noteOverlayChange();
  }

  /**
   * @param {Posed} posed
   * @param {Partial<import("../board/board.js").Showing>} more
   */
  #show({ exercise: { scene }, deal }, more) {
    const me = scene.turn;
    const last = scene.piles.find(({ last }) => last?.step === scene.step)?.last ?? undefined;
    const seating = { players: playersOf(deal), bottom: me, me, reader: me };
    this.#board.show({ scene, last, ...seating, active: false, ...more });
  }
}

/** @type {(deal: DealSummary) => Sitter[]} */
const playersOf = ({ names, bots }) => names.map((name, seat) => ({ name, bot: bots[seat] }));
