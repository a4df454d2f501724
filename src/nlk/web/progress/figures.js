// The page's figures as words, and as marks on a line.

import { h, svg } from "../common/dom.js";
import { language, t } from "../common/words.js";
import { LEVELS } from "./skill.js";

/**
 * @param {number} value
 * @param {number} digits
 */
export function decimal(value, digits = 0) {
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value.toLocaleString(language, format);
}

/** @param {number} share Of one loss. It is written in points. */
export const inPoints = (share) => decimal(100 * share, share < 0.00995 ? 2 : 1);

/** @param {number} time */
export const shortDate = (time) =>
  new Date(time).toLocaleDateString(language, { year: "numeric", month: "short", day: "numeric" });

/** @param {string} level The strongest also stands for those that it cannot be told from. */
export const levelName = (level) =>
  level === LEVELS.at(-1) ? t("progress.top_level") : t(`level.${level}`);

/**
 * @param {Estimate} estimate
 * @param {(value: number) => string} write
 */
export function estimateWords({ value, low, high }, write = inPoints) {
  const range = high > low && t("progress.range", { low: write(low), high: write(high) });
  return h("span", { class: "estimate" }, h("b", {}, write(value)), " ", h("small", {}, range));
}

/**
 * Where a cost lies on a scale from 0 to 1. The root spreads out the small costs of good play.
 * @param {number} most The largest cost that has to fit.
 * @returns {(cost: number) => number}
 */
export const costScale = (most) => (cost) => Math.sqrt(cost / (most || 1));

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(2)}%`;

/**
 * An estimate as a dot on a bar, among marks. It only repeats what the words beside it say.
 * @param {Estimate} estimate
 * @param {Record<string, number>} marks By the name that gives each its colour.
 * @param {(value: number) => number} scale
 */
export function gauge({ value, low, high }, marks, scale) {
  /** @type {(from: number, to: number) => object} */
  const across = (from, to) => ({ x1: percent(from), x2: percent(to), y1: "50%", y2: "50%" });
  const ticks = Object.entries(marks).map(([name, mark]) => {
    const x = percent(scale(mark));
    return svg("line", { "data-mark": name, x1: x, x2: x, y2: "100%" });
  });
  return svg(
    "svg",
    { class: "gauge", "aria-hidden": true },
    svg("line", { class: "track", ...across(0, 1) }),
    svg("line", { class: "interval", ...across(scale(low), scale(high)) }),
    ...ticks,
    svg("circle", { cx: percent(scale(value)), cy: "50%", r: 5 }),
  );
}

/** @param {number[]} [costs] Those of the `LEVELS`. Without them it is only a key to the colours. */
export function levelKey(costs) {
  const entries = LEVELS.map((level, at) =>
    h("li", { "data-mark": level }, levelName(level), costs && ` ${inPoints(costs[at])}`),
  );
  return h("ul", { class: "level-key" }, ...entries.reverse());
}

/**
 * A cost of the player's beside those of the `LEVELS`.
 * @param {Child} label
 * @param {Estimate} own
 * @param {number[]} costs
 * @param {number} most The end of the scale, for rows that share one.
 */
export function costRow(label, own, costs, most = Math.max(own.high, ...costs)) {
  const marks = Object.fromEntries(LEVELS.map((level, at) => [level, costs[at]]));
  return figureRow(label, estimateWords(own), gauge(own, marks, costScale(most)), levelKey(costs));
}

/**
 * @param {Child} label
 * @param {Child} figure
 * @param {Child[]} below
 */
export function figureRow(label, figure, ...below) {
  const head = h("p", { class: "figure-head" }, h("span", {}, label), figure);
  return h("div", { class: "figure-row" }, head, ...below);
}
