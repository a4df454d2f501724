// Cards in flight, and confetti. They are only decoration: the board beneath is already up to date.

import { h } from "../common/dom.js";
import { cardFace, pip } from "./cards.js";
import { SUITS } from "./deck.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
/** Less than the shortest pause between two bots' moves at normal pace, in milliseconds. */
const FLIGHT = 210;
const CONFETTI = { pieces: 28, duration: 1300 };
/** A narrower card shows its index alone, in pixels. */
const PICTURE_WIDTH = 40;

const isStill = () => calm.matches || document.hidden;

/**
 * @param {string} card
 * @param {DOMRect | undefined} start
 * @param {Element | null | undefined} to
 */
export function fly(card, start, to) {
  if (isStill() || !start?.width || !to) return;
  const landing = to.querySelector(".card") ?? to;
  const { left, top, width } = landing.getBoundingClientRect();
  if (!width) return;
  const ghost = cardFace(card);
  ghost.classList.add("flying");
  ghost.classList.toggle("small", width < PICTURE_WIDTH);
  Object.assign(ghost.style, { left: `${left}px`, top: `${top}px` });
  ghost.style.setProperty("--card", `${width}px`);
  document.body.append(ghost);
  const shift = `translate(${start.left - left}px, ${start.top - top}px)`;
  const flight = ghost.animate(
    { transform: [`${shift} scale(${start.width / width})`, "none"] },
    { duration: FLIGHT, easing: "cubic-bezier(.2, .7, .3, 1)" },
  );
  flight.onfinish = flight.oncancel = () => ghost.remove();
  if (landing.matches("[data-suit]")) landing.animate({ opacity: [0, 0] }, FLIGHT);
}

/** @param {HTMLElement} felt Pips burst from the near seat, and fall. */
export function celebrate(felt) {
  if (isStill()) return;
  const burst = h("div", { class: "confetti" });
  felt.append(burst);
  const { clientWidth: width, clientHeight: height } = felt;
  for (let piece = 0; piece < CONFETTI.pieces; piece++) {
    const [x, y] = [(Math.random() - 0.5) * width * 0.8, -(0.35 + Math.random() * 0.55) * height];
    const turn = (Math.random() - 0.5) * 720;
    burst.appendChild(pip(SUITS[piece % SUITS.length])).animate(
      [
        { transform: "scale(.4)", opacity: 1, easing: "cubic-bezier(.1, .8, .4, 1)" },
        {
          transform: `translate(${x}px, ${y}px) rotate(${turn}deg)`,
          opacity: 1,
          easing: "ease-in",
        },
        { transform: `translate(${x * 1.2}px, ${y * 0.5}px) rotate(${turn * 1.5}deg)`, opacity: 0 },
      ],
      CONFETTI.duration,
    );
  }
  setTimeout(() => burst.remove(), CONFETTI.duration);
}
