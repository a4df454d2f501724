// Endings with one saving move. The solver defends, and the browser remembers what was solved.

import { pageUrl } from "../app/addresses.js";
import { OpenHands, box } from "../board/notes.js";
import { insist } from "../coach/insist.js";
import { levelLinks, linkToNext, todaysPuzzle } from "../coach/puzzle-list.js";
import { isRuling } from "../coach/rulings.js";
import { Study } from "../coach/study.js";
import { tool } from "../coach/tools.js";
import { copyField, toast } from "../common/dialogs.js";
import { button, fill, h, set } from "../common/dom.js";
import { frame } from "../common/frame.js";
import { solvedPuzzles } from "../common/progress.js";
import { asArray, asObject, Stored } from "../common/store.js";
import { explain, t } from "../common/words.js";
import { transport } from "../transport/index.js";

const BEAT = 600;
const LARGE = { class: "button primary large" };

/** The puzzle in hand, up to the player's latest turn, so that a reload goes on from there. */
const attempt = new Stored("puzzle", (found) => {
  const { id, moves, helped } = asObject(found);
  return { id: String(id), moves: asArray(moves).map(String), helped: helped === true };
});

/** @param {string} id Today's if it is empty. */
export async function show(id) {
  frame({ title: t("puzzle"), kind: "notice" }, h("p", {}, t("one_moment")));
  const collection = await insist(() => transport.puzzles());
  const puzzle = await insist(() => transport.puzzle(id || todaysPuzzle(collection)));
  new PuzzlePage(puzzle, collection).open();
}

class PuzzlePage {
  #study = new Study(
    (move) => this.#try(move),
    (error) => this.#fail(error),
  );
  #hands = new OpenHands();
  #text = h("p");
  #levels = h("div", { class: "stack" });
  #reveal = tool("bulb", t("puzzle.reveal"), 2, () => this.#study.act(() => this.#showMove()));
  /** @type {string[]} The moves up to the player's latest turn. */
  #sound = [];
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
    const { board } = this.#study;
    this.#study.position = position;
    this.#players = /** @type {string[][]} */ (position.hands).map((hand, seat) => {
      if (seat === position.turn) return { name: t("learn.you") };
      if (hand.length) return { name: t("puzzle.solver"), bot: "best" };
      return { name: t("adviser.seat", { number: seat + 1 }) };
    });
    const said = h("div", { role: "status" }, this.#text);
    board.teachWith(h("div", { class: "teacher" }, said, this.#hands.element));
    board.felt.rightTools.append(this.#reveal);
    const link = copyField(t("puzzle.link"), pageUrl("puzzles", id));
    const kind = t(id === todaysPuzzle(collection) ? "puzzle.today" : "puzzle");
    frame(
      { title: `${kind} · ${t(`puzzle.level.${level}`)}`, kind: "taught" },
      board.element,
      h("div", { class: "notes" }, box(t("puzzles"), this.#levels), box(t("puzzle.link"), link)),
    );
    this.#listLevels();
    solvedPuzzles.watch(() => this.#listLevels());
  }

  open() {
    const { id, moves, helped } = attempt.get();
    const isSolved = solvedPuzzles.get().includes(this.#puzzle.id);
    const resumes = id === this.#puzzle.id && !isSolved;
    this.#helped = resumes && helped;
    if (!isSolved) return this.#goTo(resumes ? moves : []);
    this.#draw(t("one_moment"));
    void this.#study.interrupt(async () => {
      await this.#study.go([]);
      this.#offerNext(t("puzzle.solved_before"), t("puzzle.solved"));
    });
  }

  /** @param {string[]} moves After which it is the player's turn. */
  #goTo(moves) {
    this.#sound = moves;
    this.#draw(t("one_moment"), { prompt: [] });
    void this.#study.interrupt(async () => {
      await this.#study.go(moves);
      this.#awaitMove();
    });
  }

  /** @param {string} [marked] */
  #awaitMove(marked) {
    const moves = (this.#sound = this.#study.moves);
    // Merely opening a puzzle must not cost the attempt at another.
    if (moves.length || this.#helped)
      attempt.set({ id: this.#puzzle.id, moves, helped: this.#helped });
    const text = marked ? "puzzle.marked" : moves.length ? "puzzle.right" : "puzzle.task";
    this.#draw(t(text), { active: true, marked });
  }

  /** @param {string} move */
  async #try(move) {
    const study = this.#study;
    const me = this.#puzzle.position.turn;
    this.#draw(this.#text.textContent ?? "", { prompt: [t("one_moment")] });
    let { scene, advice } = await study.go([...study.moves, move], { advise: true });
    const lost = scene.result ? scene.result.loser === me : !!advice?.loses[me];
    while (advice && scene.turn !== me) {
      this.#draw(t(lost ? "puzzle.wrong" : "puzzle.right"));
      await study.wait(BEAT);
      ({ scene, advice } = await study.go([...study.moves, advice.move], { advise: true }));
    }
    if (lost) this.#offerRetry(t("puzzle.wrong"), t("puzzle.retry"), t("puzzle.lost"));
    else if (scene.result) this.#finish();
    else this.#awaitMove();
  }

  async #showMove() {
    const study = this.#study;
    this.#draw(this.#text.textContent ?? "", { prompt: [t("one_moment")] });
    const { advice } = await study.go(study.moves, { advise: true });
    this.#helped = true;
    this.#awaitMove(advice?.move);
  }

  /** @param {unknown} error */
  #fail(error) {
    // With no scene yet, it may be the stored attempt that is at fault.
    if (!this.#study.now && this.#sound.length) return this.#goTo([]);
    if (!isRuling(error)) return this.#offerRetry(explain(error), t("review.retry"), "");
    toast(explain(error));
    this.#awaitMove();
  }

  /** @type {(text: string, label: string, prompt: string) => void} */
  #offerRetry(text, label, prompt) {
    const retry = button(label, () => this.#goTo(this.#sound), LARGE);
    this.#draw(text, { panel: retry, prompt: [prompt] });
    retry.focus({ preventScroll: true });
  }

  #finish() {
    const { id } = this.#puzzle;
    if (!this.#helped) solvedPuzzles.update((ids) => [...new Set([...ids, id])]);
    if (attempt.get().id === id) attempt.set({ id: "", moves: [], helped: false });
    this.#listLevels();
    this.#offerNext(t(this.#helped ? "puzzle.shown" : "puzzle.solved"), t("learn.good"));
  }

  /** @type {(text: string, prompt: string) => void} */
  #offerNext(text, prompt) {
    const { id, level } = this.#puzzle;
    const href = linkToNext(this.#collection, level, id);
    const next = h("a", { ...LARGE, href }, t("puzzle.next"));
    const again = button(t("puzzle.again"), () => {
      this.#helped = false;
      this.#goTo([]);
    });
    this.#draw(text, { panel: h("div", { class: "onward" }, next, again), prompt: [prompt] });
    next.focus({ preventScroll: true });
  }

  /**
   * @param {string} text
   * @param {Partial<import("../board/board.js").Showing>} more
   */
  #draw(text, more = {}) {
    const [players, me] = [this.#players, this.#puzzle.position.turn];
    const scene = this.#study.now?.scene;
    fill(this.#text, text);
    const piles =
      scene?.piles.map((pile, seat) => (seat === me ? { ...pile, hand: null } : pile)) ?? [];
    this.#hands.show(scene ? { ...scene, piles } : null, players);
    const hasChoice = !!more.active && !more.marked && (scene?.legal.length ?? 0) > 1;
    set(this.#reveal, { hidden: !hasChoice });
    this.#study.show({ players, bottom: me, me, reader: me, active: false, ...more });
  }

  #listLevels() {
    fill(this.#levels, ...levelLinks(this.#collection, this.#puzzle.id));
  }
}
