// This device's own settings.

import { recall, remember } from "./store.js";

const DEFAULTS = {
  name: "",
  language: "",
  theme: "",
  fourColours: false,
  sound: false,
  vibration: false,
  forcedMoves: false,
  warnings: false,
};

export const preferences = { ...DEFAULTS, ...recall("preferences", DEFAULTS) };

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  remember("preferences", Object.assign(preferences, changes));
  applyLook();
  document.dispatchEvent(new Event("preferences"));
}

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.addEventListener("change", applyLook);

export function applyLook() {
  const { dataset } = document.documentElement;
  dataset.theme = preferences.theme || (dark.matches ? "dark" : "light");
  dataset.colours = preferences.fourColours ? "four" : "two";
}
