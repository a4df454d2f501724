// What stands in place of the hand when there is no move to make: the cut, the result, a pause.

import { besideTarget, pageUrl } from "../app/addresses.js";
import { cardBack } from "../board/cards.js";
import { write } from "../board/fit.js";
import { medal } from "../board/seat.js";
import { button, fill, h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { sitForm } from "./people.js";
import { Result } from "./result.js";

const CUT_BACKS = 14;
/** A tap on Next deal sooner than this after the end was meant for a card, in milliseconds. */
const RESULT_SEEN = 600;

export class Panel {
  #deal = { number: 0, cards: 0 };
  #words = h("p", { class: "fitted" });
  #medal = h("p", { class: "honour", "aria-hidden": true });
  #result = new Result();
  #going = false;
  #replay = h("a", { class: "button", target: besideTarget() }, t("review"));
  #buttons;
  #row;
  #sit;

  /** @param {Send} send */
  constructor(send) {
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
    this.#sit = sitForm(t("sit"), send);
    this.#buttons = {
      fan,
      start: button("", () => send({ type: "start", deal: this.#deal.number + 1 }), primary),
      back: button(t("take_back"), () => send({ type: "return" }), primary),
      resume: button(t("resume"), () => send({ type: "pause", on: false }), primary),
    };
    this.#row = h("div", { class: "row" }, ...Object.values(this.#buttons), this.#replay);
    const parts = [this.#medal, this.#words, this.#result.element, this.#row, this.#sit];
    this.element = h("div", { class: "interlude" }, ...parts);
  }

  /**
   * @param {TableInfo} table
   * @param {Scene | null} scene
   * @returns {boolean} Whether it has anything to show.
   */
  show(table, scene) {
    const { deal, seat, you, host, paused } = table;
    this.#deal = deal ?? this.#deal;
    const going = !!deal && !deal.abandoned && !scene?.result;
    const holding = seat !== null && (scene?.phase !== 2 || scene.piles[seat].cards > 0);
    const covered = going && holding && deal.seats[seat].covered;
    const cutting = going && !scene;
    const mayStart = !going && !!you && (!!deal || you === host);
    const hostName = table.members.find((member) => member.id === host)?.name ?? "";

    let words = "";
    if (!going) {
      if (deal?.abandoned) words = t("panel.abandoned");
      else if (!deal && you && !mayStart) words = t("panel.waiting", { name: hostName });
    } else if (paused) words = t("panel.paused");
    else if (covered) words = t("panel.covered");
    else if (cutting) words = t("seal", { hash: `${deal.hash.slice(0, 16)}…` });
    else if (seat === null) words = t(you ? "panel.next_deal" : "panel.watching");
    else if (!holding) words = t("panel.out");
    write(set(this.#words, { hidden: !words }), [words]);
    const place = going && !paused && scene && seat !== null ? scene.out.indexOf(seat) + 1 : 0;
    fill(this.#medal, place > 0 && medal(place));
    this.#result.show(table, scene);

    const { fan, start, back, resume } = this.#buttons;
    if (this.#going && scene?.result) {
      set(start, { "aria-disabled": true });
      setTimeout(() => set(start, { "aria-disabled": false }), RESULT_SEEN);
    }
    this.#going = going;
    set(fan, { hidden: !cutting || paused, disabled: deal?.cutter !== seat });
    set(fill(start, t(deal ? "next_deal" : "first_deal")), { hidden: !mayStart });
    set(back, { hidden: !covered });
    set(resume, { hidden: !paused || you !== host });
    set(this.#replay, {
      hidden: !deal?.replay,
      href: pageUrl("d", deal?.replay ?? "", seat === null ? {} : { seat }),
    });
    set(this.#row, { hidden: [...this.#row.children].every((one) => one.hasAttribute("hidden")) });
    set(this.#sit, { hidden: !!you });
    return !going || !!words;
  }
}
