// The history's page: the player's finished deals by day, the latest first.

import { currentAddress, pageUrl } from "../app/addresses.js";
import { button, fill, h, list, set } from "../common/dom.js";
import { frame } from "../common/frame.js";
import { t } from "../common/words.js";
import { knownTables } from "../table/keys.js";
import { backupBox } from "./backup.js";
import { dayInWords, isoDay } from "./dates.js";
import { newEntry, updateEntry } from "./entry.js";
import { readFilters, spanOf, testFor } from "./filters.js";
import { finder } from "./finder.js";
import { catchUp } from "./keeping.js";
import { latestSummaries, watchHistory } from "./store.js";
import { explainTrouble } from "./troubles.js";

const DEALS_A_PAGE = 20;

export async function show() {
  const page = new HistoryPage();
  await page.refresh();
  frame({ title: t("history"), kind: "history" }, ...page.parts);
  if (history.state?.scrolled) scrollTo(0, history.state.scrolled);
  void catchUp();
}

class HistoryPage {
  #filters = readFilters(currentAddress().query);
  /** How many deals are listed at most. Back from a replay finds the list as long as it was. */
  #count = Number(history.state?.count) || DEALS_A_PAGE;
  #days = h("div", { class: "stack days" });
  #note = h("div", { class: "stack none", role: "status" });
  #more = button(t("history.more"), () => this.#showMore());
  #finder = finder(this.#filters, () => this.#filter());
  /** @type {Promise<void> | undefined} */
  #reading;
  #isStale = false;

  constructor() {
    const progress = h("a", { class: "button", href: pageUrl("progress") }, t("home.progress"));
    this.parts = [
      this.#finder,
      h("div", { class: "stack deals" }, this.#days, this.#note, this.#more),
      h("div", { class: "stack rest" }, backupBox(), progress),
    ];
    set(this.#days, { onclick: () => this.#remember() });
    watchHistory(() => this.refresh());
  }

  /** Changes that come while the store is being read make one more reading, not one each. */
  refresh() {
    this.#isStale = true;
    return (this.#reading ??= this.#readUntilFresh());
  }

  async #readUntilFresh() {
    while (this.#isStale) {
      this.#isStale = false;
      try {
        this.#draw(await find(this.#filters, this.#count + 1));
      } catch (error) {
        const retry = button(t("review.retry"), () => this.refresh());
        fill(this.#note, h("p", {}, explainTrouble(error)), retry);
        for (const part of [this.#finder, this.#more]) set(part, { hidden: true });
      }
    }
    this.#reading = undefined;
  }

  /** @param {DealSummary[]} found One more than is listed, if there are more. */
  #draw(found) {
    const isFiltered = Object.values(this.#filters).some(Boolean);
    const isEmpty = !found.length && !isFiltered;
    list(
      this.#days,
      byDay(found.slice(0, this.#count)),
      ([day]) => day,
      () => h("section", {}, h("h2"), h("ul", { class: "box listing" })),
      (section, [, deals]) => {
        fill(section.children[0], dayInWords(deals[0].ended));
        list(section.children[1], deals, ({ id }) => id, newEntry, updateEntry);
      },
    );
    const play = h("a", { class: "button primary", href: pageUrl("") }, t("history.play"));
    const none = h("p", {}, t(isFiltered ? "history.no_match" : "history.empty"));
    fill(this.#note, !found.length && none, isEmpty && play);
    set(this.#finder, { hidden: isEmpty });
    set(this.#more, { hidden: found.length <= this.#count });
  }

  #filter() {
    this.#count = DEALS_A_PAGE;
    this.#remember();
    void this.refresh();
  }

  async #showMore() {
    const shown = this.#count;
    this.#count += DEALS_A_PAGE;
    await this.refresh();
    this.#days.querySelectorAll("a")[shown]?.focus({ preventScroll: true });
  }

  #remember() {
    const query = Object.fromEntries(Object.entries(this.#filters).filter(([, value]) => value));
    const state = { ...history.state, count: this.#count, scrolled: scrollY };
    try {
      history.replaceState(state, "", pageUrl("history", "", query));
    } catch {
      // Safari allows only a hundred of these in ten seconds, and a key may be held down.
    }
  }
}

/**
 * A table that has been named since is found, and shown, by the name that it has now.
 * @param {import("./filters.js").Filters} filters
 * @param {number} count
 */
async function find(filters, count) {
  const names = new Map(knownTables.get().map(({ code, name }) => [code, name]));
  /** @param {DealSummary} deal */
  const renamed = (deal) => ({ ...deal, table_name: names.get(deal.table) || deal.table_name });
  const passes = testFor(filters);
  const found = await latestSummaries(count, (deal) => passes(renamed(deal)), spanOf(filters));
  return found.map(renamed);
}

/** @param {DealSummary[]} deals */
function byDay(deals) {
  /** @type {Map<string, DealSummary[]>} */
  const days = new Map();
  for (const deal of deals) {
    const day = isoDay(new Date(deal.ended));
    days.set(day, [...(days.get(day) ?? []), deal]);
  }
  return [...days];
}
