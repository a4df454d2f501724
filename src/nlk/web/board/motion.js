// Cards in flight. They are only decoration: the board beneath is already up to date.

import { cardFace } from "./cards.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const MILLISECONDS = 240;

/**
 * @param {string} card
 * @param {Element | null | undefined} from
 * @param {Element | null | undefined} to
 */
export function fly(card, from, to) {
  if (calm.matches || document.hidden || !from || !to) return;
  const [start, end] = [from, to].map((element) => element.getBoundingClientRect());
  if (!start.width || !end.width) return;
  const ghost = cardFace(card);
  ghost.classList.add("flying");
  const { left, top, width, height } = end;
  Object.assign(ghost.style, {
    left: `${left}px`,
    top: `${top}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  document.body.append(ghost);
  const shift = `translate(${start.left - left}px, ${start.top - top}px)`;
  const flight = ghost.animate(
    { transform: [`${shift} scale(${start.width / width})`, "none"] },
    { duration: MILLISECONDS, easing: "cubic-bezier(.2, .7, .3, 1)" },
  );
  flight.onfinish = flight.oncancel = () => ghost.remove();
  const landing = to.matches(".card") ? to : to.querySelector(".card");
  landing?.animate({ opacity: [0, 0] }, MILLISECONDS);
}
