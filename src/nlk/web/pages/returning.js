// What the front page has for someone who has been here before: the deal to go on with, and their
// tables. A first visit does not load this.

import { pageUrl } from "../app/addresses.js";
import { buildId } from "../app/build.js";
import { confirmFirst, iconButton } from "../common/dialogs.js";
import { button, fill, h, list, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { dayInWords, timeInWords } from "../history/dates.js";
import { catchUp, tableNews } from "../history/keeping.js";
import { watchHistory } from "../history/store.js";
import { clearFinishedTables, letGo } from "../history/tidying.js";
import { dueCount } from "../practice/due.js";
import { knownTables } from "../table/keys.js";
import { isOnDevice } from "../transport/index.js";

const SHOWN_AT_FIRST = 4;

/** @typedef {import("../table/keys.js").KnownTable} KnownTable */

/**
 * Fills the front page's places, and keeps them up to date.
 * @param {Record<"goOn" | "tables" | "due", HTMLElement>} places
 */
export function welcomeBack({ goOn, tables, due }) {
  let showsAll = false;
  const rows = h("ul", { class: "listing" });
  const more = button("", () => {
    showsAll = true;
    draw();
    rows.querySelectorAll("a")[SHOWN_AT_FIRST]?.focus();
  });
  const draw = () => {
    const known = knownTables.get();
    const waiting = known.filter(({ unfinished }) => unfinished);
    const ordered = [...waiting, ...known.filter(({ unfinished }) => !unfinished)];
    const shown = showsAll ? ordered : ordered.slice(0, SHOWN_AT_FIRST);
    drawGoOn(goOn, waiting[0]);
    list(
      rows,
      shown,
      ({ code }) => code,
      () => h("li", {}, h("a"), h("span")),
      drawRow,
    );
    fill(more, t("home.all_tables", { count: known.length }));
    set(more, { class: "button small", hidden: shown.length === known.length });
    set(tables, { hidden: !known.length });
  };
  /** @type {(row: HTMLElement, table: KnownTable) => void} */
  const drawRow = (row, table) => {
    const [link, end] = row.children;
    const notes = [table.unfinished && t("home.unfinished"), ...notesOf(table)];
    set(link, { href: pageUrl("t", table.code) });
    fill(link, h("strong", {}, titleOf(table)), h("small", {}, notes.filter(Boolean).join(" · ")));
    fill(end, forgetButton(table, draw));
  };
  const countDue = async () => {
    const count = await dueCount();
    fill(due, count > 0 && t("home.due", { count }));
  };
  const renew = async () => {
    if (buildId) await clearFinishedTables().then(draw, () => {}); // The history's page says why.
    await catchUp();
  };

  fill(tables, h("h2", {}, t("home.recent")), rows, more);
  knownTables.watch(draw);
  tableNews.addEventListener("change", draw);
  watchHistory(countDue);
  addEventListener("pageshow", (event) => event.persisted && void renew());
  draw();
  void countDue();
  void renew();
}

/**
 * @param {HTMLElement} link
 * @param {KnownTable | undefined} table
 */
function drawGoOn(link, table) {
  set(link, { hidden: !table, href: table && pageUrl("t", table.code) });
  link.parentElement?.classList.toggle("waiting", !!table);
  if (!table) return;
  const about = [titleOf(table), whenOf(table)].filter(Boolean).join(" · ");
  fill(link, h("strong", {}, t("home.go_on")), h("small", {}, about));
}

/** @param {KnownTable} table */
function titleOf({ name, people, amongBots, seen, me }) {
  if (name) return name;
  if (people.length) return t("home.with", { names: people.join(t("home.comma")) });
  if (amongBots) return t("home.among_bots");
  return t(seen && me ? "home.no_guests" : "home.earlier");
}

/** @param {KnownTable} table */
const whenOf = ({ seen }) =>
  seen > 0 && [dayInWords(seen), timeInWords(seen)].join(t("home.comma"));

/** @param {KnownTable} table */
function notesOf(table) {
  const { name, people, code, amongBots } = table;
  const hasNoTitle = !name && !people.length && !amongBots && !isOnDevice(code);
  const company = name && people.join(t("home.comma"));
  return [whenOf(table), company, hasNoTitle && `${t("home.code")} ${code}`];
}

/**
 * @param {KnownTable} table
 * @param {() => void} redraw
 */
function forgetButton(table, redraw) {
  const forget = () => {
    void letGo(table.code);
    redraw();
  };
  const consequence = t(isOnDevice(table.code) ? "home.forget.device" : "home.forget.server");
  const ask = () => confirmFirst(t("home.forget"), consequence, forget);
  return iconButton("close", `${t("home.forget")}: ${titleOf(table)}`, ask);
}
