// Quick reactions. There is no chat, so nothing needs moderating or translating.

import { iconButton } from "../common/dialogs.js";
import { button, h, set } from "../common/dom.js";
import { noteOverlayChange, swallow } from "../common/taps.js";
import { t } from "../common/words.js";

/** @type {Record<string, string>} */
export const SIGNS = { bravo: "👏", laugh: "😄", wow: "😮", oops: "🙈", hmm: "🤔", thanks: "🙏" };

/**
 * Shows a reaction at the seat of whoever made it.
 * @param {Reacted} news
 * @param {import("./feed.js").Feed} feed
 * @param {import("../board/board.js").Board} board
 * @returns {boolean} Whether they have a seat on show.
 */
export function showReaction({ player, reaction }, { table, isDealt }, board) {
  const seats = (isDealt && table?.deal?.seats) || [];
  const seat = seats.findIndex(({ id }) => id === player);
  if (seat < 0) return false;
  board.felt.bubble(seat, SIGNS[reaction]);
  board.say(`${seats[seat].name}: ${t(`reaction.${reaction}`)}`);
  return true;
}

/** @param {Send} send */
export function reactionPicker(send) {
  const open = (/** @type {boolean} */ on) => {
    if (!on && tray.contains(document.activeElement)) opener.focus();
    set(tray, { hidden: !on });
    set(opener, { "aria-expanded": on ? "true" : "false" });
    noteOverlayChange();
  };
  const choices = Object.entries(SIGNS).map(([reaction, sign]) => {
    const pick = () => {
      send({ type: "react", reaction });
      open(false);
    };
    return button(sign, pick, { class: "tool", "aria-label": t(`reaction.${reaction}`) });
  });
  const tray = h("div", { class: "tray" }, ...choices);
  const opener = iconButton("smile", t("react"), () => open(!!tray.hidden));
  const picker = h("div", { class: "reactions" }, opener, tray);
  open(false);
  dismissible(
    picker,
    () => !tray.hidden,
    () => open(false),
  );
  return picker;
}

/**
 * Closes a menu on Escape, on a tap outside it, and when the focus moves on.
 * @param {HTMLElement} menu
 * @param {() => boolean} isOpen
 * @param {() => void} close
 */
function dismissible(menu, isOpen, close) {
  const leaves = (/** @type {Event} */ { target }) =>
    isOpen() && !menu.contains(/** @type {Node} */ (target));
  // The tap that closes it does nothing else: it may have landed on a card.
  let closing = false;
  document.addEventListener("pointerdown", (event) => {
    closing = leaves(event);
    if (closing) close();
  });
  document.addEventListener(
    "click",
    (event) => {
      if (closing && event.detail) swallow(event);
      closing = false;
    },
    { capture: true },
  );
  document.addEventListener("focusin", (event) => leaves(event) && close());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && isOpen() && close());
}
