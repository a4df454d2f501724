// A table's settings in its lobby: the host's to change, and everyone's to see.

import { h, toggle } from "../common/dom.js";
import { t } from "../common/words.js";
import { usualSettings } from "./setting-values.js";
import { houseRuleFields, settingField } from "./settings.js";

export class SettingsForm {
  /** @type {Partial<Settings>} */
  #settings = {};
  #amongBots = false;
  #fields;
  #hints;

  /** @param {Send} send */
  constructor(send) {
    // Changes add up here at once, so that a second one does not undo the first on its way.
    const change = (/** @type {Partial<Settings>} */ changed) =>
      send({ type: "configure", settings: (this.#settings = { ...this.#settings, ...changed }) });
    const changeHands = (/** @type {Partial<Settings>} */ changed) => {
      change(changed);
      if (this.#amongBots) usualSettings.patch(changed);
    };
    const play = ["seats", "level", "pace", "timer"].map((name) => settingField(name, change));
    const hands = settingField("hands", changeHands, t("setting.open_hands"));
    const rules = houseRuleFields(change);
    this.#fields = [...play, hands, ...rules];
    this.#hints = toggle(t("setting.hints"), false, (hints) => change({ hints }));
    this.element = h(
      "fieldset",
      {},
      ...[...play, hands].map((field) => field.element),
      h("p", { class: "quiet" }, t("setting.tracker")),
      ...[...rules, this.#hints].map((field) => field.element),
      h("p", { class: "quiet" }, t("setting.note")),
    );
  }

  /** @param {TableInfo} table */
  show({ settings, you, host, deal }) {
    this.#settings = settings;
    this.#amongBots = !!deal?.among_bots;
    this.element.disabled = !you || you !== host;
    for (const field of this.#fields) field.show(settings);
    this.#hints.input.checked = settings.hints;
  }
}
