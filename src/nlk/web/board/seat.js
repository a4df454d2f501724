// One player on the felt: their face, their cards, their name and their last move.

import { button, fill, h, set } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { phrase, t } from "../common/words.js";
import { cardBack, cardFace, cardGap, cardName, cardWord } from "./cards.js";
import { face } from "./faces.js";
import { write } from "./fit.js";
import { spoken } from "./narration.js";

export class Seat {
  pile = h("span", { class: "pile" });
  #portrait = h("span", { class: "portrait" });
  #name = h("span", { class: "name fitted" });
  #last = h("span", { class: "last-move fitted" });
  #seat;
  #shown = "";

  /**
   * @param {number} seat
   * @param {() => void} onTap
   */
  constructor(seat, onTap) {
    this.#seat = seat;
    this.element = button("", onTap, { class: "seat", "data-seat": seat });
    this.element.append(this.#portrait, this.pile, this.#name, this.#last);
  }

  /**
   * @param {import("./board.js").Showing} showing
   * @param {Sitter[][]} namings
   */
  show({ scene, players, dealer, reader = null, active, marked }, namings) {
    const seat = this.#seat;
    const player = players[seat];
    const pile = scene?.piles[seat];
    const fits = !!scene?.legal.includes(`give:${seat}`);
    const out = scene?.phase === 2 && !pile?.cards;
    const onMove = !!scene && !scene.result && scene.turn === seat;
    const status = player.covered ? "covered" : player.online === false ? "away" : null;
    const place = (scene?.out.indexOf(seat) ?? -1) + 1;
    const lost = scene?.result?.loser === seat;
    const flags = [fits, out, onMove, lost, active && fits, marked === `give:${seat}`];
    // A move changes two or three seats, and drawing the others anew would cost most of a frame.
    const shown = JSON.stringify([players, pile, place, dealer, reader, flags]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    fill(
      this.#portrait,
      face(player),
      seat === dealer && h("span", { class: "dealer" }, t("seat.dealer_mark")),
      status && h("span", { class: "status" }, icon(status === "away" ? "away" : "bot")),
    );
    fill(this.pile, ...(out ? [medal(place)] : cards(pile)));
    write(this.#name, ...namings.map((named) => [h("bdi", {}, named[seat].name)]));
    write(this.#last, ...lastMove(pile?.last, players));
    set(this.#last, { "data-kind": pile?.last?.kind });
    const words = [
      player.name,
      seat === dealer && t("seat.dealer"),
      pile?.top && cardName(pile.top),
      pile && (out ? t("seat.out") : t("cards", { count: pile.cards })),
      status && t(`seat.${status}`),
      onMove && t("seat.on_move"),
      fits && t("seat.fits"),
      pile?.last && spoken(pile.last, players, reader),
    ];
    set(this.element, {
      "aria-label": words.filter(Boolean).join(", "),
      title: status ? `${player.name}, ${t(`seat.${status}`)}` : player.name,
      tabindex: active && fits ? null : -1,
      "data-status": status,
      "data-on-move": onMove,
      "data-fits": fits,
      "data-out": out,
      "data-lost": lost,
      "data-marked": marked === `give:${seat}`,
    });
  }
}

/** @param {number} place In the order of going out, or 0 for a seat that never held cards. */
export function medal(place) {
  return h("span", { class: "medal", "data-place": place }, place ? `${place}` : icon("check"));
}

/** @param {Pile} [pile] */
function cards(pile) {
  if (!pile?.cards) return [cardGap()];
  const count = h("span", { class: "count" }, String(pile.cards));
  return [pile.top ? cardFace(pile.top) : cardBack(), count];
}

/**
 * @param {Played | null | undefined} last
 * @param {Sitter[]} players
 * @returns {Child[][]} In words, and as the card alone.
 */
function lastMove(last, players) {
  if (!last) return [[]];
  const card = cardWord(last.card);
  if (last.to !== null) return [[card, "→", face(players[last.to])]];
  return [phrase(`last.${last.kind}`, { card }), [card]];
}
