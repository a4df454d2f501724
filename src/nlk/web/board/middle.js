// The middle of the felt: the talon in phase 1, and the trick and the trump in phase 2.

import { button, fill, h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { cardBack, cardFace, cardGap, cardName, pip } from "./cards.js";

export class Middle {
  drawn = h("div", { class: "drawn", role: "img" });
  trick = h("div", { class: "trick", role: "img" });
  trump = h("p", { class: "badge trump" });
  progress = h("p", { class: "badge progress" });
  #news = h("p", { class: "news" });

  /** @param {() => void} onDraw */
  constructor(onDraw) {
    // The Draw button serves the keyboard.
    this.talon = button("", onDraw, { class: "talon pile", tabindex: -1 });
    this.element = h("div", { class: "middle" }, this.talon, this.drawn, this.trick, this.#news);
  }

  /** @param {import("./board.js").Showing} showing */
  show({ scene, last }) {
    const collecting = scene?.phase === 1;
    set(this.talon, { hidden: !collecting });
    set(this.drawn, { hidden: !collecting });
    set(this.trick, { hidden: scene?.phase !== 2 || !!last?.began_shedding });
    set(this.#news, { hidden: !last?.began_shedding });
    set(this.trump, { hidden: !scene });
    set(this.progress, { hidden: !scene || !!scene.result });
    if (scene && collecting) this.#showTalon(scene);
    else if (scene) this.#showTrick(scene, last);
  }

  /** @param {Scene} scene */
  #showTalon({ talon, drawn }) {
    fill(this.talon, cardBack(), h("span", { class: "count" }, String(talon)));
    set(this.talon, { "aria-label": `${t("talon")}, ${t("cards", { count: talon })}` });
    fill(this.drawn, drawn ? cardFace(drawn) : cardGap());
    set(this.drawn, { "aria-label": `${t("drawn")}: ${drawn ? cardName(drawn) : "–"}` });
    fill(this.trump, h("small", {}, t("trump")), h("b", {}, "?"));
    fill(this.progress, h("small", {}, t("talon")), h("b", {}, String(talon)));
  }

  /**
   * @param {Scene} scene
   * @param {Played} [last]
   */
  #showTrick(scene, last) {
    const suit = t(`suit.${scene.trump}`);
    // A finished trick lies there until the next lead, so that everyone has seen it.
    const finished = last?.set_aside ?? [];
    const cards = finished.length ? finished : scene.trick;
    fill(this.trick, ...(cards.length ? cards.map(cardFace) : [cardGap()]));
    set(this.trick, {
      "aria-label": `${t("trick")}: ${scene.trick.map(cardName).join(", ") || "–"}`,
      "data-finished": finished.length > 0 && t("set_aside"),
    });
    const sign = h("span", { class: "suit-sign" }, pip(scene.trump ?? "s"));
    fill(this.trump, h("small", {}, t("trump")), h("b", {}, sign, suit));
    const count = `${scene.progress} / ${scene.trick_size}`;
    fill(this.progress, h("small", {}, t("trick")), h("b", {}, count));
    if (last?.began_shedding) {
      fill(this.#news, cardFace(last.card), h("b", {}, t("did.trump", { suit })));
    }
  }
}
