// Handing the player a file.

import { h } from "./dom.js";
import { noteOverlayChange } from "./taps.js";

// Safari reads the file only after the player has agreed to the download.
const KEPT_FOR = 60_000;

/**
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  noteOverlayChange(); // A double tap gets one file.
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
}
