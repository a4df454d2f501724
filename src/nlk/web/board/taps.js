// A double tap is one tap, even if something else has come under the finger meanwhile.

const MILLISECONDS = 400;
const PIXELS = 16;

/** @param {HTMLElement} element */
export function ignoreDoubleTaps(element) {
  let last = { x: 0, y: 0, time: -Infinity };
  element.addEventListener(
    "click",
    (event) => {
      if (!event.detail) return; // From the keyboard.
      const { clientX: x, clientY: y, timeStamp: time } = event;
      if (time - last.time < MILLISECONDS && Math.hypot(x - last.x, y - last.y) < PIXELS) {
        event.stopPropagation();
        event.preventDefault();
      } else {
        last = { x, y, time };
      }
    },
    { capture: true },
  );
  element.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
