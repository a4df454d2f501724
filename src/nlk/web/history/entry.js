// One deal in the history's list.

import { pageUrl } from "../app/addresses.js";
import { confirmFirst, iconButton, toast } from "../common/dialogs.js";
import { fill, h } from "../common/dom.js";
import { language, t } from "../common/words.js";
import { timeInWords } from "./dates.js";
import { outcomeOf } from "./filters.js";
import { forgetDeal } from "./store.js";
import { explainTrouble } from "./troubles.js";
import { SETTING_CHOICES } from "../schema.js";

const POINTS = new Intl.NumberFormat(language, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

/** @param {DealSummary} deal */
export function newEntry(deal) {
  const query = deal.seat === null ? undefined : { seat: deal.seat };
  const forget = () => forgetDeal(deal.id).catch((error) => toast(explainTrouble(error)));
  const ask = () => confirmFirst(t("history.delete"), t("history.delete.sure"), forget);
  return h(
    "li",
    { "data-outcome": outcomeOf(deal) },
    h("a", { href: pageUrl("d", deal.id, query) }),
    iconButton("close", `${t("history.delete")}: ${timeInWords(deal.ended)}`, ask),
  );
}

/**
 * @param {HTMLElement} entry
 * @param {DealSummary} deal
 */
export function updateEntry(entry, deal) {
  const time = h("time", { datetime: new Date(deal.ended).toISOString() }, timeInWords(deal.ended));
  const notes = notesOf(deal);
  fill(
    entry.children[0],
    h("span", { class: "head" }, h("strong", {}, verdictOf(deal)), " ", time),
    h("span", {}, ...companyOf(deal)),
    !!notes && h("small", {}, notes),
  );
}

/** @param {DealSummary} deal */
function verdictOf({ loser, seat, names }) {
  if (loser === null) return t("history.was_drawn");
  return t("history.loser", { name: names[loser] }, loser === seat);
}

/**
 * The table's name, the other people and the bots.
 * @param {DealSummary} deal
 */
function companyOf({ table_name, names, bots, seat }) {
  const people = names.filter((_, at) => !bots[at] && at !== seat);
  const levels = [...new Set(bots)].flatMap((level) => {
    if (!level) return [];
    const word = SETTING_CHOICES.level.includes(level) ? t(`level.${level}`) : level;
    return t("history.bots", { count: bots.filter((one) => one === level).length, level: word });
  });
  const parts = [table_name, people.join(t("home.comma")), ...levels].filter(Boolean);
  return parts.flatMap((part, at) => [at > 0 && " · ", h("bdi", {}, part)]);
}

/** @param {DealSummary} deal */
function notesOf({ totals, hints, undos, covered, from_position }) {
  const [first, second] = totals?.phases ?? [];
  const choices = totals ? first.count + second.count : 0;
  const cost = choices && POINTS.format((100 * (first.cost + second.cost)) / choices);
  const notes = [
    cost && t("history.cost", { cost }),
    hints && t("history.hints"),
    undos && t("history.undos"),
    covered && t("history.covered"),
    from_position && t("history.from_position"),
  ];
  return notes.filter(Boolean).join(" · ");
}
