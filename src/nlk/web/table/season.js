// The dialog of a season: its standings, its evenings with their deals, and all that as a file.

import { confirmFirst, openDialog, toast } from "../common/dialogs.js";
import { button, choice, fill, h } from "../common/dom.js";
import { download } from "../common/download.js";
import { explain, language, t } from "../common/words.js";
import { roundedToAddUp } from "../progress/rounding.js";
import { eveningDeals, seasonFile, seasonResults } from "../transport/group.js";
import { isHost } from "./feed.js";
import { fitNames } from "./name-lines.js";
import {
  dealLinks,
  eveningScores,
  eveningTitle,
  footnotes,
  scoreTable,
  TALLY_COLUMNS,
} from "./scores.js";

/** @type {(value: number, digits: number) => string} */
const decimal = (value, digits) =>
  value.toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** @type {import("./scores.js").Column[]} */
const COLUMNS = [
  ...TALLY_COLUMNS,
  ["season.fair", ({ fair }) => decimal(fair, 2)],
  ["season.share", ({ share }) => (share === null ? "–" : decimal(share, 2))],
];

/** @param {Standing[]} rows Their fair shares must still add up to the losses. */
function withRoundedShares(rows) {
  const exact = rows.map(({ fair }) => fair);
  return roundedToAddUp(exact, 2).map((fair, at) => ({ ...rows[at], fair }));
}

/**
 * Fills a box with what is on its way, or with why it did not come and a way to ask again.
 * @param {HTMLElement} box
 * @param {() => Promise<Child[]>} load
 */
async function fillWhenLoaded(box, load) {
  const waiting = h("p", { class: "quiet", role: "status" }, t("season.loading"));
  box.replaceChildren(waiting);
  const again = button(t("review.retry"), () => fillWhenLoaded(box, load));
  const parts = await load().catch((error) => [h("p", { role: "alert" }, explain(error)), again]);
  // Something else may have been asked for meanwhile.
  if (waiting.parentNode) fill(box, ...parts);
}

export class SeasonDialog {
  #body = h("div", { class: "stack season" });
  #table;
  #key;
  #ask;

  /**
   * @param {TableInfo} table
   * @param {string} key
   * @param {import("./line.js").Ask} ask
   */
  constructor(table, key, ask) {
    this.#table = table;
    this.#key = key;
    this.#ask = ask;
    openDialog(t("season"), this.#body);
    void this.#load();
  }

  /** @param {number} [season] By default the latest. */
  async #load(season) {
    const load = () => seasonResults(this.#table.code, this.#key, season);
    await fillWhenLoaded(this.#body, async () => this.#parts(await load()));
    // The menu that was used has been made anew.
    if (season) this.#body.querySelector("select")?.focus();
  }

  /** @param {Results} results */
  #parts({ season, seasons, standings, evenings }) {
    const picker = seasons > 1 && this.#picker(season, seasons);
    if (!standings.length) return [picker, h("p", {}, t("season.empty"))];
    const mayRestart = isHost(this.#table) && season === seasons;
    return [
      picker,
      fitNames(scoreTable(withRoundedShares(standings), this.#table.you, COLUMNS), standings),
      footnotes(standings),
      h("p", { class: "quiet" }, t("season.how")),
      h("h3", {}, t("season.evenings")),
      h("div", {}, ...evenings.map((evening) => this.#evening(evening))),
      button(t("season.csv"), () => this.#download(season)),
      mayRestart && button(t("season.new"), () => this.#askToRestart(season + 1)),
    ];
  }

  /**
   * @param {number} season
   * @param {number} seasons
   */
  #picker(season, seasons) {
    const numbers = Array.from({ length: seasons }, (_, back) => seasons - back);
    /** @type {[string, string][]} */
    const options = numbers.map((number) => [`${number}`, t("season.number", { number })]);
    return choice(t("season.which"), options, `${season}`, (chosen) => this.#load(+chosen)).element;
  }

  /** @param {EveningInfo} evening */
  #evening(evening) {
    const links = h("div");
    const load = async () => [
      dealLinks(await eveningDeals(this.#table.code, this.#key, evening.number), evening.deals),
    ];
    const ontoggle = () => links.hasChildNodes() || fillWhenLoaded(links, load);
    const count = h("small", {}, t("season.deals", { count: evening.deals }));
    const summary = h("summary", {}, eveningTitle(evening), " ", count);
    return h("details", { ontoggle }, summary, ...eveningScores(evening, this.#table.you), links);
  }

  /** @param {number} season */
  async #download(season) {
    const { code } = this.#table;
    try {
      const file = await seasonFile(code, this.#key, season, language);
      download(file, `nlk-${code}-season-${season}.csv`);
    } catch (error) {
      toast(explain(error));
    }
  }

  /** @param {number} season */
  #askToRestart(season) {
    const restart = async () => (await this.#ask({ type: "new_season", season })) && this.#load();
    confirmFirst(t("season.new"), t("season.new.sure"), restart);
  }
}
