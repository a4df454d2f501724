// The front page.

import { pageUrl } from "../app/addresses.js";
import { buildId, hasServer } from "../app/build.js";
import { pastedUrl } from "../app/pasted.js";
import { cardFace } from "../board/cards.js";
import { uploadButton } from "../coach/upload.js";
import { toast } from "../common/dialogs.js";
import { button, fill, form, h, set } from "../common/dom.js";
import { frame } from "../common/frame.js";
import { welcomed } from "../common/progress.js";
import { explain, t } from "../common/words.js";
import { knownTables, openTable, rememberTable } from "../table/keys.js";
import { nameField } from "../table/people.js";
import { bundleChoice, BUNDLES, usualSettings } from "../table/setting-values.js";
import { houseRuleFields, settingField } from "../table/settings.js";
import { transport } from "../transport/index.js";

const company = () => import("./company.js");

/** @type {(page: Parameters<typeof pageUrl>[0], ...label: Child[]) => HTMLElement} */
const link = (page, ...label) => h("a", { class: "button", href: pageUrl(page) }, ...label);

const isNewcomer = () => !welcomed.get() && !knownTables.get().length;

export async function show() {
  const places = {
    goOn: h("a", { class: "go-on", hidden: true }),
    tables: h("section", { class: "box stack recent", hidden: true }),
    due: h("small"),
  };
  const welcome = h("p", { class: "welcome" }, t("home.new"), link("learn", t("learn")));
  const top = h("div", { class: "opening" }, places.goOn, hero(welcome));
  const links = [
    link("history", t("history")),
    link("progress", t("home.progress")),
    link("practice", t("home.practice"), " ", places.due),
    link("puzzles", t("puzzle.today")),
    link("learn", t("learn")),
    link("adviser", t("adviser")),
  ];

  /** @type {Promise<void> | undefined} */
  let filled;
  const refresh = () => {
    set(welcome, { hidden: !isNewcomer() });
    return isNewcomer() ? undefined : (filled ??= fillIn(places));
  };
  welcomed.watch(refresh);
  knownTables.watch(refresh);
  await refresh(); // Before the page shows, so that nothing moves under a finger.
  const actions = h("div", { class: "actions" }, ...links, ...uploadButton());
  frame({ title: "", kind: "home" }, top, startBox(), places.tables, actions);
  if (hasServer && !knownTables.get().length) void recoverKeys().then(refresh);
}

/** @param {HTMLElement} welcome The offer of the tutorial. */
function hero(welcome) {
  return h(
    "div",
    { class: "hero" },
    h("div", { class: "spread" }, ...["9c", "Td", "Js", "Qh", "Kc"].map(cardFace)),
    h("h1", {}, t("home.title")),
    h("p", {}, t("home.lead")),
    welcome,
  );
}

/** @param {Record<"goOn" | "tables" | "due", HTMLElement>} places */
async function fillIn(places) {
  welcomed.set(true); // They are no newcomer even if they forget all their tables.
  const returning = await import("./returning.js").catch(() => null);
  if (returning) return returning.welcomeBack(places);
  const retry = button(t("review.retry"), () => location.reload());
  fill(set(places.tables, { hidden: false }), h("p", {}, t("unreachable")), retry);
}

/** Safari clears what scripts have stored after a week, but not the server's cookies. */
async function recoverKeys() {
  const kept = await transport.keptKeys({}).catch(() => null);
  for (const table of kept?.keys.reverse() ?? []) {
    if (!knownTables.find(table.code)) rememberTable(table);
  }
}

function startBox() {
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
  );
  // Whichever way the page is left, by a code, a link or a listed table, the name goes along.
  name.input.addEventListener("change", name.read);
  return h(
    "section",
    { class: "box stack start" },
    set(play, { class: "stack" }),
    hasServer && joinForm(name.read),
    !!buildId && button(t("passing"), async () => (await company()).askWhoPlays(name.input.value)),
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

/** @param {() => unknown} keepName */
function joinForm(keepName) {
  const label = t("home.code_or_link");
  const code = h("input", {
    required: true,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    placeholder: label,
    "aria-label": label,
  });
  const join = () => {
    keepName();
    location.assign(pastedUrl(code.value));
  };
  return form(join, code, h("button", { class: "button" }, t("home.join")));
}
