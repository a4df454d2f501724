// On the board a double tap is one move, even if another card has come under the finger meanwhile.

import { isSecondTap, swallow } from "../common/taps.js";

/** Less than the narrowest card, so that quick taps on neighbours both count. */
const PIXELS = 16;

/** @param {HTMLElement} element Controls within `data-repeats` are meant for quick taps. */
export function ignoreDoubleTaps(element) {
  /** @type {MouseEvent | undefined} */
  let lastTap;
  element.addEventListener(
    "click",
    (event) => {
      if (/** @type {Element} */ (event.target).closest("[data-repeats]")) return;
      if (isSecondTap(event, lastTap, PIXELS)) swallow(event);
      else if (event.detail) lastTap = event;
    },
    { capture: true },
  );
  element.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
