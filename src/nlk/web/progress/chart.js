// Cost a choice over time: a dot with its interval for each run of deals, among the bots' levels.

import { h, svg } from "../common/dom.js";
import { t } from "../common/words.js";
import { costScale, decimal, estimateWords, levelKey, percent, shortDate } from "./figures.js";
import { REFERENCE } from "./levels.js";
import { LEVELS, levelCosts, ownCost } from "./skill.js";

/** @typedef {import("./samples.js").DatedSample} DatedSample */
/** @typedef {{own: Estimate, costs: number[], from: number, to: number}} Point */

/** In points. On a scale of roots, these lie about evenly. */
const GRID = [0, 1, 4, 9, 16, 36, 64];

/** @param {DatedSample[][]} runs The oldest first, each long enough for an interval. */
export function chart(runs) {
  const points = runs.map((run) => ({
    own: /** @type {Estimate} */ (ownCost(run)),
    costs: levelCosts(REFERENCE, run),
    from: run[0].ended,
    to: run[run.length - 1].ended,
  }));
  const ends = [points[0].from, points[points.length - 1].to];
  return [
    picture(points),
    h("p", { class: "trend-dates quiet" }, ...ends.map((end) => h("span", {}, shortDate(end)))),
    levelKey(),
    h("p", { class: "quiet" }, t("progress.time.help", { deals: decimal(runs[0].length) })),
    h("details", {}, h("summary", {}, t("progress.time.table")), table(points)),
  ];
}

/** @param {Point[]} points */
function picture(points) {
  const most = Math.max(...points.flatMap(({ own, costs }) => [own.high, ...costs]));
  const y = (/** @type {number} */ cost) => percent(1 - costScale(most)(cost));
  const x = (/** @type {number} */ at) => percent(at / points.length);
  /** @type {(from: number, to: number, cost: number) => object} */
  const level = (from, to, cost) => ({ x1: x(from), x2: x(to), y1: y(cost), y2: y(cost) });

  const grid = GRID.filter((mark) => mark / 100 <= most).flatMap((mark) => [
    svg("line", { class: "grid", ...level(0, points.length, mark / 100) }),
    svg("text", { x: -5, y: y(mark / 100) }, String(mark)),
  ]);
  const levels = points.flatMap(({ costs }, at) =>
    costs.map((cost, rank) =>
      svg("line", { "data-mark": LEVELS[rank], ...level(at, at + 1, cost) }),
    ),
  );
  const dots = points.flatMap(({ own }, at) => {
    const middle = x(at + 0.5);
    return [
      svg("line", { class: "interval", x1: middle, x2: middle, y1: y(own.low), y2: y(own.high) }),
      svg("circle", { cx: middle, cy: y(own.value), r: 4.5 }),
    ];
  });
  const attributes = { role: "img", "aria-label": t("progress.time") };
  return h("div", { class: "trend" }, svg("svg", attributes, ...grid, ...levels, ...dots));
}

/** @param {Point[]} points */
function table(points) {
  const rows = points.map(({ own, to }) =>
    h("tr", {}, h("td", {}, shortDate(to)), h("td", {}, estimateWords(own))),
  );
  const heads = [t("progress.time.until"), t("progress.cost")].map((text) => h("th", {}, text));
  return h("table", {}, h("tr", {}, ...heads), ...rows);
}
