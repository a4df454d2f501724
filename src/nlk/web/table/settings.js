// A table's settings as fields: the host's to change, and everyone's to see.

import { choice, h, toggle } from "../common/dom.js";
import { t } from "../common/words.js";
import { bundleChoice, BUNDLES, CHOICES, RULE_NAMES, usualSettings } from "./setting-values.js";

/**
 * @param {string} name
 * @param {unknown} value
 */
function valueLabel(name, value) {
  if (name === "timer") return value ? t("seconds", { count: `${value}` }) : t("timer.none");
  return name === "seats" ? `${value}` : t(`${name}.${value}`);
}

/**
 * The menu of one setting, or of one of the `BUNDLES`.
 * @param {string} name
 * @param {(change: Record<string, any>) => void} onChange
 */
export function settingField(name, onChange, label = t(`setting.${name}`)) {
  const bundle = BUNDLES[name];
  const values = bundle ? Object.keys(bundle) : CHOICES[name];
  /** @type {[string, string][]} */
  const options = values.map((value) => [`${value}`, valueLabel(name, value)]);
  const { element, select } = choice(label, options, "", (chosen) =>
    onChange(bundle?.[chosen] ?? { [name]: values.find((value) => `${value}` === chosen) }),
  );
  // For what the menu does not offer: a mix of house rules, or a timer that a program has set.
  const other = h("option", { disabled: true });

  /** @param {Record<string, any>} settings */
  const show = (settings) => {
    const value = bundle ? (bundleChoice(name, settings) ?? "custom") : settings[name];
    if (values.includes(value)) other.remove();
    else select.append(Object.assign(other, { value, text: valueLabel(name, value) }));
    select.value = `${value}`;
  };
  return { element, select, show };
}

/**
 * The presets of house rules, and then each rule.
 * @param {(change: Record<string, any>) => void} onChange
 */
export function houseRuleFields(onChange) {
  return ["rules", ...RULE_NAMES].map((name) => settingField(name, onChange));
}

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
