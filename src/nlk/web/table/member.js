// What the host can do about one person. Each choice says what it leads to.

import { confirmFirst, openDialog } from "../common/dialogs.js";
import { button, h } from "../common/dom.js";
import { t } from "../common/words.js";

/**
 * A button with a line under it that says what it does.
 * @param {string} key
 * @param {() => unknown} action
 * @param {string} name Of whom it is about.
 */
export function explained(key, action, name = "") {
  const why = h("p", { class: "quiet" }, t(`${key}.what`, { name }));
  return h("div", { class: "explained" }, button(t(key), action), why);
}

/**
 * @param {Player} member
 * @param {TableInfo} table
 * @param {Send} send
 */
export function manageMember(member, table, send) {
  const { id: player, name, program, sitting_out: sitsOut } = member;
  /** @type {(key: string, action: () => unknown) => HTMLElement} */
  const option = (key, action) => explained(key, () => (dialog.close(), action()), name);
  const ban = () => send({ type: "remove", player });
  const twins = [...table.members.filter((other) => !other.program), ...table.absent].filter(
    ({ id }) => id !== player,
  );
  const options = [
    option(sitsOut ? "deal_in" : "sit_out", () => send({ type: "sit_out", player, on: !sitsOut })),
    !program && option("hand_on", () => send({ type: "hand_on", player })),
    !program && option("merge", () => chooseTwin(member, twins, send)),
    option("dismiss", () => send({ type: "dismiss", player })),
    option("ban", () => confirmFirst(t("ban"), t("ban.sure", { name }), ban)),
  ];
  const dialog = openDialog(name, h("div", { class: "stack" }, ...options));
}

/**
 * @param {Known} double Somebody who sat down a second time.
 * @param {Known[]} twins
 * @param {Send} send
 */
function chooseTwin(double, twins, send) {
  const choices = twins.map(({ id, name }) => {
    const merge = () => send({ type: "merge", player: double.id, into: id });
    return button(name, () => {
      dialog.close();
      confirmFirst(t("merge.do"), t("merge.sure", { name: double.name, other: name }), merge);
    });
  });
  const dialog = openDialog(
    t("merge.do"),
    h("p", {}, t("merge.who", { name: double.name })),
    h("div", { class: "choices" }, ...choices),
  );
}
