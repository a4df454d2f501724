// Links that are not for everybody: to one's own seat, for a program, and for a shared screen.

import { besideTarget, pageUrl } from "../app/addresses.js";
import { confirmFirst, copyField, openDialog, toast } from "../common/dialogs.js";
import { button, fill, h, toggle } from "../common/dom.js";
import { explain, t } from "../common/words.js";
import { transport } from "../transport/index.js";
import { newKey } from "./keys.js";
import { explained } from "./member.js";
import { renewKey } from "./own-seat.js";

/**
 * The table's address as other devices reach it or, failing that, as this one does.
 * @param {string} code
 */
const tableLink = (code) =>
  transport.invitation(code).then(
    ({ link }) => link,
    () => pageUrl("t", code),
  );

/**
 * @param {string} code
 * @param {string} key
 */
export async function showPrivateLink(code, key) {
  const link = await tableLink(code);
  const field = h("div");
  const showLink = (only = false) =>
    fill(field, copyField(t("move_seat"), `${link}${only ? "?only" : ""}#seat=${key}`));
  const signOthersOut = () =>
    renewKey(code, key).then(
      () => location.reload(),
      (error) => toast(explain(error)),
    );
  const ask = () => confirmFirst(t("sign_out"), t("sign_out.sure"), signOthersOut);
  const only = toggle(t("move_seat.only"), false, showLink).element;
  openDialog(
    t("move_seat"),
    h("p", {}, t("move_seat.how")),
    h("div", { class: "stack" }, only, showLink(), h("hr"), explained("sign_out", ask)),
  );
}

/**
 * @param {string} code
 * @param {import("./line.js").Ask} ask
 */
export function inviteProgram(code, ask) {
  const [key, title] = [newKey(), t("invite_program")];
  const agree = async () => {
    if (!(await ask({ type: "invite", key, name: t("program") }))) return;
    const command = `nlk connect "${await tableLink(code)}#seat=${key}" -- nlk engine`;
    openDialog(title, h("p", {}, t("invite_program.how")), copyField(title, command));
  };
  const answers = [
    button(t("cancel"), () => dialog.close()),
    button(t("invite_program.do"), agree, { class: "button primary" }),
  ];
  const question = h("p", {}, t("invite_program.sure"));
  const dialog = openDialog(title, question, h("div", { class: "row" }, ...answers));
}

/** @param {string} code */
export async function showScreenLink(code) {
  const link = (await tableLink(code)).replace(/\/t\/(?=\w+$)/, "/screen/");
  const here = { class: "button primary", href: pageUrl("screen", code), target: besideTarget() };
  openDialog(
    t("screen"),
    h(
      "div",
      { class: "stack" },
      h("p", {}, t("screen.what")),
      h("a", here, t("screen.here")),
      h("p", {}, t("screen.how")),
      h("p", { class: "address" }, link.replace(/^http:\/\//, "")),
      copyField(t("screen"), link),
    ),
  );
}
