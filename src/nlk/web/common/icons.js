// Line icons on a grid of 24.

import { svg } from "./dom.js";

const PATHS = {
  book: "M12 6v14M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1",
  sliders: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  people:
    "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2 20c0-8 14-8 14 0M16 4c4 1 4 6 0 7m3 4c2 1 3 3 3 5",
  smile: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18M8 14c2 3 6 3 8 0M9 9v1m6-1v1",
  close: "M6 6l12 12M18 6 6 18",
  bot: "M5 8h14v12H5zM12 8V4M9 13v2m6-2v2M2 13v3m20-3v3",
  away: "M19 15A8 8 0 0 1 9 4a8.5 8.5 0 1 0 10 11",
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  next: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14m8-14v14",
  bulb: "M9 21h6M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  check: "M5 13l5 5 9-11",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  const attributes = { viewBox: "0 0 24 24", class: "icon", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
