// The strip under the felt. While it has a notice or a choice, it stands in for the open hands.

import { moveWords } from "../board/narration.js";
import { button, fill, h, set } from "../common/dom.js";
import { t } from "../common/words.js";

export class Strip {
  element = h("div", { class: "teacher strip", hidden: true });
  #onMove;
  #onEdit;

  /**
   * @param {(move: string) => void} onMove
   * @param {(edit: import("./notice.js").Way[1]) => void} onEdit
   */
  constructor(onMove, onEdit) {
    this.#onMove = onMove;
    this.#onEdit = onEdit;
  }

  /**
   * @param {import("./notice.js").Notice | undefined} notice
   * @param {boolean} isHeld Whether moves are waiting for the player's answer.
   */
  tell(notice, isHeld) {
    set(this.element, { hidden: !notice, "data-kind": isHeld ? "held" : "news" });
    const ways = notice?.ways.map(([label, edit]) => button(t(label), () => this.#onEdit(edit)));
    const words = h("p", {}, ...(notice?.words ?? []));
    fill(this.element, words, h("div", { class: "ways" }, ...(ways ?? [])));
  }

  /**
   * What may be done with the card that was drawn.
   * @param {Scene} scene
   * @param {Sitter[]} players
   * @param {string} [marked]
   */
  offerMoves(scene, players, marked) {
    set(this.element, { hidden: false, "data-kind": "choice", "data-moves": scene.legal.length });
    const gifts = scene.legal.filter((move) => move !== "keep");
    const buttons = ["keep", ...gifts].map((move) => {
      const words = h("span", {}, ...moveWords(move, scene, players));
      const attributes = { "data-choice": move, "data-marked": move === marked };
      return button(words, () => this.#onMove(move), attributes);
    });
    fill(this.element, ...buttons);
  }
}
