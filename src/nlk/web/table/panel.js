// What stands in place of the hand when there is no move to make: the cut, the result, a pause.

import { besideTarget, pageUrl } from "../app/addresses.js";
import { cardBack } from "../board/cards.js";
import { write } from "../board/fit.js";
import { medal } from "../board/seat.js";
import { button, fill, h, set } from "../common/dom.js";
import { oneTap } from "../common/taps.js";
import { language, t } from "../common/words.js";
import { isOnDevice } from "../transport/index.js";
import { isGoing, isHost, nameOf } from "./feed.js";
import { Result } from "./result.js";

const CUT_BACKS = 14;
/** A tap on Next deal sooner than this after the end was meant for a card, in milliseconds. */
const RESULT_SEEN = 600;

export class Panel {
  #deal = { number: 0, cards: 0 };
  #words = h("p", { class: "fitted" });
  #medal = h("p", { class: "honour", "aria-hidden": true });
  #missing = h("p", { class: "quiet missing" });
  #result = new Result();
  #going = false;
  #replay = h("a", { class: "button" }, t("review"));
  #buttons;
  #row;

  /**
   * @param {Send} send
   * @param {import("./newcomer.js").Newcomer} newcomer
   */
  constructor(send, newcomer) {
    const fan = h("button", { type: "button", class: "fan", "aria-label": t("cut") });
    fan.append(...Array.from({ length: CUT_BACKS }, cardBack));
    fan.addEventListener("click", ({ detail, clientX }) => {
      const { left, width } = fan.getBoundingClientRect();
      const share = detail ? (clientX - left) / width : Math.random();
      const { number, cards } = this.#deal;
      send({
        type: "cut",
        deal: number,
        cards: Math.max(0, Math.min(cards - 1, Math.floor(share * cards))),
      });
    });
    const primary = { class: "button primary" };
    const comeBack = oneTap(() => send({ type: "return" }));
    const resume = oneTap(() => send({ type: "pause", on: false }));
    this.#buttons = {
      fan,
      start: button("", () => send({ type: "start", deal: this.#deal.number + 1 }), primary),
      back: button("", comeBack, primary),
      resume: button(t("resume"), resume, primary),
    };
    const buttons = [...Object.values(this.#buttons), newcomer.button, this.#replay];
    this.#row = h("div", { class: "row" }, ...buttons);
    const parts = [this.#medal, this.#words, this.#result.element, newcomer.form, this.#row];
    this.element = h("div", { class: "interlude" }, ...parts, this.#missing);
  }

  /**
   * @param {TableInfo} table
   * @param {Scene | null} scene
   * @param {boolean} onBoard Whether it stands under the felt, where room is short.
   * @returns {boolean} Whether it has anything to show.
   */
  show(table, scene, onBoard) {
    const { deal, seat, you, paused, evening } = table;
    this.#deal = deal ?? this.#deal;
    const going = isGoing(table, scene);
    const { covered, sitsOut } = standingOf(table, scene);
    const showsResult = onBoard && !!you && !!scene?.result;
    const key = showsResult ? null : wordsFor(table, scene);
    const blanks = { name: nameOf(table, table.host), hash: `${deal?.hash.slice(0, 16)}…` };
    write(set(this.#words, { hidden: !key }), [key && t(key, blanks)]);
    const place = going && !paused && scene && seat !== null ? scene.out.indexOf(seat) + 1 : 0;
    fill(this.#medal, place > 0 && medal(place));
    this.#result.show(table, showsResult ? scene : null);
    fill(this.#missing, !onBoard && !!you && missingPeople(table));

    const { fan, start, back, resume } = this.#buttons;
    if (this.#going && scene?.result) {
      set(start, { "aria-disabled": true });
      setTimeout(() => set(start, { "aria-disabled": false }), RESULT_SEEN);
    }
    this.#going = going;
    const mayStart = !going && (deal ? !!you : isHost(table)) && !(sitsOut && onBoard);
    const startKey = evening?.ended ? "new_evening" : deal ? "next_deal" : "first_deal";
    set(fan, { hidden: !going || !!scene || paused || !you, disabled: deal?.cutter !== seat });
    set(fill(start, t(startKey)), { hidden: !mayStart });
    set(fill(back, t(covered ? "take_back" : "deal_me_in")), { hidden: !covered && !sitsOut });
    set(resume, { hidden: !paused || !isHost(table) });
    set(this.#replay, {
      hidden: !deal?.replay || !showsResult,
      href: pageUrl("d", deal?.replay ?? "", seat === null ? {} : { seat }),
      // Whoever leaves a table of friends would not be dealt in.
      target: table.members.length > 1 && !isOnDevice(table.code) ? besideTarget() : null,
    });
    set(this.#row, { hidden: [...this.#row.children].every((one) => one.hasAttribute("hidden")) });
    return !going || !!key;
  }
}

/**
 * A warning, before the cards are dealt, of who would get none. The first deal waits for the host.
 * @param {TableInfo} table
 */
function missingPeople({ members, left_out: leftOut, deal, host }) {
  const missing = members.filter(({ id, online }) => !online && leftOut.includes(id));
  const names = missing.filter(({ id }) => deal || id !== host).map(({ name }) => name);
  const list = new Intl.ListFormat(language).format(names);
  return names.length > 0 && t("panel.missing", { names: list });
}

/**
 * The viewer's part in what is going on. Sitting out begins once their deal has ended.
 * @param {TableInfo} table
 * @param {Scene | null} scene
 */
function standingOf(table, scene) {
  const { deal, seat, you, members } = table;
  const isIn = isGoing(table, scene) && seat !== null;
  const holding = isIn && (scene?.phase !== 2 || scene.piles[seat].cards > 0);
  const covered = holding && !!deal?.seats[seat].covered;
  const sitsOut = !isIn && members.some(({ id, sitting_out }) => id === you && sitting_out);
  return { holding, covered, sitsOut };
}

/**
 * The key of what the panel says, if anything.
 * @param {TableInfo} table
 * @param {Scene | null} scene
 */
function wordsFor(table, scene) {
  const { deal, seat, you, paused, locked } = table;
  const { holding, covered, sitsOut } = standingOf(table, scene);
  if (sitsOut) return "panel.sitting_out";
  if (!you && locked) return "panel.locked";
  if (!isGoing(table, scene)) {
    if (deal?.abandoned) return "panel.abandoned";
    if (deal || !you || isHost(table)) return null;
    const isHostHere = table.members.some(({ id, online }) => id === table.host && online);
    return isHostHere ? "panel.waiting" : "panel.host_away";
  }
  if (paused) return "panel.paused";
  if (!you) return "panel.watching";
  if (covered) return "panel.covered";
  if (!scene) return "seal";
  if (seat === null) return "panel.next_deal";
  return holding ? null : "panel.out";
}
