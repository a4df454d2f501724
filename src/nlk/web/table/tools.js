// The buttons in the felt's corners: undo, skip, play it out, and a look through one's own stack.
// Each has a place of its own, so none comes up under a finger that was aiming at another.

import { cardFace, cardName } from "../board/cards.js";
import { write } from "../board/fit.js";
import { openDialog } from "../common/dialogs.js";
import { button, h, set, shortcuts, svg } from "../common/dom.js";
import { t } from "../common/words.js";

/** Each tool's icon on a grid of 24, and its place in its corner, from the left. */
const TOOLS = {
  undo: { place: 1, path: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3" },
  stack: { place: 2, path: "M9 3h11v15H9zM5 7v14h11" },
  play_out: { place: 2, path: "M5 21V4c5-3 9 3 14 0v10c-5 3-9-3-14 0" },
  skip: { place: 2, path: "M4 6l7 6-7 6zM12 6l7 6-7 6zM21 6v12" },
};

/**
 * @param {keyof typeof TOOLS} name
 * @param {() => unknown} action
 */
function tool(name, action) {
  const attributes = { class: "fitted", "data-tool": name, "data-place": TOOLS[name].place };
  return label(button("", action, attributes), name, name);
}

/**
 * @param {HTMLButtonElement} element
 * @param {keyof typeof TOOLS} name
 * @param {string} key Its text. The button has room for `KEY.short` alone.
 */
function label(element, name, key) {
  const attributes = { viewBox: "0 0 24 24", class: "icon", "aria-hidden": true };
  const icon = svg("svg", attributes, svg("path", { d: TOOLS[name].path }));
  write(element, [icon, t(`${key}.short`)]);
  return set(element, { "aria-label": t(key), title: t(key) });
}

export class Tools {
  /** @type {string[]} */
  #cards = [];
  #undo = tool("undo", () => this.#turns.undo());
  #playOut = set(
    tool("play_out", () => this.#turns.playOut()),
    { "data-stressed": true },
  );
  #stack = tool("stack", () => showStack(this.#cards));
  #skip = tool("skip", () => this.#turns.skip());
  #turns;

  /**
   * @param {import("../board/felt.js").Felt} felt
   * @param {import("./turns.js").Turns} turns
   */
  constructor(felt, turns) {
    this.#turns = turns;
    felt.leftTools.append(this.#undo, this.#stack, this.#playOut);
    felt.rightTools.append(this.#skip);
    shortcuts((key, { repeat }) => {
      const pressed = !repeat && { s: this.#skip, u: this.#undo }[key];
      if (pressed) pressed.click();
      return !!pressed;
    });
  }

  /**
   * @param {TableInfo} table
   * @param {Scene | null} scene
   */
  show({ deal, seat }, scene) {
    const { canUndo, canSkip, canPlayOut } = this.#turns;
    const pile = scene && !scene.result && seat !== null ? scene.piles[seat] : null;
    // Undo and Skip stay, dimmed, so that they do not blink with every lap.
    const hidden = !pile || !deal?.among_bots;
    const out = scene?.phase === 2 && !pile?.cards;
    this.#cards = pile?.stack ?? [];
    set(this.#undo, { hidden, "aria-disabled": !canUndo });
    set(this.#playOut, { hidden: !canPlayOut });
    set(this.#stack, { hidden: !pile?.stack, "aria-disabled": !this.#cards.length });
    label(this.#skip, "skip", out || deal?.playing_out ? "skip_to_result" : "skip");
    set(this.#skip, { hidden, "aria-disabled": !canSkip, "data-stressed": out });
  }
}

/** @param {string[]} stack Bottom first. */
function showStack(stack) {
  const cards = [...stack]
    .reverse()
    .map((card) => h("li", {}, cardFace(card), h("span", { class: "unseen" }, cardName(card))));
  openDialog(
    t("stack"),
    h("p", { class: "quiet" }, t("stack.order")),
    h("ol", { class: "stack-cards" }, ...cards),
  );
}
