// Endings with one saving move. The solver defends, and the browser remembers what was solved.

import { pageUrl } from "../app/addresses.js";
import { keepFitted } from "../board/fit.js";
import { OpenHands, box } from "../board/notes.js";
import { Study, pause } from "../coach/study.js";
import { copyField } from "../common/dialogs.js";
import { button, fill, h } from "../common/dom.js";
import { frame } from "../common/frame.js";
import { solvedPuzzles } from "../common/progress.js";
import { t } from "../common/words.js";
import { transport } from "../transport/index.js";

const BEAT = 600;

/** @param {string} id Today's if it is empty. */
export async function show(id) {
  const collection = await transport.puzzles();
  const puzzle = await transport.puzzle(id || collection.today);
  const page = new PuzzlePage(puzzle, collection);
  await page.study.act(() => page.goBack([]));
}

class PuzzlePage {
  study = new Study((move) => this.#try(move));
  #hands = new OpenHands();
  #text = h("p");
  #levels = h("div", { class: "stack" });
  #helped = false;
  #puzzle;
  #collection;
  #players;

  /**
   * @param {Puzzle} puzzle
   * @param {Puzzles} collection
   */
  constructor(puzzle, collection) {
    this.#puzzle = puzzle;
    this.#collection = collection;
    const { position, level, id } = puzzle;
    this.study.position = position;
    this.#players = /** @type {string[][]} */ (position.hands).map((hand, seat) =>
      seat === position.turn
        ? { name: t("learn.you") }
        : hand.length
          ? { name: t("puzzle.solver"), bot: "best" }
          : { name: t("seat.out") },
    );
    const reveal = button(t("puzzle.reveal"), () => this.study.act(() => this.#reveal()), {
      class: "button small",
    });
    const teacher = h(
      "div",
      { class: "teacher" },
      h("div", { role: "status" }, this.#text),
      this.#hands.element,
    );
    this.study.board.teachWith(teacher);
    this.study.board.felt.rightTools.append(keepFitted(reveal));
    const link = copyField(t("puzzle.link"), pageUrl("puzzles", id));
    const title = `${t(id === collection.today ? "puzzle.today" : "puzzle")} · ${t(`puzzle.level.${level}`)}`;
    frame(
      { title, kind: "taught" },
      this.study.board.element,
      h("div", { class: "notes" }, box(t("puzzles"), this.#levels), box(t("puzzle.link"), link)),
    );
    this.#listLevels();
    solvedPuzzles.watch(() => this.#listLevels());
  }

  /** @param {string[]} moves */
  async goBack(moves) {
    await this.study.go(moves);
    this.#draw(t("puzzle.task"), { active: true });
  }

  /** @param {string} move */
  async #try(move) {
    const { study } = this;
    const [me, before] = [this.#puzzle.position.turn, study.moves];
    let { scene, advice } = await study.go([...before, move], { advise: true });
    const lost = scene.result ? scene.result.loser === me : !!advice?.loses[me];
    while (advice && scene.turn !== me) {
      this.#draw(t(lost ? "puzzle.wrong" : "puzzle.right"));
      await pause(BEAT);
      ({ scene, advice } = await study.go([...study.moves, advice.move], { advise: true }));
    }
    if (lost) {
      const retry = button(t("puzzle.retry"), () => study.act(() => this.goBack(before)), {
        class: "button primary large",
      });
      this.#draw(t("puzzle.wrong"), { panel: retry, prompt: [t("puzzle.lost")] });
      retry.focus({ preventScroll: true });
    } else if (scene.result) this.#solved();
    else this.#draw(t("puzzle.right"), { active: true });
  }

  #solved() {
    if (!this.#helped) solvedPuzzles.update((ids) => [...new Set([...ids, this.#puzzle.id])]);
    const next = h(
      "a",
      { class: "button primary large", href: this.#linkToNext(this.#puzzle.level) },
      t("puzzle.next"),
    );
    this.#draw(t(this.#helped ? "puzzle.shown" : "puzzle.solved"), {
      panel: next,
      prompt: [t("learn.good")],
    });
    next.focus({ preventScroll: true });
    this.#listLevels();
  }

  async #reveal() {
    if (!this.study.board.element.hasAttribute("data-active")) return;
    const { advice } = await this.study.go(this.study.moves, { advise: true });
    this.#helped = true;
    this.#draw(t("puzzle.task"), { active: true, marked: advice?.move });
  }

  /**
   * @param {string} text
   * @param {Partial<import("../board/board.js").Showing>} more
   */
  #draw(text, more = {}) {
    const [players, me] = [this.#players, this.#puzzle.position.turn];
    const scene = this.study.now?.scene;
    fill(this.#text, text);
    const piles =
      scene?.piles.map((pile, seat) => (seat === me ? { ...pile, hand: null } : pile)) ?? [];
    this.#hands.show(scene ? { ...scene, piles } : null, players);
    this.study.show({ players, bottom: me, me, reader: me, active: false, ...more });
  }

  /** @param {number} level */
  #ofLevel(level) {
    return Object.keys(this.#collection.levels).filter(
      (id) => this.#collection.levels[id] === level,
    );
  }

  /** @param {number} level */
  #linkToNext(level) {
    const [ids, solved] = [this.#ofLevel(level), solvedPuzzles.get()];
    const from = ids.indexOf(this.#puzzle.id) + 1;
    const onward = [...ids.slice(from), ...ids.slice(0, from)];
    return pageUrl("puzzles", onward.find((id) => !solved.includes(id)) ?? onward[0]);
  }

  #listLevels() {
    const solved = solvedPuzzles.get();
    const links = [1, 2, 3].map((level) => {
      const ids = this.#ofLevel(level);
      const count = ids.filter((id) => solved.includes(id)).length;
      const words = `${t(`puzzle.level.${level}`)}: ${count} / ${ids.length}`;
      return h("a", { class: "button", href: this.#linkToNext(level) }, words);
    });
    fill(this.#levels, ...links);
  }
}
