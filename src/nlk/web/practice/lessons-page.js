// What the bots' play teaches, as short lessons.

import { pageUrl } from "../app/addresses.js";
import { h } from "../common/dom.js";
import { frame } from "../common/frame.js";
import { t } from "../common/words.js";
import { LESSON_FIGURES, TABLE_SIZES } from "./lesson-figures.js";
import { LESSONS } from "./lesson-links.js";

const NAMES = Object.keys(LESSONS);

/** @type {(href: string, text: string, primary?: boolean) => HTMLElement} */
const link = (href, text, primary = false) =>
  h("a", { class: primary ? "button primary" : "button", href }, text);

/** @param {string} name Any that is no lesson's leads to the list. */
export function show(name) {
  const content = NAMES.includes(name) ? lesson(name) : contents();
  frame({ title: t("lessons"), kind: "column lessons" }, ...content);
}

function contents() {
  const entries = NAMES.map((name) =>
    h(
      "a",
      { class: "box", href: pageUrl("lessons", name) },
      h("h2", {}, t(`lessons.${name}`)),
      h("p", {}, t(`lessons.${name}.rule`)),
    ),
  );
  const links = [
    link(pageUrl("practice"), t("exercises")),
    link(pageUrl("progress"), t("progress")),
  ];
  return [...entries, h("nav", { class: "row" }, ...links)];
}

/** @param {string} name */
function lesson(name) {
  const next = NAMES[NAMES.indexOf(name) + 1];
  const kinds = LESSONS[name].map((kind) => h("li", {}, t(`mistake.${kind}`)));
  const isEndings = name === "endings";
  return [
    h(
      "article",
      { class: "box headed" },
      h("h2", {}, t(`lessons.${name}`)),
      h("p", { class: "aside" }, t(`lessons.${name}.rule`)),
      h("p", {}, t(`lessons.${name}.text`)),
      name in LESSON_FIGURES && table(name),
      isEndings
        ? link(pageUrl("puzzles"), t("puzzles"))
        : h("p", { class: "quiet" }, t("lessons.source")),
      kinds.length > 0 && h("div", {}, h("h3", {}, t("lessons.mistakes")), h("ul", {}, ...kinds)),
    ),
    h(
      "nav",
      { class: "row" },
      link(pageUrl("lessons"), t("lessons.all")),
      link(pageUrl("practice"), t("exercises"), !next),
      next && link(pageUrl("lessons", next), t("lessons.next"), true),
    ),
  ];
}

/** @param {string} name */
function table(name) {
  const heads = TABLE_SIZES.map((players) => h("th", {}, t("progress.players", { players })));
  const rows = Object.entries(LESSON_FIGURES[name]).map(([row, figures]) =>
    h(
      "tr",
      {},
      h("td", {}, t(`lessons.row.${row}`)),
      ...figures.map((figure) => h("td", {}, `${figure}%`)),
    ),
  );
  const caption = h("caption", {}, t(`lessons.${name}.table`));
  return h("table", {}, caption, h("tr", {}, h("th"), ...heads), ...rows);
}
