// A double tap is one tap, even if a dialog or another button has come under the finger meanwhile.

const MILLISECONDS = 450;
const PIXELS = 24;

/**
 * Whether a press is the second half of a double tap.
 * @param {MouseEvent} event
 * @param {MouseEvent | undefined} first
 * @param {number} reach How far apart, in pixels, the two may be.
 */
export function isSecondTap(event, first, reach = PIXELS) {
  // A click that the keyboard or a script made has no `detail`.
  if (!first || !event.detail || event.timeStamp - first.timeStamp >= MILLISECONDS) return false;
  return Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < reach;
}

/** @param {Event} event */
export function swallow(event) {
  event.stopImmediatePropagation();
  event.preventDefault();
}

/** @type {MouseEvent | undefined} */
let lastTap;
let overlayChanged = false;

/** Says that something has opened or closed over the page. The rest of this gesture is dropped. */
export function noteOverlayChange() {
  overlayChanged = true;
}

/**
 * For a button that gives way to another, such as its opposite, before a double tap is over.
 * @param {() => unknown} action
 */
export const oneTap = (action) => () => {
  noteOverlayChange();
  return action();
};

/** @param {MouseEvent} event */
function guardTap(event) {
  if (overlayChanged && isSecondTap(event, lastTap)) swallow(event);
  else if (event.type === "click" && event.detail) [lastTap, overlayChanged] = [event, false];
}

/** @param {KeyboardEvent} event A held Enter would open and close a dialog over and over. */
function guardKey(event) {
  if (!event.repeat) overlayChanged = false;
  else if (overlayChanged && event.key === "Enter") swallow(event);
}

// A menu opens, and a field takes the focus, before there is any click.
addEventListener("mousedown", guardTap, { capture: true });
addEventListener("click", guardTap, { capture: true });
addEventListener("keydown", guardKey, { capture: true });
