// Results as they are shown everywhere: a table of losses, an evening's outcome, links to deals.

import { besideTarget, pageUrl } from "../app/addresses.js";
import { face } from "../board/faces.js";
import { h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { language, SENTENCE_GAP, t } from "../common/words.js";
import { isOnDevice } from "../transport/index.js";
import { isPassedRound } from "./feed.js";

/** @typedef {[heading: string, cell: (row: Standing) => string]} Column */

/** @type {Column[]} */
export const TALLY_COLUMNS = [
  ["deals", ({ deals }) => `${deals}`],
  ["losses", ({ losses, covered }) => (covered ? `${losses} (${covered}*)` : `${losses}`)],
];

/** @param {TableInfo} table On a device that is passed round, no row is the reader's. */
export const ownRow = (table) => (isPassedRound(table) ? null : table.you);

/**
 * @param {Standing[]} rows
 * @param {string | null} you
 */
export function scoreTable(rows, you, columns = TALLY_COLUMNS) {
  const headings = ["player", ...columns.map(([heading]) => heading)];
  const lines = rows.map((row) =>
    h(
      "tr",
      { "data-mine": row.player === you },
      h("td", {}, row.bot && icon("bot"), h("bdi", {}, row.name)),
      ...columns.map(([, cell]) => h("td", {}, cell(row))),
    ),
  );
  const head = h("tr", {}, ...headings.map((key) => h("th", { scope: "col" }, t(key))));
  return h("table", { class: "scores" }, h("thead", {}, head), h("tbody", {}, ...lines));
}

/**
 * The small print under a table of losses.
 * @param {Standing[]} rows
 */
export function footnotes(rows, draws = 0) {
  const notes = [
    draws > 0 && t("tally.draws", { count: draws }),
    rows.some(({ covered }) => covered) && t("tally.covered"),
  ];
  return h("p", { class: "quiet" }, notes.filter(Boolean).join(SENTENCE_GAP));
}

/** @param {EveningInfo} evening */
export function eveningTitle({ began, carried_over: isCarriedOver }) {
  if (isCarriedOver) return t("evening.earlier");
  return new Date(began * 1000).toLocaleDateString(language, { dateStyle: "full" });
}

/**
 * Who won and who lost an evening that has ended.
 * @param {EveningInfo} evening
 */
export function outcome({ tally, winners, losers, carried_over: isCarriedOver }) {
  if (isCarriedOver) return null;
  /** @type {(key: string, ids: string[]) => Child} */
  const side = (key, ids) => {
    const rows = tally.filter(({ player }) => ids.includes(player));
    const people = rows.map((row) =>
      h(
        "li",
        {},
        face({ name: row.name, face: row.face, bot: row.bot ? "casual" : null }),
        h("bdi", {}, row.name),
      ),
    );
    const heading = h("p", {}, t(`evening.${key}`, { count: rows.length }));
    return rows.length > 0 && h("div", { class: key }, heading, h("ul", {}, ...people));
  };
  const sides = [side("losers", losers), side("winners", winners)];
  return sides.some(Boolean) && h("div", { class: "outcome" }, ...sides);
}

/**
 * Numbered within their evening. The table's own numbers also count abandoned deals.
 * @param {PastDeal[]} deals Oldest first.
 * @param {number} played How many the evening had. The oldest may no longer be kept.
 */
export function dealLinks(deals, played = 0) {
  const links = [...deals].reverse().map(({ replay, loser, undos }, back) => {
    const number = Math.max(played, deals.length) - back;
    const words =
      loser === null ? t("past.drawn", { number }) : t("past.lost", { number, name: loser });
    const link = { href: pageUrl("d", replay), target: isOnDevice(replay) ? null : besideTarget() };
    return h("li", {}, h("a", link, words, undos > 0 && ` (${t("undo.mark")})`));
  });
  return links.length > 0 && h("ul", { class: "past" }, ...links);
}

/**
 * An evening's outcome, once it has one, and its tally.
 * @param {EveningInfo} evening
 * @param {string | null} you
 */
export function eveningScores(evening, you) {
  const { tally, draws } = evening;
  return [outcome(evening), scoreTable(tally, you), footnotes(tally, draws)];
}
