// Each player's chance to lose through the deal. A tap or a drag goes to that moment.

import { fill, h, set, svg } from "../common/dom.js";
import { t } from "../common/words.js";
import { chanceWords, PENDING } from "./figures.js";

const HEIGHT = 100;

export class Chart {
  #cursor = svg("line", { class: "cursor", y1: -2, y2: HEIGHT + 2 });
  #lines;
  #figures;

  /**
   * @param {Replay} replay
   * @param {(at: number) => void} go
   */
  constructor({ names, scenes }, go) {
    const last = Math.max(scenes.length - 1, 1);
    this.#lines = names.map((_, seat) => svg("polyline", { "data-colour": seat }));
    const collecting = scenes.filter((scene) => scene.phase === 1).length;
    const picture = svg(
      "svg",
      {
        viewBox: `0 -2 ${last} ${HEIGHT + 4}`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": t("review.chances"),
      },
      svg("rect", { y: -2, width: Math.min(collecting, last), height: HEIGHT + 4 }),
      svg("line", { x2: last, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
      ...this.#lines,
      this.#cursor,
    );
    const follow = (/** @type {PointerEvent} */ { clientX, buttons }) => {
      const { left, width } = picture.getBoundingClientRect();
      if (buttons) go(Math.round(((clientX - left) / width) * last));
    };
    set(picture, { onpointerdown: follow, onpointermove: follow });
    this.#figures = names.map(() => h("b"));
    const legend = names.map((name, seat) =>
      h("li", { "data-colour": seat }, h("bdi", {}, name), this.#figures[seat]),
    );
    /** Its height is fixed: whatever else is put into it takes its room from the picture. */
    this.plot = h("div", { class: "plot" }, picture);
    this.element = h("div", { class: "chart" }, this.plot, h("ul", {}, ...legend));
  }

  /**
   * @param {number[][]} chances
   * @param {boolean} isFinal If not, the lines are a sketch.
   */
  draw(chances, isFinal) {
    set(this.element, { "data-sketch": !isFinal });
    this.#lines.forEach((line, seat) => {
      const path = chances.map((row, at) => `${at},${((1 - row[seat]) * HEIGHT).toFixed(1)}`);
      set(line, { points: path.join(" ") });
    });
  }

  /**
   * @param {number} at
   * @param {number[] | null} chances Each seat's at that moment, if they are known.
   */
  show(at, chances) {
    set(this.#cursor, { x1: at, x2: at });
    this.#figures.forEach((figure, seat) => {
      const chance = chances?.[seat];
      const isKnown = chance !== undefined;
      fill(figure, isKnown ? `${chanceWords(chance, Number.isInteger(chance))}%` : PENDING);
    });
  }

  /** @param {number | null} chosen */
  stress(chosen) {
    this.#lines.forEach((line, seat) =>
      set(line, { "data-faint": chosen !== null && seat !== chosen }),
    );
  }
}
