// The middle of the felt: the talon in phase 1, the trick in phase 2, and news of the moment.

import { button, fill, h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { cardBack, cardFace, cardGap, cardName, pip } from "./cards.js";
import { face } from "./faces.js";
import { write } from "./fit.js";
import { about } from "./narration.js";

/** In a longer trick the cards lie so close that their indexes must be narrower. */
const SHORT_TRICK = 6;

export class Middle {
  drawn = h("div", { class: "drawn", role: "img" });
  trick = h("div", { class: "trick", role: "img" });
  #trumpSign = h("div", { class: "trump-sign" });
  #facts = h("p", { class: "facts fitted" });
  #news = h("p", { class: "news fitted" });

  /** @param {() => void} onDraw */
  constructor(onDraw) {
    // The Draw button serves the keyboard.
    this.talon = button("", onDraw, { class: "talon pile", tabindex: -1 });
    const cards = [this.talon, this.drawn, this.trick, this.#trumpSign];
    const centre = h("div", { class: "centre" }, ...cards);
    this.element = h("div", { class: "middle" }, this.#facts, centre, this.#news);
  }

  /**
   * @param {import("./board.js").Showing} showing
   * @param {Sitter[][]} namings
   */
  show(showing, namings) {
    const { scene, last, players } = showing;
    const collecting = scene?.phase === 1;
    const named = !!scene && !!last?.began_shedding;
    set(this.talon, { hidden: !collecting });
    set(this.drawn, { hidden: !collecting });
    set(this.trick, { hidden: scene?.phase !== 2 || named });
    set(this.#trumpSign, { hidden: !named });
    // The suit alone, since the card itself would look as if it had been led.
    fill(this.#trumpSign, named && pip(last.card[1]));
    if (scene && collecting) this.#showTalon(scene);
    else if (scene) this.#showTrick(scene, players, last);
    write(this.#facts, ...(scene ? facts(scene) : [[]]));
    write(this.#news, ...namings.map((players) => [news({ ...showing, players })]));
  }

  /** @param {Scene} scene */
  #showTalon({ talon, drawn }) {
    fill(this.talon, cardBack(), h("span", { class: "count" }, String(talon)));
    set(this.talon, { "aria-label": `${t("talon")}, ${t("cards", { count: talon })}` });
    fill(this.drawn, drawn ? cardFace(drawn) : cardGap());
    set(this.drawn, { "aria-label": `${t("drawn")}: ${drawn ? cardName(drawn) : "–"}` });
  }

  /**
   * @param {Scene} scene
   * @param {Sitter[]} players
   * @param {Played} [last]
   */
  #showTrick(scene, players, last) {
    // A finished trick lies there until the next lead, so that everyone has seen it.
    const finished = !!last?.set_aside.length;
    const cards = finished ? last.set_aside : scene.trick;
    const seats = finished ? (last.set_aside_seats ?? []) : scene.trick_seats;
    const owners = seats.map((seat) => (seat === null ? null : players[seat]));
    const laid = cards.map((card, at) =>
      h("span", { class: "laid" }, cardFace(card), owners[at] && face(owners[at])),
    );
    fill(this.trick, ...(laid.length ? laid : [h("span", { class: "laid" }, cardGap())]));
    const names = cards.map(
      (card, at) => cardName(card) + (owners[at] ? ` (${owners[at].name})` : ""),
    );
    set(this.trick, {
      "aria-label": `${t(finished ? "set_aside" : "trick")}: ${names.join(", ") || "–"}`,
      "data-finished": finished,
      "data-long": cards.length > SHORT_TRICK,
    });
  }
}

/**
 * The trump and how full the trick is, with and without the word "Trick".
 * @param {Scene} scene
 * @returns {Child[][]}
 */
function facts({ trump, progress, trick_size, result }) {
  const label = { role: "img", "aria-label": trump && t(`suit.${trump}`) };
  const sign = trump ? h("span", { class: "suit-sign", ...label }, pip(trump)) : h("b", {}, "?");
  const suit = h("span", { class: "trump" }, `${t("trump")} `, sign);
  if (!trump || result) return [[suit]];
  return [`${t("trick")} `, ""].map((word) => [
    suit,
    h("span", { class: "progress" }, word, h("b", {}, `${progress}/${trick_size}`)),
  ]);
}

/**
 * What the last move changed for everyone, if anything.
 * @param {import("./board.js").Showing} showing
 */
function news({ scene, last, players, reader = null }) {
  /** @type {(kind: string, text: string) => HTMLElement} */
  const banner = (kind, text) => h("b", { class: "banner", "data-news": kind }, text);
  const loser = scene?.result?.loser ?? null;
  if (!scene) return null;
  if (loser !== null) return banner("lost", about("news.lost", loser, players, reader));
  if (scene.result) return banner("drawn", t("news.drawn"));
  if (last?.went_out) return banner("out", about("news.out", last.seat, players, reader));
  if (last?.began_shedding)
    return banner("trump", t("news.trump", { suit: t(`suit.${scene.trump}`) }));
  return last?.set_aside.length ? banner("set-aside", t("set_aside")) : null;
}
