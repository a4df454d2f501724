// A review, tied to the replay's board. It can be shown before it is whole, and then fills in.

import { write } from "../board/fit.js";
import { box } from "../board/notes.js";
import { choice, fill, h } from "../common/dom.js";
import { SENTENCE_GAP, t } from "../common/words.js";
import { Chart } from "./chart.js";
import { choiceWords, signed } from "./figures.js";
import { faultEntries, momentEntries, summaryTable } from "./review-lists.js";

export class ReviewView {
  #verdict = h("p", { class: "verdict fitted", role: "status" });
  #moments = h("ul", { class: "entries" });
  #faults = h("ul", { class: "entries" });
  #summary = h("div");
  /** @type {Map<number, Choice>} By step. */
  #choices = new Map();
  /** @type {PartialReview} */
  #found;
  #viewer;
  #replay;

  /**
   * @param {import("../board/viewer.js").Viewer} viewer
   * @param {Replay} replay
   * @param {number | null} seat Whose choices to list, or null for everyone's.
   */
  constructor(viewer, replay, seat) {
    this.#viewer = viewer;
    this.#replay = replay;
    const players = replay.names.map(() => null);
    this.#found = { players, has_luck: false, chances: [], choices: [], draws: [], moments: [] };
    this.seat = seat;
    this.chart = new Chart(replay, (at) => viewer.go(at));

    /** @type {[string, string][]} */
    const options = [["", t("review.everyone")]];
    viewer.players.forEach(({ name }, index) => options.push([`${index}`, name]));
    const whose = choice(t("player"), options, `${seat ?? ""}`, (value) => {
      this.seat = value ? Number(value) : null;
      this.#list();
      viewer.redraw();
    });
    this.overview = [this.chart.element, this.#verdict];
    this.boxes = [
      box(t("review.moments"), whose.element, this.#moments),
      box(t("review.summary"), this.#summary, h("p", { class: "quiet" }, t("review.units"))),
      h("details", { class: "box" }, h("summary", {}, t("review.choices")), this.#faults),
    ];
    viewer.onShow = (at) => this.#describe(at);
    this.#list();
    this.#draw();
  }

  /** What has not come yet: how many players, and whether the luck. */
  get missing() {
    const { players, has_luck } = this.#found;
    return { players: players.filter((player) => !player).length, luck: !has_luck };
  }

  /**
   * Takes in more of the review. A list that was ready is left alone, as someone may be reading it.
   * @param {Review | PartialReview} review
   */
  show(review) {
    const found = { has_luck: true, ...review };
    const [had, has] = [this.#found, found].map(readyParts);
    // A server that was restarted begins again, and so may have less than it has sent before.
    if (has.length === had.length || had.some((part) => !has.includes(part))) return;
    const wasListed = this.#canList();
    this.#found = found;
    this.#choices = new Map(found.choices.map((made) => [made.step, made]));
    if (!wasListed) this.#list();
    this.#draw();
  }

  /** The costliest choices of all are not known until everyone has been judged. */
  #canList() {
    return this.seat === null ? !this.missing.players : Boolean(this.#found.players[this.seat]);
  }

  #list() {
    const listed = this.#found.choices.filter(({ seat }) => seat === (this.seat ?? seat));
    const nothing = () => [h("li", {}, t(this.#canList() ? "review.faultless" : "review.pending"))];
    const stage = { viewer: this.#viewer, replay: this.#replay };
    const ready = this.#canList() ? listed : [];
    const moments = momentEntries(ready, this.#found.moments, stage);
    const faults = faultEntries(ready, stage);
    this.#moments.replaceChildren(...(moments.length ? moments : nothing()));
    this.#faults.replaceChildren(...(faults.length ? faults : nothing()));
    this.chart.stress(this.seat);
  }

  #draw() {
    fill(this.#summary, summaryTable(this.#found, this.#viewer.players));
    this.chart.draw(this.#found.chances, this.#isWhole());
    this.#viewer.redraw();
  }

  #isWhole() {
    return !this.missing.players && !this.missing.luck;
  }

  /**
   * Says what the next move cost, or else what the last draw brought.
   * @param {number} at
   */
  #describe(at) {
    const [{ scenes, steps }, { players }] = [this.#replay, this.#viewer];
    const made = this.#choices.get(at);
    const draw = this.#found.draws.find(({ step }) => step === at - 1);
    /** @type {Child[]} */
    let words = ["–"];
    if (made) words = choiceWords(made, scenes[at], players);
    else if (steps[at] && !this.#found.players[steps[at].seat]) words = this.#pendingWords();
    else if (draw) {
      const { seat } = steps[draw.step];
      words = [t("review.draw", { name: players[seat].name, count: signed(draw.luck[seat]) })];
    }
    write(this.#verdict, words);
    this.chart.show(at, made || this.#isWhole() ? this.#found.chances[at] : null);
    return { marked: made && (made.better ?? made.played) };
  }

  /** On a phone the lists are out of sight, so this says when the chosen player's are there. */
  #pendingWords() {
    const name = this.seat !== null && this.#canList() && this.#viewer.players[this.seat].name;
    return [t("review.move_pending"), name && SENTENCE_GAP + t("review.ready_below", { name })];
  }
}

/** @param {PartialReview} found */
function readyParts({ players, has_luck }) {
  const seats = players.flatMap((player, seat) => (player ? [`${seat}`] : []));
  return has_luck ? [...seats, "luck"] : seats;
}
