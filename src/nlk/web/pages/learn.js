// The tutorial: short positions on the real rules, and then a guided deal.

import { Study, pause } from "../coach/study.js";
import { toast } from "../common/dialogs.js";
import { button, fill, h } from "../common/dom.js";
import { frame } from "../common/frame.js";
import { currentLesson, welcomed } from "../common/progress.js";
import { t } from "../common/words.js";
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

export async function show() {
  welcomed.set(true);
  const tutorial = new Tutorial(await transport.lessons());
  await tutorial.study.act(() => tutorial.begin(currentLesson.get()));
}

class Tutorial {
  study = new Study((move) => this.#try(move));
  #index = 0;
  #lessons;
  #title = h("h2");
  #text = h("p");
  #next = button("", () => this.study.act(() => this.#goOn()), { class: "button primary large" });
  #players = [
    { name: t("learn.you") },
    ...["Róka", "Bagoly", "Medve"].map((name) => ({ name, bot: "beginner" })),
  ];

  /** @param {Lesson[]} lessons */
  constructor(lessons) {
    this.#lessons = lessons;
    const teacher = h("div", { class: "teacher", role: "status" }, this.#title, this.#text);
    this.study.board.teachWith(teacher);
    frame({ title: t("learn"), kind: "taught" }, this.study.board.element);
  }

  get #lesson() {
    return this.#lessons[this.#index];
  }

  /** @param {number} index */
  async begin(index) {
    const { name, position } = this.#lessons[index % this.#lessons.length];
    await this.study.go([], { position: { ...USUAL, ...position } });
    this.#index = index % this.#lessons.length;
    currentLesson.set(this.#index);
    fill(this.#title, `${this.#index + 1} / ${this.#lessons.length} · ${t(`lesson.${name}`)}`);
    fill(this.#text, t("learn.watch"));
    await this.#letOthersPlay();
  }

  /** @param {string} move */
  async #try(move) {
    const { moves, now } = this.study;
    const wanted = this.#lesson.moves[moves.length];
    if (move === wanted.replace(/^draw.*/, "draw")) {
      await this.study.go([...moves, wanted]);
      return this.#letOthersPlay();
    }
    // An illegal move goes to the server, whose refusal names the rule.
    if (!now?.scene.legal.includes(move)) await this.study.go([...moves, move]);
    toast(t("learn.other"));
    this.#draw(true, wanted.replace(/^draw.*/, "draw"));
  }

  async #letOthersPlay() {
    const { name, moves } = this.#lesson;
    const { study } = this;
    while (study.moves.length < moves.length && study.now?.scene.turn !== 0) {
      this.#draw(false);
      await pause(BEAT);
      await study.go(moves.slice(0, study.moves.length + 1));
    }
    const done = study.moves.length === moves.length;
    fill(this.#text, t(`lesson.${name}.${done ? "end" : study.moves.length}`));
    fill(this.#next, t(this.#index + 1 < this.#lessons.length ? "learn.next" : "learn.deal"));
    this.#draw(!done);
    if (done) this.#next.focus({ preventScroll: true });
  }

  /**
   * @param {boolean} active
   * @param {string} [marked]
   */
  #draw(active, marked) {
    const done = this.study.moves.length === this.#lesson.moves.length;
    const ending = done && !this.study.now?.scene.result ? { prompt: [t("learn.good")] } : {};
    this.study.show({
      players: this.#players,
      bottom: 0,
      me: 0,
      reader: 0,
      active,
      marked,
      panel: done ? this.#next : null,
      ...ending,
    });
  }

  async #goOn() {
    if (this.#index + 1 < this.#lessons.length) return this.begin(this.#index + 1);
    currentLesson.set(0);
    await openTable(
      { name: playerName(), settings: { level: "beginner" }, start: true },
      { guide: "" },
    );
  }
}
