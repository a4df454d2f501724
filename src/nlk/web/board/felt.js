// The felt: the seats round it, the cards in its middle, and a row of tools in each near corner.

import { h } from "../common/dom.js";
import { Middle } from "./middle.js";
import { fly } from "./motion.js";
import { Seats } from "./seats.js";

/** In milliseconds. */
const REACTION_SHOWN = 2500;

export class Felt {
  leftTools = h("div", { class: "tools left" });
  rightTools = h("div", { class: "tools right" });
  #seats;
  #middle;
  /** @type {string | null | undefined} The card that lies beside the talon. */
  #drawn;

  /**
   * @param {(seat: number) => void} onSeat
   * @param {() => void} onTalon
   */
  constructor(onSeat, onTalon) {
    this.#seats = new Seats(onSeat);
    this.#middle = new Middle(onTalon);
    const parts = [...this.#seats.sides, this.#middle.element, this.leftTools, this.rightTools];
    this.element = h("div", { class: "felt" }, ...parts);
  }

  /**
   * @param {import("./board.js").Showing} showing
   * @param {Sitter[][]} namings The players with ever shorter names.
   */
  show(showing, namings) {
    this.#drawn = showing.scene?.drawn;
    this.#seats.show(showing, namings);
    this.#middle.show(showing, namings);
  }

  /**
   * Notes where a move's card lies, before the move is shown.
   * @param {Played} step
   * @param {Element | null | undefined} fromHand The card, if it lies in the hand that is laid out.
   * @returns {(toHand: Element | null | undefined) => void} Flies it, once the move is shown.
   */
  takeOff({ kind, card, seat, to }, fromHand) {
    const { talon, drawn, trick } = this.#middle;
    const pile = (/** @type {number} */ owner) => this.#seats.all[owner]?.pile;
    /** @type {Element | null | undefined} */
    let from = card === this.#drawn ? drawn : (fromHand ?? pile(seat));
    if (kind === "draw") from = talon;
    if (kind === "take") from = trick.querySelector(".card");
    const start = from?.getBoundingClientRect();
    return (toHand) => {
      if (kind === "draw") fly(card, start, drawn);
      else if (kind === "play") fly(card, start, trick.lastElementChild);
      else fly(card, start, toHand ?? pile(to ?? seat));
    };
  }

  /**
   * @param {number} seat
   * @param {string} sign A reaction.
   */
  bubble(seat, sign) {
    const bubble = h("span", { class: "bubble", "aria-hidden": true }, sign);
    const { element } = this.#seats.all[seat];
    element.querySelector(".bubble")?.remove();
    element.prepend(bubble);
    setTimeout(() => bubble.remove(), REACTION_SHOWN);
  }
}
