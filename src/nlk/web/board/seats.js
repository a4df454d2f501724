// The players round the felt. Play goes to the right: up, across the top, and down the left.

import { button, fill, h, set } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { t } from "../common/words.js";
import { cardBack, cardFace, cardGap, cardName } from "./cards.js";

export class Seats {
  sides = ["bottom", "right", "top", "left"].map((side) => h("div", { class: `side ${side}` }));
  /** @type {{element: HTMLElement, pile: HTMLElement, name: HTMLElement}[]} */
  #seats = [];
  #bottom = -1;
  #onTap;

  /** @param {(seat: number) => void} onTap */
  constructor(onTap) {
    this.#onTap = onTap;
  }

  /** @param {number} seat */
  pile(seat) {
    return this.#seats[seat]?.pile;
  }

  /** @param {import("./board.js").Showing} showing */
  show(showing) {
    const { scene, players, bottom, active, marked } = showing;
    if (players.length !== this.#seats.length || bottom !== this.#bottom) {
      this.#arrange(players.length, bottom);
    }
    players.forEach((player, seat) => {
      const { element, pile, name } = this.#seats[seat];
      const cards = scene?.piles[seat];
      const fits = !!scene?.legal.includes(`give:${seat}`);
      const out = scene?.phase === 2 && !cards?.cards;
      const lost = scene?.result?.loser === seat;
      const onMove = !!scene && !scene.result && scene.turn === seat;
      const status = player.covered ? "covered" : player.online === false ? "away" : null;
      fill(
        pile,
        cards?.top ? cardFace(cards.top) : cards?.cards ? cardBack() : cardGap(),
        out ? icon("check") : cards && h("span", { class: "count" }, String(cards.cards)),
      );
      const mark =
        player.bot || player.program || player.covered ? icon("bot") : status && icon("away");
      fill(name, mark, h("bdi", {}, player.name));
      const words = [
        player.name,
        cards?.top && cardName(cards.top),
        cards && (out ? t("seat.out") : t("cards", { count: cards.cards })),
        status && t(`seat.${status}`),
        onMove && t("seat.on_move"),
        fits && t("seat.fits"),
      ];
      set(element, {
        "aria-label": words.filter(Boolean).join(", "),
        title: status && t(`seat.${status}`),
        tabindex: active && fits ? null : -1,
        "data-status": status,
        "data-on-move": onMove,
        "data-fits": fits,
        "data-out": out,
        "data-lost": lost,
        "data-marked": marked === `give:${seat}`,
      });
    });
  }

  /**
   * @param {number} count
   * @param {number} bottom
   */
  #arrange(count, bottom) {
    this.#bottom = bottom;
    this.#seats = Array.from({ length: count }, (_, seat) => {
      const pile = h("span", { class: "pile" });
      const name = h("span", { class: "name" });
      const element = button(pile, () => this.#onTap(seat), { class: "seat", "data-seat": seat });
      element.append(name);
      return { element, pile, name };
    });
    const waiting = [...this.#seats.slice(bottom), ...this.#seats.slice(0, bottom)];
    const flank = count > 6 ? 2 : 1;
    [1, flank, count - 1 - 2 * flank, flank].forEach((size, side) => {
      this.sides[side].replaceChildren(...waiting.splice(0, size).map((seat) => seat.element));
    });
  }
}
