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
      if (this.press(event.key)) event.preventDefault();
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
   * @param {string[]} [hand.used] These look dimmed, but can be tapped.
   */
  show({ label, cards, lowest, trump, legal, marked, used }) {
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
        "aria-pressed": used && String(used.includes(card)),
        "data-used": used?.includes(card),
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
   * An arrow goes to the nearest playable card in its direction, or else to the first.
   * @param {string} key
   */
  press(key) {
    if (!(key in ARROWS) || !this.element.offsetParent) return false;
    const [down, right] = ARROWS[key];
    const all = [...this.#places.values()];
    const width = all.length / SUITS.length;
    const from = all.findIndex((place) => place === document.activeElement);
    const distance = (/** @type {number} */ at) => {
      const rows = Math.floor(at / width) - Math.floor(from / width);
      if (right) return (at - from) * right;
      return rows * down > 0 ? rows * down * width + Math.abs((at % width) - (from % width)) : 0;
    };
    const playable = [...all.keys()].filter((at) => !all[at].hidden && all[at].tabIndex === 0);
    const onward = playable.filter((at) => from >= 0 && distance(at) > 0);
    all[onward.sort((a, b) => distance(a) - distance(b))[0] ?? playable[0]]?.focus();
    return true;
  }
}
