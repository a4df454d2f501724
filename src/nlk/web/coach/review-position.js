// The position on a review's board: what is known of it, and the ways to leave the deal from it.

import { cardName } from "../board/cards.js";
import { toast } from "../common/dialogs.js";
import { explain, t } from "../common/words.js";
import { isVague } from "./reasons.js";
import { Explorer, moveOf } from "./review-explorer.js";
import { agreeing } from "./review-verdict.js";

/** As many as nlk/review/exploring.py takes. */
const MOST_MOVES = 100;

/** @typedef {"better" | "played" | "tried"} LineName */
/** @typedef {{name: LineName, moves: string[], depth: number}} Branch A line, and a place in it. */

/** A saved review has no engine, and so only the answers that were saved with it. */
export class NotSaved extends Error {}

/** @param {unknown} error */
export const excuse = (error) =>
  error instanceof NotSaved ? t("review.not_saved") : explain(error);

export class ShownPosition {
  /** @type {LineName} Which line the viewer is in, if it is in one. */
  lineName = "tried";
  /** @type {Branch | null} The line that has been asked for and has not come yet. */
  awaited = null;

  /** @param {import("./review.js").ReviewView} review */
  constructor(review) {
    this.review = review;
    this.viewer = review.viewer;
    this.explorer = new Explorer(review.source.ask, () => this.viewer.redraw());
  }

  /** @returns {Branch | null} The line that the reader is in, or is about to be. */
  get branch() {
    const { line, depth } = this.viewer;
    return this.awaited ?? (line && { name: this.lineName, moves: line.steps.map(moveOf), depth });
  }

  /** The verdict on the deal's own move from where the viewer left it. */
  get made() {
    return this.review.found.choices.find(({ step }) => step === this.viewer.at);
  }

  /**
   * Why that move was bad. A review explains only each player's costliest, and an old one may have
   * found nothing to say, so the others are asked for.
   * @returns {{moment?: Moment, error?: unknown, isComing?: boolean}}
   */
  get explained() {
    const { made } = this;
    const moment = this.review.found.moments.find(({ step }) => step === made?.step);
    const isEnough = moment && (moment.mistake || !isVague(moment));
    if (isEnough || !made?.grade || !made.better) return { moment };
    const compare = [made.played, made.better];
    const { answer, error } = this.explorer.peek({ step: made.step, compare });
    return { moment: answer?.moment ?? moment, error, isComing: !answer && !error };
  }

  /**
   * Every legal move with its chance, after these moves from where the viewer left the deal.
   * @param {Played[]} steps
   */
  optionsAfter(steps) {
    const question = { step: this.viewer.at, moves: steps.map(moveOf), options: true };
    const { answer, error } = this.explorer.peek(question);
    const made = steps.length ? undefined : this.made;
    return { options: answer?.options && agreeing(answer.options, made), error };
  }

  /** @param {string} move */
  async try(move) {
    const { scene, players, tried, at, line } = this.viewer;
    const next = this.review.replay.steps[at];
    if (move === "draw" && !scene.legal.includes(move)) return; // The talon was tapped.
    if (!scene.legal.includes(move)) {
      const seat = players[Number(move.split(":")[1])];
      return toast(seat ? seat.name : `${cardName(move)}: ${t("cannot_play")}`);
    }
    if (!line && next && moveOf(next) === move) return this.viewer.go(at + 1);
    if (tried.length === MOST_MOVES) return toast(t("review.line.too_long"));
    await this.follow("tried", [...tried.map(moveOf), move], tried.length + 1);
  }

  /**
   * Leaves the deal for a line. Nothing happens if the reader has moved on when it comes.
   * @param {LineName} name
   * @param {string[]} moves
   * @param {number} depth
   */
  async follow(name, moves, depth) {
    const { viewer } = this;
    const awaited = { name, moves, depth };
    this.awaited = awaited;
    viewer.redraw();
    const line = await this.explorer.get({ step: viewer.at, moves }).catch((error) => {
      if (this.awaited === awaited) toast(excuse(error));
    });
    if (this.awaited !== awaited) return;
    this.awaited = null;
    if (!line) return viewer.redraw();
    this.lineName = name;
    viewer.branch(line, depth);
  }
}
