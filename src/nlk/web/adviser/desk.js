// The adviser's board, and what stands round it.

import { Board } from "../board/board.js";
import { Hand } from "../board/hand.js";
import { shortNames } from "../board/names.js";
import { moveWords } from "../board/narration.js";
import { box, Log } from "../board/notes.js";
import { adviceWords } from "../coach/figures.js";
import { tool } from "../coach/tools.js";
import { button, fill, h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { deckOf, heldIn, lowestRank, namesOf } from "./draft.js";
import { instruction, noticeOfNews, noticeOfObstacle, progressWords } from "./notice.js";
import { Strip } from "./strip.js";
import { canUndo, redo, undo } from "./undo.js";

/** @typedef {import("./clerk.js").Clerk} Clerk */
/** @typedef {"advise" | "correct" | "download" | "review" | "startAnother"} Action */

const BRIEF_NAME = 13; // In Latin letters.

export class Desk {
  #legal = h("ul", { class: "legal" });
  #log = new Log();
  #names = "";
  #announced = "";
  /** @type {Studied | undefined} */
  #shown;
  #clerk;
  #board;
  #picker;
  #strip;
  #tools;
  #exports;
  #review;

  /**
   * @param {Clerk} clerk
   * @param {Record<Action, () => unknown> & {tap(move: string): void}} actions
   */
  constructor(clerk, actions) {
    this.#clerk = clerk;
    this.#board = new Board(actions.tap);
    this.#picker = new Hand((card) => actions.tap(`draw:${card}`));
    this.#strip = new Strip(actions.tap, (edit) => clerk.change(edit));
    const tools = (this.#tools = {
      undo: tool("undo", t("adviser.undo"), 1, () => clerk.change(undo)),
      redo: tool("redo", t("adviser.redo"), 2, () => clerk.change(redo)),
      correct: tool("correct", t("adviser.correct"), 1, actions.correct),
      advise: tool("bulb", t("adviser.advise"), 2, actions.advise),
    });
    for (const element of [tools.undo, tools.redo]) set(element, { "data-repeats": true });
    this.#board.teachWith(this.#strip.element);
    this.#board.felt.leftTools.append(tools.undo, tools.redo);
    this.#board.felt.rightTools.append(tools.correct, tools.advise);
    this.#review = button(t("review"), actions.review, { class: "button primary large" });
    this.#exports = [
      button(t("download.nlk"), actions.download),
      button(t("review"), actions.review),
    ];
    const another = button(t("adviser.set_up"), actions.startAnother);
    const notes = h(
      "div",
      { class: "notes" },
      h("div", { class: "actions" }, ...this.#exports, another),
      box(t("adviser.legal"), this.#legal),
      this.#log.element,
    );
    this.elements = [this.#board.element, notes];
  }

  /** @param {Advice | "asked" | undefined} advice */
  show(advice) {
    const { ledger, studied, obstacle, news, isSettled } = this.#clerk;
    const players = namesOf(ledger.draft).map((name) => ({ name }));
    // In sentences, a very long name would leave no room for the rest.
    const brief = shortNames(namesOf(ledger.draft), BRIEF_NAME).map((name) => ({ name }));
    const { scene = null, steps = [] } = studied ?? {};
    const isNext = scene?.step === (this.#shown?.scene.step ?? NaN) + 1;
    const isOver = isSettled && !obstacle && !!scene?.result;
    const given = advice === "asked" ? undefined : advice;
    if (!goesOnFrom(this.#shown, studied) || JSON.stringify(players) !== this.#names) {
      this.#board.forgetSpoken();
    }
    this.#shown = studied;

    const isChoosing = isSettled && !!scene?.drawn && (obstacle?.kind ?? "choice") === "choice";
    const held = obstacle && scene && noticeOfObstacle(obstacle, ledger, scene, brief);
    const notice = held || (news && noticeOfNews(news));
    let prompt;
    if (advice === "asked") prompt = [t("adviser.thinking")];
    else if (!isSettled || !scene) prompt = progressWords(ledger, brief);
    else if (isChoosing && notice) prompt = notice.words;
    else if (!scene.result) prompt = instruction(scene, brief);

    this.#announce(notice);
    if (scene && isChoosing) this.#strip.offerMoves(scene, brief, given?.move);
    else this.#strip.tell(notice, !!held);
    this.#showNotes(players);
    set(this.#tools.undo, { "aria-disabled": !canUndo(ledger) });
    set(this.#tools.redo, { "aria-disabled": !ledger.future.length });
    set(this.#tools.advise, { "aria-disabled": isOver });
    for (const element of this.#exports) set(element, { "aria-disabled": !!obstacle });
    set(this.#board.element, { "aria-busy": !isSettled });
    this.#board.show(
      {
        scene,
        players,
        bottom: 0,
        me: scene?.result?.loser ?? scene?.turn ?? null,
        active: !scene?.result || !isSettled,
        behind: !isSettled,
        aid: this.#strip.element.hidden ? "hands" : null,
        last: steps.at(-1),
        marked: given?.move,
        advice: scene && given && adviceWords(given, scene, players),
        prompt,
        panel: isOver ? this.#review : this.#showPicker(isChoosing),
      },
      isNext ? steps.slice(-1) : [],
    );
  }

  /**
   * The talon's cards stay put through phase 1, so that no button comes under a finger that is on
   * its way to the next card. They make room only for the correction of a keep or a gift.
   * @param {boolean} isChoosing
   */
  #showPicker(isChoosing) {
    const { ledger, studied, isSettled } = this.#clerk;
    const { draft, moves, waiting, correcting } = ledger;
    if ((studied?.scene ?? draft).phase !== 1) return null;
    if (correcting && isSettled && studied?.scene.drawn && !isChoosing) return null;
    // From the ledger and not the scene, so that a card goes at its tap and is back at an undo.
    const tapped = [...(moves ?? []), ...(correcting ? [] : waiting.map(({ move }) => move))];
    const seen = [...heldIn(draft).flat(), ...tapped.map((move) => move.replace("draw:", ""))];
    const cards = deckOf(draft.seats).filter((card) => !seen.includes(card));
    if (!studied && !cards.length) return null;
    // A tapped card leaves a gap, so no tap is a double one. After the last, a hand lies there.
    set(this.#picker.element, { "data-repeats": cards.length > 1 });
    this.#picker.show({ label: t("talon"), cards, lowest: lowestRank(draft.seats) });
    return this.#picker.element;
  }

  /** @param {import("./notice.js").Notice | undefined} notice For a screen reader, once. */
  #announce(notice) {
    const copies = notice?.words.map((word) =>
      word instanceof Node ? word.cloneNode(true) : word,
    );
    const said = h("span", {}, ...(copies ?? []));
    if (notice && said.textContent !== this.#announced) this.#board.say(said);
    this.#announced = said.textContent ?? "";
  }

  /** @param {Sitter[]} players */
  #showNotes(players) {
    const { scene, steps = [] } = this.#clerk.studied ?? {};
    const legal = scene?.legal.map((move) => h("li", {}, ...moveWords(move, scene, players)));
    fill(this.#legal, ...(legal ?? []));
    set(/** @type {Element} */ (this.#legal.parentElement), { hidden: !legal?.length });
    // The log keeps the lines that it has, which would keep a name that has been corrected.
    const names = JSON.stringify(players);
    if (names !== this.#names) this.#log.show([], players);
    this.#names = names;
    this.#log.show(steps, players);
  }
}

/**
 * Whether the last move that was shown still stands. After an undo or in another deal it does not.
 * @param {Studied | undefined} earlier
 * @param {Studied | undefined} later
 */
function goesOnFrom(earlier, later) {
  const last = JSON.stringify(earlier?.steps.at(-1));
  return earlier === later || !!later?.steps.some((step) => JSON.stringify(step) === last);
}
