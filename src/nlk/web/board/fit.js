// Text that fits its box. The style sheets size a box from the viewport alone, so that nothing
// jumps. Its text then shrinks, or takes a shorter wording, rather than be cut off.

import { fill, h } from "../common/dom.js";

/** In pixels: the size below which a shorter wording is better, and the smallest of all. */
const COMFORTABLE = 10;
const SMALLEST = 8;
const PRECISION = 1;

/** @type {WeakMap<Element, Child[][]>} */
const written = new WeakMap();
const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) refit(/** @type {HTMLElement} */ (target));
});

/** @param {HTMLElement} box */
const overflows = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;

/**
 * Bisects for the largest font that fits, since each try makes the browser lay out the page.
 * @param {HTMLElement} box
 * @param {number} floor The smallest font to try, in pixels.
 * @returns {boolean} Whether the text fits now.
 */
function shrinkToFit(box, floor) {
  const fitsAt = (/** @type {number} */ size) => {
    box.style.fontSize = `${size}px`;
    return !overflows(box);
  };
  box.style.removeProperty("font-size");
  if (!overflows(box)) return true;
  let tooLarge = parseFloat(getComputedStyle(box).fontSize);
  let fitting = Math.min(floor, tooLarge);
  if (!fitsAt(fitting)) return false;
  while (tooLarge - fitting > PRECISION) {
    const size = (fitting + tooLarge) / 2;
    if (fitsAt(size)) fitting = size;
    else tooLarge = size;
  }
  box.style.fontSize = `${fitting}px`;
  return true;
}

/** A page that is read from afar sets its own size for that, as `--comfortable-rem`. */
function comfortableSize() {
  const root = getComputedStyle(document.documentElement);
  return +root.getPropertyValue("--comfortable-rem") * parseFloat(root.fontSize) || COMFORTABLE;
}

/** @param {HTMLElement} box */
function refit(box) {
  for (const wording of written.get(box) ?? []) {
    fill(box, h("span", {}, ...wording.map(copy)));
    if (shrinkToFit(box, comfortableSize())) return;
  }
  shrinkToFit(box, SMALLEST);
}

/** @param {Child} child */
const copy = (child) => (child instanceof Node ? child.cloneNode(true) : child);

/**
 * Shows the first wording that fits the box, now and whenever the box is resized.
 * @param {HTMLElement} box
 * @param {Child[][]} wordings Longest first. Their elements are copied, without listeners.
 */
export function write(box, ...wordings) {
  const old = written.get(box);
  written.set(box, wordings);
  if (!old) resizes.observe(box);
  // Fitting makes the browser lay out the page, so it is only for text that has changed.
  if (!old || !alike(old.flat(), wordings.flat())) refit(box);
}

/** @type {(these: Child[], those: Child[]) => boolean} */
const alike = (these, those) =>
  these.length === those.length &&
  these.every((part, at) => {
    const other = those[at];
    return part instanceof Node && other instanceof Node ? part.isEqualNode(other) : part === other;
  });

/**
 * Keeps fitting a box whose content is someone else's to change.
 * @param {HTMLElement} box
 */
export function keepFitted(box) {
  box.classList.add("fitted");
  resizes.observe(box);
  new MutationObserver(() => refit(box)).observe(box, { childList: true, subtree: true });
  return box;
}
