// The front page's two ways to play with other people that need more than a tap: passing this
// device round, and finding a server from a page that has none.

import { openDialog, toast } from "../common/dialogs.js";
import { button, fill, form, h, set } from "../common/dom.js";
import { asArray, Stored } from "../common/store.js";
import { explain, t } from "../common/words.js";
import { openTable } from "../table/keys.js";
import { BUNDLES, usualSettings } from "../table/setting-values.js";
import { serverLink } from "./server-link.js";

const [FEWEST, MOST] = [2, 9];

/** Who shared the device last time. */
const lastCompany = new Stored("company", (found) =>
  asArray(found)
    .filter((name) => typeof name === "string")
    .slice(0, MOST),
);

/** @param {string} ownName As it is typed on the front page. */
export function askWhoPlays(ownName) {
  const fields = h("div", { class: "stack" });
  const inputs = () => [...fields.querySelectorAll("input")];
  const add = (name = "") => {
    const label = t("passing.player", { number: fields.childElementCount + 1 });
    const attributes = { maxlength: 20, autocomplete: "off", value: name };
    const input = h("input", { ...attributes, placeholder: label, "aria-label": label });
    fields.append(input);
    set(more, { hidden: fields.childElementCount === MOST });
    return input;
  };
  const more = button(t("passing.add"), () => add().focus());
  const start = () => {
    // An emptied field is someone who has gone, unless that would leave too few.
    const named = inputs().filter((input) => input.value.trim());
    const blank = inputs().filter((input) => !named.includes(input));
    const playing = [...named, ...blank].slice(0, Math.max(named.length, FEWEST));
    const [name, ...others] = playing.map((input) => input.value.trim() || input.placeholder);
    lastCompany.set(named.map((input) => input.value.trim()));
    const settings = { ...usualSettings.get(), ...BUNDLES.hands.hidden };
    openTable({ name, others, settings, start: true }).catch((error) => toast(explain(error)));
  };
  const known = lastCompany.get();
  for (const name of known.length ? known : [ownName]) add(name);
  while (fields.childElementCount < FEWEST) add();
  const deal = h("button", { class: "button primary" }, t("first_deal"));
  openDialog(
    t("passing"),
    h("p", { class: "quiet" }, t("passing.how", { seats: usualSettings.get().seats })),
    set(form(start, fields, h("div", { class: "actions" }, more, deal)), { class: "stack" }),
  );
}

export function askForServer() {
  const label = t("friends.link");
  const attributes = { inputmode: "url", autocapitalize: "none", autocomplete: "url" };
  const input = h("input", { ...attributes, placeholder: label, "aria-label": label });
  const fault = h("p", { role: "alert" });
  const go = () => {
    const link = serverLink(input.value);
    fill(fault, !link && t("friends.bad_link"));
    if (link) location.assign(link);
  };
  const asking = form(go, input, h("button", { class: "button primary" }, t("friends.go")));
  const how = h("p", { class: "quiet" }, t("friends.how"));
  openDialog(
    t("home.friends"),
    h("div", { class: "stack" }, h("p", {}, t("friends.need_server")), asking, fault, how),
  );
}
