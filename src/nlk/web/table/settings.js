// A table's settings: the host's to change, and everyone's to see.

import { choice, h, toggle } from "../common/dom.js";
import { t } from "../common/words.js";

/** @type {[keyof Settings, (string | number)[]][]} */
const CHOICES = [
  ["seats", [4, 5, 6, 7, 8, 9]],
  ["level", ["beginner", "casual", "skilled", "expert"]],
  ["pace", ["slow", "normal", "fast", "instant"]],
  ["timer", [0, 10, 20, 30, 60]],
  ["trick", ["table", "played"]],
  ["take", ["bottom", "lowest"]],
];
/** @type {(keyof Settings)[]} */
const SWITCHES = ["open_hands", "hints"];

/**
 * @param {keyof Settings} name
 * @param {(change: Partial<Settings>) => void} onChange
 */
export function settingField(name, onChange) {
  const values = CHOICES.find(([known]) => known === name)?.[1] ?? [];
  const label = (/** @type {string | number} */ value) => {
    if (name === "timer") return value ? t("seconds", { count: value }) : t("timer.none");
    return name === "seats" ? String(value) : t(`${name}.${value}`);
  };
  const options = values.map(
    (value) => /** @type {[string, string]} */ ([`${value}`, label(value)]),
  );
  return choice(t(`setting.${name}`), options, "", (chosen) =>
    onChange({ [name]: values.find((value) => `${value}` === chosen) }),
  );
}

export class SettingsForm {
  /** @type {Partial<Settings>} */
  #settings = {};

  /** @param {Send} send */
  constructor(send) {
    // Changes add up here at once, so that a second one does not undo the first on its way.
    const change = (/** @type {Partial<Settings>} */ changed) =>
      send({ type: "configure", settings: (this.#settings = { ...this.#settings, ...changed }) });
    this.choices = CHOICES.map(([name]) => ({ name, ...settingField(name, change) }));
    this.switches = SWITCHES.map((name) => ({
      name,
      ...toggle(t(`setting.${name}`), false, (on) => change({ [name]: on })),
    }));
    const fields = [...this.choices, ...this.switches].map((field) => field.element);
    this.element = h("fieldset", {}, ...fields, h("p", { class: "quiet" }, t("setting.note")));
  }

  /** @param {TableInfo} table */
  show({ settings, you, host }) {
    this.#settings = settings;
    this.element.disabled = !you || you !== host;
    for (const { name, select } of this.choices) select.value = String(settings[name]);
    for (const { name, input } of this.switches) input.checked = !!settings[name];
  }
}
