// Who is at the table.

import { confirmFirst } from "../common/dialogs.js";
import { button, fill, h, list, set } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { t } from "../common/words.js";

export class Roster {
  #rows = h("ul", { class: "people" });
  #watchers = h("p", { class: "quiet" });
  element = h("div", {}, this.#rows, this.#watchers);
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {TableInfo} table */
  show({ members, next_bots, settings, host, you, watchers }) {
    /** @type {Player[]} */
    const bots = next_bots.map((name) => ({
      id: name,
      name,
      bot: settings.level,
      online: true,
      covered: false,
      program: false,
    }));
    list(
      this.#rows,
      [...members, ...bots],
      (player) => player.id + player.name,
      (player) => h("li", {}, h("span"), this.#removeButton(player)),
      (row, { id, name, bot, online, covered, program }) => {
        const marks = [
          id === you && t("you"),
          id === host && t("host"),
          bot && t(`level.${bot}`),
          covered ? t("seat.covered") : !online && t("seat.away"),
        ];
        const note = h("small", {}, marks.filter(Boolean).join(" · "));
        fill(row.children[0], (!!bot || program) && icon("bot"), h("bdi", {}, name), note);
        set(row.children[1], { hidden: !you || you !== host || id === you || !!bot });
      },
    );
    fill(this.#watchers, watchers > 0 && t("watchers", { count: watchers }));
  }

  /** @param {Player} player */
  #removeButton({ id, name }) {
    const remove = () => this.#send({ type: "remove", player: id });
    return button(
      t("remove"),
      () => confirmFirst(t("remove"), t("remove.sure", { name }), remove),
      {
        class: "button small",
        "aria-label": `${t("remove")}: ${name}`,
      },
    );
  }
}
