// For a game with real cards: follow it move by move, and get rulings and advice.

import { pageUrl } from "../app/addresses.js";
import { keepFitted } from "../board/fit.js";
import { Hand } from "../board/hand.js";
import { moveWords } from "../board/narration.js";
import { box, Log, OpenHands } from "../board/notes.js";
import { namesOf, positionOf, savedAdviser } from "../coach/draft.js";
import { Editor } from "../coach/editor.js";
import { adviceWords } from "../coach/figures.js";
import { Study } from "../coach/study.js";
import { confirmFirst } from "../common/dialogs.js";
import { button, fill, h, set } from "../common/dom.js";
import { download } from "../common/download.js";
import { frame } from "../common/frame.js";
import { explain, t } from "../common/words.js";
import { RefusedError } from "../transport/errors.js";
import { transport } from "../transport/index.js";

export async function show() {
  const adviser = new Adviser();
  await adviser.resume();
  savedAdviser.watch(() => adviser.catchUp());
}

class Adviser {
  #saved = savedAdviser.get();
  #study = new Study((move) => this.#make(move));
  #picker = new Hand((card) => this.#study.act(() => this.#make(`draw:${card}`)));
  #ruling = h("p", { role: "status" });
  #legal = h("ul", { class: "legal" });
  #hands = new OpenHands();
  #log = new Log();
  #advise = this.#action("adviser.advise", () => this.#go(this.#study.moves, true), "button small");
  #undo = this.#action("adviser.undo", () => this.#takeBack(), "button small");

  constructor() {
    const { board } = this.#study;
    board.teachWith(h("div", { class: "teacher" }, this.#ruling));
    board.felt.leftTools.append(keepFitted(this.#undo));
    board.felt.rightTools.append(keepFitted(this.#advise));
  }

  async resume() {
    if (!this.#saved.moves) return this.#setUp();
    try {
      await this.#follow(this.#saved.moves);
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      // What is stored stays until the player changes something, as the refusal may pass.
      this.#setUp(explain(error));
    }
  }

  /** Shows what another tab has stored, so that the next tap here does not undo it. */
  async catchUp() {
    await this.#study.idle();
    await this.#study.act(() => {
      const stored = savedAdviser.get();
      if (JSON.stringify(stored) === JSON.stringify(this.#saved)) return;
      this.#saved = stored;
      return this.resume();
    });
  }

  /** @param {Partial<ReturnType<typeof savedAdviser.get>>} changes */
  #save(changes) {
    this.#saved = { ...this.#saved, ...changes };
    savedAdviser.set(this.#saved);
  }

  /**
   * @param {string} label
   * @param {() => unknown} work
   */
  #action(label, work, kind = "button") {
    return button(t(label), () => this.#study.act(work), { class: kind });
  }

  #setUp(complaint = "") {
    const flaw = h("p", { class: "aside", role: "alert" }, complaint);
    const keep = (/** @type {import("../coach/draft.js").Draft} */ draft) => {
      this.#save({ draft, moves: null });
      fill(flaw);
    };
    const start = () =>
      this.#follow([]).then(
        () => this.#save({ moves: [] }),
        (error) => fill(flaw, explain(error)).scrollIntoView({ block: "nearest" }),
      );
    const editor = new Editor(this.#saved.draft, keep, () => this.#study.act(start));
    const buttons = h(
      "div",
      { class: "row" },
      this.#action("adviser.clear", () => editor.clear()),
      this.#action("adviser.start", start, "button primary"),
    );
    frame({ title: t("adviser"), kind: "column" }, editor.cards, flaw, buttons, editor.more);
  }

  /** @param {string[]} moves */
  async #follow(moves) {
    this.#draw(await this.#study.go(moves, { position: positionOf(this.#saved.draft) }));
    const startAnew = () =>
      confirmFirst(t("adviser.set_up"), t("adviser.set_up.sure"), () => {
        this.#save({ moves: null });
        this.#setUp();
      });
    const actions = h(
      "div",
      { class: "actions" },
      this.#action("download.nlk", () => this.#download()),
      this.#action("review", () => this.#review()),
      this.#action("adviser.set_up", startAnew),
    );
    frame(
      { title: t("adviser"), kind: "taught" },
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
    scrollTo(0, 0);
  }

  /** @param {string} move */
  async #make(move) {
    if (move === "draw") return fill(this.#ruling, t("adviser.tap_drawn"));
    try {
      await this.#go([...this.#study.moves, move]);
      const legal = this.#study.now?.scene.legal;
      if (legal?.join() === "keep") await this.#go([...this.#study.moves, "keep"]);
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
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
    const studied = await this.#study.go(moves, { advise });
    if (!advise) this.#save({ moves });
    this.#draw(studied);
  }

  /** @param {Studied} studied */
  #draw({ scene, steps, unseen, advice }) {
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
    set(this.#undo, { "aria-disabled": !this.#study.moves.length });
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
    location.assign(pageUrl("d", replay));
  }
}
