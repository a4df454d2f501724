// The tutorial: short positions on the real rules, and then a guided deal.

import { insist } from "../coach/insist.js";
import { isRuling } from "../coach/rulings.js";
import { Study } from "../coach/study.js";
import { tool } from "../coach/tools.js";
import { toast } from "../common/dialogs.js";
import { button, fill, h, set } from "../common/dom.js";
import { frame } from "../common/frame.js";
import { currentLesson, welcomed } from "../common/progress.js";
import { explain, t } from "../common/words.js";
import { openTable } from "../table/keys.js";
import { playerName } from "../table/people.js";
import { transport } from "../transport/index.js";

// What a lesson's position leaves out. The learner has seat 0.
const USUAL = {
  players: 4,
  phase: 2,
  turn: 0,
  drawn: null,
  must_draw: false,
  trump: "h",
  table: [],
  trick_size: 4,
  played: 0,
};
const BEAT = 900;
const LARGE = { class: "button primary large" };

export async function show() {
  welcomed.set(true);
  frame({ title: t("learn"), kind: "notice" }, h("p", {}, t("one_moment")));
  const lessons = await insist(() => transport.lessons());
  new Tutorial(lessons).begin(currentLesson.get() % lessons.length);
}

/** @param {string} move As it is tapped: the learner does not choose the card that is drawn. */
const asTapped = (move) => move.replace(/^draw.*/, "draw");

class Tutorial {
  #study = new Study(
    (move) => this.#try(move),
    (error) => this.#fail(error),
  );
  #index = 0;
  #lessons;
  #title = h("h2");
  #text = h("p");
  #back = tool("back", t("learn.back"), 1, () => this.begin(this.#index - 1));
  #restart = tool("restart", t("learn.restart"), 2, () => this.begin(this.#index));
  #skip = tool("skip", t("learn.skip"), 2, () => this.#goOn());
  #next = button("", () => this.#goOn(), LARGE);
  #startOver = button(t("learn.start_over"), () => this.begin(0));
  #onward = h("div", { class: "onward" }, this.#next, this.#startOver);
  #players = [
    { name: t("learn.you") },
    ...["Róka", "Bagoly", "Medve"].map((name) => ({ name, bot: "beginner" })),
  ];

  /** @param {Lesson[]} lessons */
  constructor(lessons) {
    this.#lessons = lessons;
    const { board } = this.#study;
    board.teachWith(h("div", { class: "teacher", role: "status" }, this.#title, this.#text));
    board.felt.leftTools.append(this.#back, this.#restart);
    board.felt.rightTools.append(this.#skip);
    frame({ title: t("learn"), kind: "taught" }, board.element);
  }

  get #lesson() {
    return this.#lessons[this.#index];
  }

  get #isLast() {
    return this.#index === this.#lessons.length - 1;
  }

  /** @param {number} index Whatever the lesson before it was doing ends here. */
  begin(index) {
    const study = this.#study;
    this.#index = index;
    currentLesson.set(index);
    const { name, position } = this.#lesson;
    fill(this.#title, `${index + 1} / ${this.#lessons.length} · ${t(`lesson.${name}`)}`);
    fill(this.#next, t(this.#isLast ? "learn.deal" : "learn.next"));
    set(this.#startOver, { hidden: !this.#isLast });
    set(this.#back, { "aria-disabled": index === 0 });
    study.now = undefined;
    study.board.startAnew();
    this.#draw(t("one_moment"));
    void study.interrupt(async () => {
      await study.go([], { position: { ...USUAL, ...position } });
      await this.#letOthersPlay();
    });
  }

  /** @param {string} move */
  async #try(move) {
    const study = this.#study;
    const { moves, now } = study;
    const wanted = this.#lesson.moves[moves.length];
    if (move === asTapped(wanted)) {
      this.#draw(t("learn.good"), { prompt: [t("one_moment")] });
      await study.go([...moves, wanted]);
      return this.#letOthersPlay();
    }
    this.#instruct(asTapped(wanted));
    if (now?.scene.legal.includes(move)) toast(t("learn.other"));
    else void this.#explainRefusal(move);
  }

  /** @param {string} move An illegal one. The right move need not wait for the rule's words. */
  async #explainRefusal(move) {
    const { position, moves, now } = this.#study;
    try {
      await transport.study(position, [...moves, move], false);
    } catch (error) {
      if (now === this.#study.now) toast(isRuling(error) ? explain(error) : t("learn.marked"));
    }
  }

  async #letOthersPlay() {
    const { name, moves } = this.#lesson;
    const study = this.#study;
    while (study.moves.length < moves.length && study.now?.scene.turn !== 0) {
      this.#draw(t("learn.watch"));
      await study.wait(BEAT);
      await study.go(moves.slice(0, study.moves.length + 1));
    }
    if (study.moves.length < moves.length) return this.#instruct();
    const prompt = study.now?.scene.result ? undefined : [t("learn.good")];
    this.#draw(t(`lesson.${name}.end`), { panel: this.#onward, prompt });
    this.#next.focus({ preventScroll: true });
  }

  /** @param {string} [marked] */
  #instruct(marked) {
    const text = t(`lesson.${this.#lesson.name}.${this.#study.moves.length}`);
    this.#draw(text, { active: true, marked });
  }

  /** @param {unknown} error */
  #fail(error) {
    const retry = button(t("review.retry"), () => this.begin(this.#index), LARGE);
    this.#draw(explain(error), { panel: retry, prompt: [] });
  }

  /**
   * The text and the board change together, so that the text is never of an earlier moment.
   * @param {string} text
   * @param {Partial<import("../board/board.js").Showing>} more
   */
  #draw(text, more = {}) {
    fill(this.#text, text);
    this.#study.show({
      players: this.#players,
      bottom: 0,
      me: 0,
      reader: 0,
      active: false,
      ...more,
    });
  }

  #goOn() {
    return this.#isLast ? this.#openGuidedDeal() : this.begin(this.#index + 1);
  }

  async #openGuidedDeal() {
    /** @type {Omit<WantedTable, "key">} */
    const wanted = { name: playerName(), settings: { level: "beginner" }, start: true };
    try {
      await openTable(wanted, { guide: "" });
      currentLesson.set(0);
    } catch (error) {
      toast(explain(error));
    }
  }
}
