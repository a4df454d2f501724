// The table's name in the top bar, with what everybody there should know about it.

import { write } from "../board/fit.js";
import { shortNames } from "../board/names.js";
import { t } from "../common/words.js";

const NAME_WIDTHS = [Infinity, 24, 14, 8];

/**
 * @param {string} name
 * @param {TableInfo} table
 */
export function showTitle(name, { locked, settings }) {
  const heading = document.querySelector(".bar h1");
  if (!(heading instanceof HTMLElement)) return;
  const marks = [locked && t("locked.mark"), settings.hints && t("hints_on")].filter(Boolean);
  const names = NAME_WIDTHS.map((width) => shortNames([name], width)[0]);
  heading.classList.add("fitted");
  write(heading, ...names.map((short) => [[short, ...marks].join(" · ")]));
}
