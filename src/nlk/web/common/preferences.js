// This device's own settings. Each change, in any tab, fires "preferences" on the document.

import { Stored, withDefaults } from "./store.js";

const DEFAULTS = {
  name: "",
  /** Empty to follow the device, like `theme`. */
  language: "",
  theme: "",
  /** "grid" for a row a suit always. Empty for that only when the hand is big. */
  hand: "",
  fourColours: false,
  sound: false,
  vibration: false,
  /** Whether forced moves play themselves when all the others are bots. */
  forcedAmongBots: true,
  /** The same among people. */
  forcedMoves: false,
  warnings: false,
};
const ALLOWED = { theme: ["", "light", "dark"], hand: ["", "grid"] };

/** @typedef {typeof DEFAULTS} Preferences */

const stored = new Stored("preferences", (found) => withDefaults(found, DEFAULTS, ALLOWED));

/** @type {Readonly<Preferences>} Always current. Change it with `prefer`. */
export const preferences = stored.get();

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  stored.patch(changes);
  refresh();
}

/** @param {() => unknown} listener */
export function onPreferences(listener) {
  document.addEventListener("preferences", listener);
}

function refresh() {
  Object.assign(preferences, stored.get());
  applyLook();
  document.dispatchEvent(new Event("preferences"));
}

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.addEventListener("change", applyLook);
stored.watch(refresh);

/** Tells the style sheets the theme and the cards' colours. */
export function applyLook() {
  const { dataset } = document.documentElement;
  dataset.theme = preferences.theme || (dark.matches ? "dark" : "light");
  dataset.colours = preferences.fourColours ? "four" : "two";
}
