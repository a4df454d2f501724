// Telling a player of their turn and of the deal's end, even if they are looking elsewhere.

import { chime } from "../board/sounds.js";
import { preferences } from "../common/preferences.js";

export function cueTurn() {
  chime("turn");
  if (preferences.vibration) navigator.vibrate?.(80);
}

/** @param {boolean} lost Whether this player lost. */
export function cueEnd(lost) {
  chime(lost ? "lost" : "end");
  if (lost && preferences.vibration) navigator.vibrate?.([60, 60, 200]);
}
