// The dialog of this device's own settings.

import { openDialog } from "./dialogs.js";
import { button, choice, h, toggle } from "./dom.js";
import { onPreferences, prefer, preferences } from "./preferences.js";
import { canStore } from "./store.js";
import { chooseLanguage, language, LANGUAGES, t } from "./words.js";

/** @typedef {import("./preferences.js").Preferences} Preferences */
/** @typedef {{[K in keyof Preferences]: Preferences[K] extends boolean ? K : never}} Booleans */

/**
 * A checkbox that follows a preference, wherever that is changed.
 * @param {Booleans[keyof Booleans]} name
 */
export function preferenceToggle(name) {
  const { element, input } = toggle(t(`prefer.${name}`), preferences[name], (on) =>
    prefer({ [name]: on }),
  );
  onPreferences(() => (input.checked = preferences[name]));
  return element;
}

/**
 * @param {"theme" | "hand"} name
 * @param {[string, string][]} options
 */
function preferenceChoice(name, options) {
  const { element, select } = choice(t(`prefer.${name}`), options, preferences[name], (value) =>
    prefer({ [name]: value }),
  );
  onPreferences(() => (select.value = preferences[name]));
  return element;
}

/** Buttons, because a change reloads the page, and a menu changes at the first arrow key. */
function languageButtons() {
  const buttons = Object.entries(LANGUAGES).map(([tag, name]) =>
    button(name, () => chooseLanguage(tag), {
      class: tag === language ? "button primary" : "button",
      lang: tag,
      "aria-pressed": String(tag === language),
    }),
  );
  const group = { class: "row", role: "group", "aria-label": t("prefer.language") };
  return h("div", group, ...buttons);
}

/** @type {HTMLElement | undefined} Built once, as its fields go on listening. */
let fields;

export function showPreferences() {
  fields ??= h(
    "div",
    {},
    languageButtons(),
    preferenceChoice("theme", [
      ["", t("theme.device")],
      ["light", t("theme.light")],
      ["dark", t("theme.dark")],
    ]),
    preferenceChoice("hand", [
      ["", t("prefer.hand.automatic")],
      ["grid", t("prefer.hand.grid")],
    ]),
    preferenceToggle("fourColours"),
    preferenceToggle("forcedAmongBots"),
    preferenceToggle("forcedMoves"),
    preferenceToggle("warnings"),
    preferenceToggle("sound"),
    "vibrate" in navigator && preferenceToggle("vibration"),
  );
  const unsaved = !canStore() && h("p", { class: "aside" }, t("prefer.unsaved"));
  openDialog(t("preferences"), unsaved, fields);
}
