// The table's name in the top bar, with what everybody there should know about it.

import { write } from "../board/fit.js";
import { shortNames } from "../board/names.js";
import { h } from "../common/dom.js";
import { t } from "../common/words.js";

const NAME_WIDTHS = [Infinity, 24, 14, 8];

/**
 * @param {string} name
 * @param {TableInfo} table
 */
export function showTitle(name, { locked, settings }) {
  const heading = document.querySelector(".bar h1");
  if (!(heading instanceof HTMLElement)) return;
  const lock = locked ? [" ", h("b", { class: "lock-mark" }, t("locked.mark"))] : [];
  const hints = settings.hints && ` · ${t("hints_on")}`;
  const names = NAME_WIDTHS.map((width) => shortNames([name], width)[0]);
  heading.classList.add("fitted");
  write(heading, ...names.map((short) => [short, ...lock, hints]));
}
