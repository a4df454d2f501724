// The buttons for moves that are not a card of the hand: draw, keep, give and take.

import { button, h, list, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { cardName, cardRun } from "./cards.js";
import { face } from "./faces.js";
import { write } from "./fit.js";
import { moveWords } from "./narration.js";

/** With more gifts on offer than this, they need the room of the help text. */
const GIFTS_BESIDE_HELP = 2;

export class MoveButtons {
  #gives = h("div", { class: "gives" });
  #howTo = h("p", { class: "how-to fitted" });
  #onTap;
  #draw = this.#button("draw");
  #keep = this.#button("keep");
  take = this.#button("take");

  /** @param {(move: string) => void} onTap */
  constructor(onTap) {
    this.#onTap = onTap;
    /** Phase 1's buttons, in the place that the hand has later. */
    this.collect = h("div", { class: "collect" }, this.#draw, this.#keep, this.#gives, this.#howTo);
  }

  /**
   * @param {import("./board.js").Showing} showing
   * @param {Sitter[][]} namings
   */
  show({ scene, players, me, active, trials, behind, premoves, marked, queued, panel }, namings) {
    set(this.collect, { hidden: !!panel || scene?.phase !== 1 });
    set(this.take, { hidden: !!panel || me === null || !scene?.piles[me].hand });
    if (!scene) return;
    const mayMove = active || !!trials;
    const onMove = scene.turn === me && !scene.result;
    /** @type {(element: HTMLElement, move: string, possible?: boolean) => void} */
    const offer = (element, move, possible = mayMove && scene.legal.includes(move)) => {
      const known =
        move !== "keep" || (onMove && scene.drawn) ? scene : { ...scene, to_give: null };
      const to = players[Number(move.split(":")[1])];
      write(element, ...namings.map((named) => [...moveWords(move, known, named), to && face(to)]));
      const card = to && scene.to_give && cardName(scene.to_give);
      set(element, {
        "aria-label": card && t("move.give", { card, to: to.name }),
        "aria-disabled": !possible,
        "data-marked": marked === move,
        "data-queued": queued === move,
      });
    };
    offer(this.#draw, "draw");
    offer(this.#keep, "keep");
    offer(this.take, "take", !!behind || (!!scene.to_take && (mayMove || !!premoves)));
    const gives = onMove ? scene.legal.filter((move) => move.startsWith("give")) : [];
    list(this.#gives, gives, String, (move) => this.#button(move), offer);
    set(this.#howTo, { hidden: gives.length > GIFTS_BESIDE_HELP });
    const help = { rank: scene.lowest_rank };
    // Whoever tries moves knows the rules, and needs the stack that will be the hand.
    const stack = trials && scene.piles[scene.turn].stack;
    if (stack)
      return write(this.#howTo, [t("stack.short"), " ", stack.length ? cardRun(stack) : "–"]);
    write(this.#howTo, [t("how_to_collect", help)], [t("how_to_collect.short", help)]);
  }

  /** @param {string} move */
  #button(move) {
    return button("", () => this.#onTap(move), { class: "button move fitted", "data-move": move });
  }
}
