// How well the player plays, apart from their luck. It reads only the history on this device.

import { pageUrl } from "../app/addresses.js";
import { choice, fill, h, set } from "../common/dom.js";
import { frame } from "../common/frame.js";
import { t } from "../common/words.js";
import { catchUp } from "../history/keeping.js";
import { allSummaries } from "../history/store.js";
import { followHistory } from "../practice/following.js";
import { isOwn, samplesOf, wasHelped } from "./samples.js";
import { kindBox, levelBox, lossBox, phaseBox, timeBox } from "./sections.js";
import { RECENT_DEALS } from "./skill.js";

export async function show() {
  const page = new ProgressPage();
  await followHistory(async () => page.take(await allSummaries()));
  frame({ title: t("progress"), kind: "own-play" }, page.element);
  void catchUp();
}

class ProgressPage {
  /** @type {import("./samples.js").OwnDeal[]} */
  #deals = [];
  #group = choice(
    t("progress.group"),
    [
      ["own", t("progress.group.own")],
      ["helped", t("progress.group.helped")],
    ],
    "own",
    () => this.#draw(),
  );
  #waiting = h("p", { class: "aside" });
  // Each box has a place of its own, so that news for one leaves the others as they are.
  #places = Array.from({ length: 5 }, () => h("div"));
  element = h(
    "div",
    { class: "progress-page" },
    h(
      "div",
      { class: "stack" },
      this.#group.element,
      this.#places[0],
      this.#waiting,
      links(),
      ...this.#places.slice(1, 3),
    ),
    h("div", { class: "stack" }, ...this.#places.slice(3)),
  );

  /** @param {DealSummary[]} summaries */
  take(summaries) {
    this.#deals = summaries.filter(isOwn);
    const anyHelped = this.#deals.some(wasHelped);
    set(this.#group.element, { hidden: !anyHelped });
    if (!anyHelped) this.#group.select.value = "own";
    this.#draw();
  }

  #draw() {
    const helped = this.#group.select.value === "helped";
    const deals = this.#deals.filter((deal) => wasHelped(deal) === helped);
    const samples = samplesOf(deals);
    const recent = samples.slice(-RECENT_DEALS);
    const count = deals.filter((deal) => deal.judge_at !== undefined).length;
    fill(this.#waiting, count > 0 && t("progress.waiting", { count }));
    set(this.element, { "data-empty": !deals.length });
    const boxes = deals.length
      ? [
          levelBox(recent, helped),
          timeBox(samples),
          phaseBox(recent),
          kindBox(recent),
          lossBox(deals),
        ]
      : [emptyState()];
    this.#places.forEach((place, at) => {
      const wasOpen = !!place.querySelector("details[open]");
      const content = boxes[at] || null;
      content?.querySelector("details")?.toggleAttribute("open", wasOpen);
      set(fill(place, content), { hidden: !content });
    });
  }
}

function emptyState() {
  return h(
    "section",
    { class: "box headed" },
    h("h2", {}, t("progress.empty")),
    h("p", {}, t("progress.empty.why")),
    h("p", { class: "quiet" }, t("progress.empty.help")),
    h("a", { class: "button primary", href: pageUrl("") }, t("progress.play")),
  );
}

function links() {
  return h(
    "nav",
    { class: "row" },
    h("a", { class: "button", href: pageUrl("practice") }, t("exercises")),
    h("a", { class: "button", href: pageUrl("lessons") }, t("lessons")),
    h("a", { class: "button", href: pageUrl("history") }, t("progress.history")),
  );
}
