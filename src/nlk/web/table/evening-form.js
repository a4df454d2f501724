// The host's say over the group: the table's name, and how long an evening lasts.

import { confirmFirst } from "../common/dialogs.js";
import { button, choice, fill, form, h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { isOnDevice } from "../transport/index.js";
import { isGoing } from "./feed.js";

const TARGETS = [0, 1, 2, 3, 4, 5, 7, 10];
const LONGEST_NAME = 40;

/** @param {number} count */
const targetLabel = (count) => (count ? t("result.losses", { count }) : t("play_to.none"));

export class EveningForm {
  #evening = 0;
  #savedName = "";
  #savedTarget = 0;
  #mostLosses = 0;
  #name = h("input", {
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    placeholder: t("table_name"),
    "aria-label": t("table_name"),
  });
  #naming;
  #target;
  #end;

  /** @param {Send} send */
  constructor(send) {
    const save = h("button", { class: "button" }, t("table_name.save"));
    this.#naming = form(
      () => send({ type: "name_table", name: this.#name.value }),
      this.#name,
      save,
    );
    this.#target = choice(t("play_to"), [], "", (to) => this.#playTo(+to, send));
    this.#end = button(t("end_evening"), () => {
      const request = { type: "end_evening", evening: this.#evening };
      confirmFirst(t("end_evening"), t("end_evening.sure"), () => send(request));
    });
    this.element = h("div", { class: "stack" }, this.#naming, this.#target.element, this.#end);
  }

  /**
   * A limit that somebody has reached already ends the evening, which cannot be undone.
   * @param {number} losses
   * @param {Send} send
   */
  #playTo(losses, send) {
    const change = () => send({ type: "play_to", losses });
    if (!losses || losses > this.#mostLosses) return change();
    this.#target.select.value = `${this.#savedTarget}`;
    confirmFirst(t("end_evening"), t("play_to.reached"), change);
  }

  /**
   * @param {TableInfo} table
   * @param {Scene | null} scene
   */
  show(table, scene) {
    const { code, name, evening, play_to: target } = table;
    // News of anything else must not wipe out what is being typed.
    if (name !== this.#savedName) this.#name.value = this.#savedName = name;
    set(this.#naming, { hidden: isOnDevice(code) });
    const targets = TARGETS.includes(target) ? TARGETS : [...TARGETS, target];
    const { select } = this.#target;
    fill(select, ...targets.map((value) => h("option", { value }, targetLabel(value))));
    select.value = `${target}`;
    this.#savedTarget = target;
    const tonight = evening && !evening.ended ? evening.tally : [];
    this.#mostLosses = Math.max(0, ...tonight.map(({ losses }) => losses));
    this.#evening = evening?.number ?? 0;
    set(this.#end, { hidden: !evening || !!evening.ended || isGoing(table, scene) });
  }
}
