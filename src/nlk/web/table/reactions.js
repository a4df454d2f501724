// Quick reactions. There is no chat, so nothing needs moderating or translating.

import { iconButton } from "../common/dialogs.js";
import { button, h, set } from "../common/dom.js";
import { t } from "../common/words.js";

/** @type {Record<string, string>} */
export const SIGNS = { bravo: "👏", laugh: "😄", wow: "😮", oops: "🙈", hmm: "🤔", thanks: "🙏" };

/** @param {Send} send */
export function reactionPicker(send) {
  const open = (/** @type {boolean} */ on) => {
    set(tray, { hidden: !on });
    set(opener, { "aria-expanded": String(on) });
  };
  const choices = Object.entries(SIGNS).map(([reaction, sign]) => {
    const pick = () => {
      send({ type: "react", reaction });
      open(false);
      opener.focus();
    };
    return button(sign, pick, { class: "tool", "aria-label": t(`reaction.${reaction}`) });
  });
  const tray = h("div", { class: "tray" }, ...choices);
  const opener = iconButton("smile", t("react"), () => open(!!tray.hidden));
  open(false);
  return h("div", { class: "reactions" }, opener, tray);
}
