// The front page.

import { cardFace } from "../board/cards.js";
import { uploadButton } from "../coach/upload.js";
import { toast } from "../common/dialogs.js";
import { button, form, h } from "../common/dom.js";
import { frame } from "../common/frame.js";
import { recall, remember } from "../common/store.js";
import { explain, t } from "../common/words.js";
import { DEFAULT_SETTINGS } from "../schema.js";
import { knownTables, openTable, tidyCode } from "../table/keys.js";
import { nameField } from "../table/people.js";
import { settingField } from "../table/settings.js";

/** @type {(path: string, label: string) => HTMLElement} */
const link = (path, label) => h("a", { class: "button", href: path }, t(label));

export function show() {
  const isNew = !recall("welcomed", false) && !knownTables().length;
  const links = [
    link("learn", "learn"),
    link("puzzles", "puzzle.today"),
    link("adviser", "adviser"),
  ];
  frame(
    { title: "", kind: "home" },
    h(
      "div",
      { class: "hero" },
      h("div", { class: "spread" }, ...["9c", "Td", "Js", "Qh", "Kc"].map(cardFace)),
      h("h1", {}, t("home.title")),
      h("p", {}, t("home.lead")),
      isNew && h("p", { class: "welcome" }, t("home.new"), link("learn", "learn")),
    ),
    playBox(),
    joinBox(),
    h("div", { class: "actions" }, ...links, ...uploadButton()),
  );
}

function playBox() {
  const name = nameField();
  const chosen = recall("bots", { seats: 4, level: DEFAULT_SETTINGS.level });
  const fields = /** @type {const} */ (["seats", "level"]).map((setting) => {
    const field = settingField(setting, (change) =>
      remember("bots", Object.assign(chosen, change)),
    );
    field.select.value = String(chosen[setting]);
    return field.element;
  });
  let opened = 0;
  const open = (/** @type {boolean} */ start) => {
    if (Date.now() - opened < 1500) return;
    opened = Date.now();
    openTable({ name: name.read(), settings: chosen, start }).catch((error) =>
      toast(explain(error)),
    );
  };
  return h(
    "section",
    { class: "box stack" },
    name.input,
    button(t("home.bots"), () => open(true), { class: "button primary large" }),
    button(t("home.friends"), () => open(false), { class: "button primary large" }),
    h("div", {}, ...fields),
    h("p", { class: "quiet" }, t("home.memory")),
  );
}

function joinBox() {
  const label = t("home.code");
  const code = h("input", {
    required: true,
    autocapitalize: "characters",
    autocomplete: "off",
    placeholder: label,
    "aria-label": label,
  });
  const join = () =>
    location.assign(
      new URL(`t/${encodeURIComponent(tidyCode(code.value)) || "-"}`, document.baseURI),
    );
  const recent = knownTables()
    .slice(0, 3)
    .map(([known]) =>
      h("a", { class: "button small", href: `t/${encodeURIComponent(known)}` }, known),
    );
  return h(
    "section",
    { class: "box stack" },
    form(join, code, h("button", { class: "button" }, t("home.join"))),
    recent.length > 0 &&
      h("div", { class: "row recent" }, h("span", { class: "quiet" }, t("home.recent")), ...recent),
  );
}
