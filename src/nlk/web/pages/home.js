// The front page.

import { pageUrl } from "../app/addresses.js";
import { buildId, hasServer } from "../app/build.js";
import { cardFace } from "../board/cards.js";
import { uploadButton } from "../coach/upload.js";
import { toast } from "../common/dialogs.js";
import { button, fill, form, h, set } from "../common/dom.js";
import { frame } from "../common/frame.js";
import { welcomed } from "../common/progress.js";
import { explain, t } from "../common/words.js";
import { knownTables, openTable, tidyCode } from "../table/keys.js";
import { nameField } from "../table/people.js";
import { bundleChoice, BUNDLES, usualSettings } from "../table/setting-values.js";
import { houseRuleFields, settingField } from "../table/settings.js";

const RECENT_SHOWN = 3;

const company = () => import("./company.js");

/** @type {(page: "learn" | "puzzles" | "adviser", label: string) => HTMLElement} */
const link = (page, label) => h("a", { class: "button", href: pageUrl(page) }, t(label));

export function show() {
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
      welcome(),
    ),
    playBox(),
    joinBox(),
    h("div", { class: "actions" }, ...links, ...uploadButton()),
  );
}

/** The offer of the tutorial, to someone who has neither seen it nor played. */
function welcome() {
  const element = h("p", { class: "welcome" }, t("home.new"), link("learn", "learn"));
  const refresh = () => set(element, { hidden: welcomed.get() || knownTables.get().length > 0 });
  welcomed.watch(refresh);
  knownTables.watch(refresh);
  return refresh();
}

function playBox() {
  const name = nameField();
  const open = (/** @type {boolean} */ amongBots) => {
    // Among friends the hands start hidden, and the lobby is where that is agreed otherwise.
    const settings = { ...usualSettings.get(), ...(amongBots ? {} : BUNDLES.hands.hidden) };
    openTable({ name: name.read(), settings, start: amongBots }).catch((error) =>
      toast(explain(error)),
    );
  };
  const withFriends = async () => (hasServer ? open(false) : (await company()).askForServer());
  const large = { class: "button primary large" };
  const play = form(
    () => open(true),
    name.input,
    h("button", large, t("home.bots")),
    button(t("home.friends"), withFriends, large),
    !!buildId && button(t("passing"), async () => (await company()).askWhoPlays(name.input.value)),
  );
  return h(
    "section",
    { class: "box stack" },
    set(play, { class: "stack" }),
    settingsBox(),
    h("p", { class: "quiet" }, t("home.memory")),
  );
}

function settingsBox() {
  const change = (/** @type {Partial<Settings>} */ changed) => {
    usualSettings.patch(changed);
    refresh();
  };
  const main = ["seats", "level", "pace"].map((name) => settingField(name, change));
  const more = [settingField("hands", change, t("home.hands")), ...houseRuleFields(change)];
  const details = h(
    "details",
    // Rules that were chosen long ago must not come as a surprise.
    { open: bundleChoice("rules", usualSettings.get()) !== "standard" },
    h("summary", {}, t("home.more")),
    ...more.map((field) => field.element),
  );
  const refresh = () => {
    const settings = usualSettings.get();
    for (const field of [...main, ...more]) field.show(settings);
  };
  usualSettings.watch(refresh);
  refresh();
  return h("div", {}, ...main.map((field) => field.element), details);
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
  const join = () => location.assign(pageUrl("t", tidyCode(code.value) || "-"));
  const byCode = form(join, code, h("button", { class: "button" }, t("home.join")));
  return hasServer ? h("section", { class: "box stack" }, byCode, recentTables()) : recentTables();
}

function recentTables() {
  const row = h("div", { class: hasServer ? "row recent" : "box row recent" });
  const refresh = () => {
    const links = knownTables
      .get()
      .slice(0, RECENT_SHOWN)
      .map(({ code }) => h("a", { class: "button small", href: pageUrl("t", code) }, code));
    fill(row, h("span", { class: "quiet" }, t("home.recent")), ...links);
    return set(row, { hidden: !links.length });
  };
  knownTables.watch(refresh);
  return refresh();
}
