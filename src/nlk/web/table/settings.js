// A table's settings as fields, for the front page and the lobby.

import { choice, h } from "../common/dom.js";
import { t } from "../common/words.js";
import { bundleChoice, BUNDLES, CHOICES, RULE_NAMES } from "./setting-values.js";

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
