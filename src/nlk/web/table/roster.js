// Who is at the table, and who is banned from it.

import { button, fill, h, list, set } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { oneTap } from "../common/taps.js";
import { t } from "../common/words.js";
import { isOnDevice } from "../transport/index.js";
import { isHost } from "./feed.js";

export class Roster {
  /** @type {TableInfo | undefined} */
  #table;
  #rows = h("ul", { class: "people" });
  #banned = h("ul", { class: "people" });
  #note = h("p", { class: "quiet" });
  element = h("div", {}, this.#rows, this.#banned, this.#note);
  #line;

  /** @param {import("./line.js").Line} line */
  constructor(line) {
    this.#line = line;
  }

  /** @param {TableInfo} table */
  show(table) {
    this.#table = table;
    const { code, members, next_bots: botNames, settings, you, watchers, screens } = table;
    const mayManage = isHost(table) && !isOnDevice(code);
    const level = t(`level.${settings.level}`);
    const rows = [
      ...members.map((member) => ({ ...member, marks: marksOf(member, table), isBot: false })),
      ...botNames.map((name) => ({ id: name, name, program: true, marks: [level], isBot: true })),
    ];
    list(
      this.#rows,
      rows,
      ({ id, name }) => id + name,
      ({ id, name }) => row(t("manage"), name, () => this.#manage(id)),
      (element, { id, name, program, marks, isBot }) => {
        const note = h("small", {}, marks.join(" · "));
        fill(element.children[0], program && icon("bot"), h("bdi", {}, name), note);
        set(element.children[1], { hidden: !mayManage || id === you || isBot });
      },
    );
    this.#showBanned(table.banned);
    fill(this.#note, watchers > screens && t("watchers", { count: watchers - screens }));
  }

  /** @param {Known[]} banned */
  #showBanned(banned) {
    list(
      this.#banned,
      banned,
      ({ id }) => id,
      (known) => {
        const name = known.name || t("player");
        const element = row(t("unban"), name, () =>
          this.#line.ask({ type: "unban", player: known.id }),
        );
        fill(element.children[0], h("bdi", {}, name), h("small", {}, t("roster.banned")));
        return element;
      },
    );
  }

  /** @param {string} id */
  #manage(id) {
    const load = () => import("./member.js");
    return this.#line.withModule(load, ({ manageMember }) => {
      const member = this.#table?.members.find((one) => one.id === id);
      if (this.#table && member) manageMember(member, this.#table, this.#line.ask);
    });
  }
}

/** @type {(label: string, name: string, action: () => unknown) => HTMLElement} */
function row(label, name, action) {
  const attributes = { class: "button small", "aria-label": `${label}: ${name}` };
  return h("li", {}, h("span"), button(label, oneTap(action), attributes));
}

/**
 * @param {Player} member
 * @param {TableInfo} table
 */
function marksOf(member, { code, you, host, stands_in_for: realHost }) {
  const { id, online, covered, sitting_out: sitsOut } = member;
  if (isOnDevice(code)) return covered ? [t("seat.covered")] : [];
  const marks = [
    id === you && t("you"),
    id === (realHost ?? host) && t("host"),
    id === host && !!realHost && t("roster.stand_in"),
    covered ? t("seat.covered") : !online && t("seat.away"),
    sitsOut && t("roster.sitting_out"),
  ];
  return marks.flatMap((mark) => mark || []);
}
