// What has changed at a table besides its cards, in words for everyone there.

import { about } from "../board/narration.js";
import { t } from "../common/words.js";
import { nameOf } from "./feed.js";

/**
 * @param {TableInfo} old
 * @param {TableInfo} table
 * @returns {string[]}
 */
export function tableNews(old, table) {
  const { you, host, locked } = table;
  const isBack = !!you && you !== old.you && old.request?.kind === "claim";
  const news = [
    isBack && t("news.welcome_back", { name: nameOf(table, you) }),
    !you && !!old.you && t("news.no_place"),
    !!host && host !== old.host && hostNews(table),
    locked !== old.locked && t(locked ? "news.locked" : "news.unlocked"),
  ];
  return news.flatMap((words) => words || []);
}

/** @param {TableInfo} table */
function hostNews(table) {
  const { you, host, stands_in_for: away } = table;
  const name = nameOf(table, host);
  if (!away) return t("news.host", { name }, you === host);
  return t("news.stand_in", { name, away: nameOf(table, away) }, you === host);
}

/**
 * What to say in place of the last move, if the turn timer's bot made it.
 * @param {import("./feed.js").Feed} feed
 * @param {Reader} reader
 */
export function timeOutRemark({ table, scene, steps, timedOut }, reader) {
  const last = steps.at(-1);
  if (!table?.deal || !last || scene?.result || !timedOut.includes(last.step)) return null;
  return about("news.timed_out", last.seat, table.deal.seats, reader);
}
