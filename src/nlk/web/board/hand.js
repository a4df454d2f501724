// A hand of cards to tap, as a fan or as a grid. layout.js decides where each card lies.

import { button, h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { cardFace, cardName, pip } from "./cards.js";
import { RANKS, SUITS } from "./deck.js";
import { grid, nextLayout } from "./layout.js";

/**
 * @typedef {object} Held
 * @property {string} label
 * @property {string[]} cards
 * @property {number} lowest The deck's lowest rank.
 * @property {string | null} [trump]
 * @property {string[] | null} [legal] If given, the other cards are dimmed.
 * @property {string | null} [marked]
 * @property {string | null} [queued] A premove.
 * @property {string[]} [used] These look dimmed, but can be tapped.
 * @property {boolean} [fan] Whether a small hand is shown as a fan.
 * @property {boolean} [near] Whether the holder's turn is near, so that no card may move.
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export class Hand {
  element = h("div", { class: "hand", role: "group", tabindex: -1 });
  /** @type {Map<string, HTMLButtonElement>} One for each card of the deck. */
  #buttons = new Map();
  /** @type {import("./layout.js").Layout | undefined} */
  #layout;
  #lowest = 0;
  #onTap;

  /** @param {(card: string) => void} onTap */
  constructor(onTap) {
    this.#onTap = onTap;
    this.element.addEventListener("keydown", (event) => {
      if (this.press(event.key)) event.preventDefault();
    });
  }

  /** @param {string} card Its face, if it is in the hand. */
  face(card) {
    return this.#layout?.places.has(card) ? this.#buttons.get(card)?.firstElementChild : null;
  }

  /** The next cards to be shown are laid out anew. */
  forget() {
    this.#layout = undefined;
  }

  /** @param {Held} held */
  show({ label, cards, lowest, trump, legal, marked, queued, used, fan, near = false }) {
    if (lowest !== this.#lowest) this.#build(lowest);
    this.#layout = fan ? nextLayout(this.#layout, cards, { lowest, near }) : grid(cards, lowest);
    const { kind, columns, places } = this.#layout;
    set(this.element, { "aria-label": label, "data-layout": kind });
    this.element.style.setProperty("--columns", String(columns));
    SUITS.forEach((suit, row) => set(this.element.children[row], { "data-trump": suit === trump }));
    const focused = document.activeElement;
    for (const [card, element] of this.#buttons) {
      const place = places.get(card);
      if (!place && element.hidden) continue;
      const dim = !!legal && !legal.includes(card);
      const notes = [card[1] === trump && t("trump"), dim && t("cannot_play")];
      set(element, {
        hidden: !place,
        tabindex: dim && -1,
        "aria-label": [cardName(card), ...notes].filter(Boolean).join(", "),
        "aria-pressed": used && String(used.includes(card)),
        "data-used": used?.includes(card),
        "data-trump": card[1] === trump,
        "data-dim": dim,
        "data-marked": !!place && card === marked,
        "data-queued": !!place && card === queued,
      });
      if (place) {
        element.style.setProperty("--row", String(place.row));
        element.style.setProperty("--column", String(place.column));
      } else if (element === focused) {
        // A played card's focus stays in the hand, and does not fall back to the top of the page.
        this.element.focus({ preventScroll: true });
      }
    }
  }

  /** @param {number} lowest */
  #build(lowest) {
    this.#lowest = lowest;
    this.forget();
    const ranks = [...RANKS.slice(lowest - 2)];
    const deck = SUITS.flatMap((suit) => ranks.map((rank) => rank + suit));
    this.#buttons = new Map(
      deck.map((card) => [
        card,
        button(cardFace(card), () => this.#onTap(card), { class: "", "data-card": card }),
      ]),
    );
    const emptyRows = SUITS.map((suit) =>
      h("div", { class: "suit-row" }, ...ranks.map(() => h("span", {}, pip(suit)))),
    );
    this.element.replaceChildren(...emptyRows, ...this.#buttons.values());
  }

  /**
   * An arrow goes to the nearest playable card in its direction, or else to the first.
   * @param {string} key
   */
  press(key) {
    if (!(key in ARROWS) || !this.#layout || !this.element.offsetParent) return false;
    const [down, right] = ARROWS[key];
    const { columns, places } = this.#layout;
    const all = [...places]
      .map(([card, place]) => ({ ...place, element: this.#buttons.get(card) }))
      .sort((a, b) => a.row - b.row || a.column - b.column);
    const from = all.find(({ element }) => element === document.activeElement);
    const distance = (/** @type {import("./layout.js").Place} */ { row, column }) => {
      if (!from) return 0;
      const [rows, across] = [row - from.row, column - from.column];
      if (right) return (rows * columns + across) * right;
      return rows * down > 0 ? rows * down * columns + Math.abs(across) : 0;
    };
    const playable = all.filter(({ element }) => element?.tabIndex === 0);
    const onward = playable.filter((place) => distance(place) > 0);
    (onward.sort((a, b) => distance(a) - distance(b))[0] ?? playable[0])?.element?.focus();
    return true;
  }
}
