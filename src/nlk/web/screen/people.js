// The shared screen's lists of people, cut down to what can be read from across a room.

import { face } from "../board/faces.js";
import { h } from "../common/dom.js";
import { t } from "../common/words.js";
import { fitNames, nameLines } from "../table/name-lines.js";
import { footnotes, outcome, scoreTable } from "../table/scores.js";
import { tallyParts } from "../table/tally.js";

const MOST_ROWS = 9;

/**
 * Tonight's tally. With too many rows, it keeps those of the people here, then the most losses.
 * @param {TableInfo} table
 */
export function shortTally(table) {
  const isHere = (/** @type {Standing} */ row) => table.members.some(({ id }) => id === row.player);
  return tallyParts(table, ({ tally, draws }) => {
    const byWorth = [...tally].sort((a, b) => +isHere(b) - +isHere(a) || b.losses - a.losses);
    const rows = tally.filter((row) => byWorth.indexOf(row) < MOST_ROWS);
    const scores = fitNames(scoreTable(rows, null), rows);
    const count = tally.length - rows.length;
    const notes = footnotes(rows, draws);
    if (count > 0) notes.prepend(t("screen.more", { count }), " ");
    return [scores, notes];
  });
}

/**
 * The last evening's result, and who has come so far.
 * @param {TableInfo} table
 */
export function gathering({ name, members, deal, evening, left_out: leftOut }) {
  const lines = nameLines(members);
  const people = members.map((member, at) => {
    const isOut = leftOut.includes(member.id);
    const mark = isOut && h("small", {}, t(member.online ? "roster.sitting_out" : "seat.away"));
    return h("li", { "data-away": isOut }, face(member), lines[at], mark);
  });
  const result = evening?.ended && outcome(evening);
  return [
    result || h("h2", {}, name || "NLK"),
    h("ul", { class: "arrivals" }, ...people),
    h("p", {}, t(deal?.abandoned ? "panel.abandoned" : "screen.waiting")),
  ];
}
