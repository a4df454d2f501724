// What the practice page shows while no exercise is due.

import { pageUrl } from "../app/addresses.js";
import { button, fill, h } from "../common/dom.js";
import { t } from "../common/words.js";
import { RIGHT_TO_LEARN } from "./schedule.js";

/** @typedef {ReturnType<typeof import("./schedule.js").planFor>} Plan */

/**
 * @param {HTMLElement} place
 * @param {Plan | null} plan Null if there are no exercises at all.
 * @param {() => unknown} more Brings some new ones forward.
 */
export function overview(place, plan, more) {
  const heading = h("h2", { tabindex: -1 }, t(plan ? "exercises.done" : "exercises.none"));
  const how = t("exercises.how", { times: RIGHT_TO_LEARN });
  const action = plan?.untried.length
    ? button(t("exercises.more"), more, { class: "button primary" })
    : h("a", { class: "button primary", href: pageUrl("") }, t("progress.play"));
  const body = plan ? standing(plan) : [h("p", {}, t("exercises.none.why"))];
  return fill(
    place,
    h(
      "section",
      { class: "box headed" },
      heading,
      ...body,
      action,
      h("p", { class: "quiet" }, how),
    ),
    h(
      "nav",
      { class: "row" },
      h("a", { class: "button", href: pageUrl("progress") }, t("progress")),
      h("a", { class: "button", href: pageUrl("lessons") }, t("lessons")),
    ),
  );
}

/** @param {Plan} plan */
function standing({ untried, later, learned, nextIn }) {
  const counts = Object.entries({ untried: untried.length, later, learned }).map(([name, count]) =>
    h("div", {}, h("dt", {}, t(`exercises.count.${name}`)), h("dd", {}, String(count))),
  );
  return [
    h("p", {}, nextIn ? t("exercises.next_in", { count: nextIn }) : t("exercises.all_learned")),
    h("dl", { class: "exercise-counts" }, ...counts),
  ];
}
