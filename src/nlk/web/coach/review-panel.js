// The strip between the felt and the hand, which speaks of the position on the board.

import { write } from "../board/fit.js";
import { Tracker } from "../board/tracker.js";
import { button, fill, h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { linesPane, movesPane } from "./review-panes.js";
import { whyWordings } from "./review-why.js";

export const TABS = /** @type {const} */ (["why", "moves", "lines", "hands"]);

export class Panel {
  /** @type {(typeof TABS)[number]} */
  tab = "why";
  #why = h("p", { class: "verdict fitted", role: "status" });
  #pane = h("div", { class: "pane", role: "group", tabindex: 0 });
  #tracker = new Tracker();
  #tabs;

  /** @param {() => void} onTab */
  constructor(onTab) {
    this.#tabs = TABS.map((tab) => {
      const open = () => {
        this.tab = tab;
        onTab();
      };
      return button(t(`review.tab.${tab}`), open, { class: "tab" });
    });
    const tabs = h("div", { class: "tabs", "data-repeats": true }, ...this.#tabs);
    const bodies = [this.#why, this.#pane, this.#tracker.element];
    this.element = h("div", { class: "coach" }, tabs, ...bodies);
  }

  /** @param {import("./review-position.js").ShownPosition} position */
  show(position) {
    const { tab } = this;
    const { scene, players } = position.viewer;
    this.#tabs.forEach((one, at) => set(one, { "aria-pressed": TABS[at] === tab || "false" }));
    set(this.#why, { hidden: tab !== "why" });
    if (tab === "why") write(this.#why, ...whyWordings(position));
    const me = scene.result?.loser ?? scene.turn;
    const aid = tab === "hands" ? "hands" : null;
    this.#tracker.show({ scene, players, me, aid, bottom: 0, active: false });

    const pane = tab === "moves" ? movesPane : tab === "lines" ? linesPane : null;
    const hadFocus = this.#pane.contains(document.activeElement);
    set(this.#pane, { hidden: !pane, "aria-label": t(`review.tab.${tab}`) });
    fill(this.#pane, ...(pane?.(position) ?? []));
    const current = this.#pane.querySelector("[aria-current]");
    if (hadFocus && !this.#pane.contains(document.activeElement)) {
      /** @type {HTMLElement} */ (current ?? this.#pane).focus({ preventScroll: true });
    }
    if (current instanceof HTMLElement) reveal(current, this.#pane);
  }
}

/**
 * Scrolls the pane and a line's row alone, where `scrollIntoView` might move the page as well.
 * @param {HTMLElement} element
 * @param {HTMLElement} pane
 */
function reveal({ offsetTop, offsetHeight, offsetLeft, offsetWidth, parentElement: row }, pane) {
  if (row) row.scrollLeft = offsetLeft + offsetWidth / 2 - row.clientWidth / 2;
  const least = offsetTop + offsetHeight - pane.clientHeight;
  pane.scrollTop = Math.min(Math.max(pane.scrollTop, least), offsetTop);
}
