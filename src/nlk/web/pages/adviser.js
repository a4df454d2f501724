// For a game with real cards: follow it move by move, and get rulings and advice.

import { Hand } from "../board/hand.js";
import { moveWords } from "../board/narration.js";
import { box, Log, OpenHands } from "../board/notes.js";
import { blankDraft, Editor, namesOf, positionOf } from "../coach/editor.js";
import { adviceWords } from "../coach/figures.js";
import { Study } from "../coach/study.js";
import { confirmFirst } from "../common/dialogs.js";
import { button, fill, h, set } from "../common/dom.js";
import { download } from "../common/download.js";
import { frame } from "../common/frame.js";
import { recall, remember } from "../common/store.js";
import { explain, t } from "../common/words.js";
import { transport } from "../transport/index.js";

export async function show() {
  const adviser = new Adviser();
  await adviser.resume();
}

class Adviser {
  /** `moves` is null while the position is being set up. */
  #saved = recall("adviser", { draft: blankDraft(), moves: /** @type {string[] | null} */ (null) });
  #study = new Study((move) => this.#make(move));
  #picker = new Hand((card) => this.#study.act(() => this.#make(`draw:${card}`)));
  #ruling = h("p", { role: "status" });
  #legal = h("ul", { class: "legal" });
  #hands = new OpenHands();
  #log = new Log();
  #advise = this.#action("adviser.advise", () => this.#go(this.#study.moves, true), "button small");
  #undo = this.#action("adviser.undo", () => this.#takeBack(), "button small");

  async resume() {
    if (!this.#saved.moves) return this.#setUp();
    await this.#follow(this.#saved.moves);
  }

  /**
   * @param {string} label
   * @param {() => unknown} work
   */
  #action(label, work, kind = "button") {
    return button(t(label), () => this.#study.act(work), { class: kind });
  }

  #setUp() {
    const keep = () => remember("adviser", this.#saved);
    this.#saved.moves = null;
    keep();
    const flaw = h("p", { class: "aside", role: "alert" });
    const editor = new Editor(this.#saved.draft, () => {
      keep();
      fill(flaw);
    });
    const start = () => this.#follow([]).catch((error) => fill(flaw, explain(error)));
    const clear = () => {
      this.#saved.draft.piles = blankDraft().piles;
      this.#setUp();
    };
    const buttons = h(
      "div",
      { class: "row" },
      this.#action("adviser.clear", clear),
      this.#action("adviser.start", start, "button primary"),
    );
    frame({ title: t("adviser"), kind: "column" }, editor.cards, flaw, buttons, editor.more);
  }

  /** @param {string[]} moves */
  async #follow(moves) {
    this.#study.position = positionOf(this.#saved.draft);
    await this.#go(moves);
    const startAnew = () =>
      confirmFirst(t("adviser.set_up"), t("adviser.set_up.sure"), () => this.#setUp());
    const actions = h(
      "div",
      { class: "actions" },
      this.#action("download.nlk", () => this.#download()),
      this.#action("review", () => this.#review()),
      this.#action("adviser.set_up", startAnew),
    );
    frame(
      { title: t("adviser"), kind: "taught" },
      h("div", { class: "teacher beside" }, this.#ruling, this.#undo, this.#advise),
      this.#study.board.element,
      h(
        "div",
        { class: "notes" },
        box(t("adviser.legal"), this.#legal),
        this.#hands.element,
        this.#log.element,
        actions,
      ),
    );
  }

  /** @param {string} move */
  async #make(move) {
    if (move === "draw") return fill(this.#ruling, t("adviser.tap_drawn"));
    try {
      await this.#go([...this.#study.moves, move]);
      const legal = this.#study.now?.scene.legal;
      if (legal?.join() === "keep") await this.#go([...this.#study.moves, "keep"]);
    } catch (error) {
      fill(this.#ruling, h("b", {}, t("adviser.ruling"), " "), explain(error));
    }
  }

  /** A card that could only be kept was one tap, so it is one undo. */
  async #takeBack() {
    do await this.#go(this.#study.moves.slice(0, -1));
    while (this.#study.now?.scene.legal.join() === "keep");
  }

  /** @param {string[]} moves */
  async #go(moves, advise = false) {
    const { scene, steps, unseen, advice } = await this.#study.go(moves, { advise });
    remember("adviser", Object.assign(this.#saved, { moves }));
    const players = namesOf(this.#saved.draft).map((name) => ({ name }));
    const drawing = scene.legal.includes("draw");
    if (drawing) this.#picker.show({ label: t("talon"), cards: unseen, lowest: scene.lowest_rank });
    const usual = scene.result
      ? "adviser.over"
      : drawing
        ? "adviser.tap_drawn"
        : "adviser.tap_move";
    fill(this.#ruling, ...(advice ? adviceWords(advice, scene, players) : [t(usual)]));
    fill(
      this.#legal,
      ...scene.legal.map((move) => h("li", {}, ...moveWords(move, scene, players))),
    );
    set(this.#undo, { "aria-disabled": !moves.length });
    set(this.#advise, { "aria-disabled": !!scene.result });
    this.#hands.show(scene, players);
    this.#log.show(steps, players);
    const panel = drawing ? this.#picker.element : null;
    const me = scene.result?.loser ?? scene.turn;
    this.#study.show({
      players,
      bottom: 0,
      me,
      active: !scene.result,
      marked: advice?.move,
      panel,
    });
  }

  #record() {
    const { position, moves } = this.#study;
    return transport.studyRecord(position, moves, namesOf(this.#saved.draft));
  }

  async #download() {
    download(await this.#record(), "deal.nlk");
  }

  async #review() {
    const { replay } = await transport.uploadRecord(await this.#record());
    location.assign(new URL(`d/${replay}`, document.baseURI));
  }
}
