// The values that a table's settings can take, and those that this device starts its tables with.

import { Stored, withDefaults } from "../common/store.js";
import { DEFAULT_SETTINGS, HOUSE_RULES, PRESETS, SETTING_CHOICES } from "../schema.js";

/** @type {Record<string, readonly (string | number)[]>} What the forms offer for each setting. */
export const CHOICES = {
  seats: [4, 5, 6, 7, 8, 9],
  timer: [0, 10, 20, 30, 60],
  ...SETTING_CHOICES,
};

/** @type {Record<string, Record<string, object>>} Choices that change several settings at once. */
export const BUNDLES = {
  rules: PRESETS,
  hands: {
    hidden: { open_hands: false, tracker: false },
    tracker: { open_hands: false, tracker: true },
    open: { open_hands: true },
  },
};

export const RULE_NAMES = /** @type {(keyof HouseRules)[]} */ (Object.keys(HOUSE_RULES));

/**
 * Which choice of a bundle these settings amount to, if any.
 * @param {string} bundle
 * @param {Record<string, unknown>} settings
 */
export function bundleChoice(bundle, settings) {
  const matches = (/** @type {object} */ values) =>
    Object.entries(values).every(([name, value]) => settings[name] === value);
  return Object.entries(BUNDLES[bundle]).find(([, values]) => matches(values))?.[0];
}

/**
 * The house rules among other settings.
 * @param {HouseRules} settings
 */
export function rulesOf(settings) {
  const rules = RULE_NAMES.map((name) => [name, settings[name]]);
  return /** @type {HouseRules} */ (Object.fromEntries(rules));
}

export const DEFAULT_RULES = rulesOf(DEFAULT_SETTINGS);

const USUAL = {
  seats: DEFAULT_SETTINGS.seats,
  level: DEFAULT_SETTINGS.level,
  pace: DEFAULT_SETTINGS.pace,
  ...DEFAULT_RULES,
  open_hands: false,
  tracker: true,
};

/** What was chosen on the front page. The choice of hands is for tables among bots. */
export const usualSettings = new Stored("bots", (found) => withDefaults(found, USUAL, CHOICES));
