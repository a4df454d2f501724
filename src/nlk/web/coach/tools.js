// The buttons in the felt's near corners, for the tutorial, the puzzles and the adviser.

import { write } from "../board/fit.js";
import { button, svg } from "../common/dom.js";

/** Line icons on a grid of 24. */
const PATHS = {
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h4",
  correct: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  bulb: "M9 21h6M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  back: "M15 5l-8 7 8 7",
  restart: "M5 4v5h5M5 9a8 8 0 1 1-1 5",
  skip: "M18 5v14M6 5l8 7-8 7",
};

/**
 * @param {keyof typeof PATHS} name
 * @param {string} label
 * @param {1 | 2} place Of the two in its corner.
 * @param {() => unknown} action
 */
export function tool(name, label, place, action) {
  const attributes = { class: "fitted", "data-tool": name, "data-place": place };
  const element = button("", action, { ...attributes, "aria-label": label });
  const picture = { viewBox: "0 0 24 24", class: "icon", "aria-hidden": true };
  write(element, [svg("svg", picture, svg("path", { d: PATHS[name] })), label]);
  return element;
}
