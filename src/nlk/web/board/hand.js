// A row for each suit and a fixed place for each rank, so that no card ever moves under a finger.

import { button, h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { cardFace, cardName, pip, RANKS, SUITS } from "./cards.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export class Hand {
  element = h("div", { class: "hand", role: "group", tabindex: -1 });
  /** @type {Map<string, HTMLButtonElement>} */
  #places = new Map();
  #lowest = 0;
  #onTap;

  /** @param {(card: string) => void} onTap */
  constructor(onTap) {
    this.#onTap = onTap;
    this.element.addEventListener("keydown", (event) => {
      if (event.key in ARROWS && this.#moveFocus(...ARROWS[event.key])) event.preventDefault();
    });
  }

  /** @param {string} card */
  place(card) {
    return this.#places.get(card)?.parentElement;
  }

  /**
   * @param {object} hand
   * @param {string} hand.label
   * @param {string[]} hand.cards
   * @param {number} hand.lowest The deck's lowest rank.
   * @param {string | null} [hand.trump]
   * @param {string[] | null} [hand.legal] If given, the other cards are dimmed.
   * @param {string | null} [hand.marked]
   */
  show({ label, cards, lowest, trump, legal, marked }) {
    if (lowest !== this.#lowest) this.#layOut(lowest);
    set(this.element, { "aria-label": label });
    SUITS.forEach((suit, row) => {
      const name = t(`suit.${suit}`) + (suit === trump ? `, ${t("trump")}` : "");
      set(this.element.children[row], { "data-trump": suit === trump, "aria-label": name });
    });
    const focused = document.activeElement;
    for (const [card, place] of this.#places) {
      const dim = !!legal && !legal.includes(card);
      set(place, {
        hidden: !cards.includes(card),
        tabindex: dim && -1,
        "aria-label": cardName(card) + (dim ? `, ${t("cannot_play")}` : ""),
        "data-dim": dim,
        "data-marked": card === marked,
      });
      // A played card's focus stays in the hand, and does not fall back to the top of the page.
      if (place === focused && place.hidden) this.element.focus({ preventScroll: true });
    }
  }

  /** @param {number} lowest */
  #layOut(lowest) {
    this.#lowest = lowest;
    this.#places.clear();
    const ranks = [...RANKS.slice(lowest - 2)];
    this.element.style.setProperty("--ranks", String(ranks.length));
    const rows = SUITS.map((suit) => {
      const places = ranks.map((rank) => {
        const card = rank + suit;
        const place = button(cardFace(card), () => this.#onTap(card), {
          class: "",
          "data-card": card,
        });
        this.#places.set(card, place);
        return h("span", { class: "place" }, pip(suit), place);
      });
      return h("div", { class: "suit-row", role: "group" }, ...places);
    });
    this.element.replaceChildren(...rows);
  }

  /**
   * To the nearest card in that direction.
   * @param {number} down
   * @param {number} right
   */
  #moveFocus(down, right) {
    const all = [...this.#places.values()];
    const width = all.length / SUITS.length;
    const from = all.findIndex((place) => place === document.activeElement);
    const distance = (/** @type {number} */ at) => {
      if (from < 0) return at + 1 + (all[at].tabIndex < 0 ? all.length : 0);
      const rows = Math.floor(at / width) - Math.floor(from / width);
      if (right) return (at - from) * right;
      return rows * down > 0 ? rows * down * width + Math.abs((at % width) - (from % width)) : 0;
    };
    const [nearest] = [...all.keys()]
      .filter((at) => !all[at].hidden && distance(at) > 0)
      .sort((a, b) => distance(a) - distance(b));
    all[nearest]?.focus();
    return nearest !== undefined;
  }
}
