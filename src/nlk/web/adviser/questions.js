// What the editor asks because the cards do not show it. Nothing here is answered in advance.

import { choice, fill, h, set, toggle } from "../common/dom.js";
import { t } from "../common/words.js";
import {
  answersTo,
  heldIn,
  isNewDeal,
  missingFrom,
  namesOf,
  questionsOf,
  UNANSWERED,
} from "./draft.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Question} Question */

const QUESTIONS = /** @type {Question[]} */ (Object.keys(UNANSWERED));
/** The others come and go as cards are tapped, so above the deck they would move it. */
const EARLY = ["trump", "turn"];

export class Questions {
  /** @type {Draft | undefined} */
  #draft;
  /** Who has no stack in phase 1, by name. That is rare, and more often a card that was missed. */
  #withoutStack = "";
  #emptied = toggle("", false, () => {});
  #phase;
  #fields;

  /** @param {(changes: Partial<Draft>) => void} onChange */
  constructor(onChange) {
    /** @type {[string, string][]} */
    const phases = ["1", "2"].map((phase) => [phase, t(`adviser.phase.${phase}`)]);
    this.#phase = choice(t("adviser.phase"), phases, "", (phase) => onChange({ phase: +phase }));
    this.#fields = QUESTIONS.map((question) => {
      const label = t(question === "trump" ? "trump" : `adviser.${question}`);
      const answer = (/** @type {string} */ value) =>
        onChange({ [question]: question === "trump" ? value : Number(value) });
      return { question, ...choice(label, [], "", answer) };
    });
    const fields = (/** @type {boolean} */ early) =>
      this.#fields
        .filter(({ question }) => EARLY.includes(question) === early)
        .map(({ element }) => element);
    this.beforeCards = h("div", {}, this.#phase.element, ...fields(true));
    this.afterCards = h("div", {}, ...fields(false), this.#emptied.element);
  }

  /** @param {Draft} draft */
  show(draft) {
    this.#draft = draft;
    const names = namesOf(draft);
    this.#phase.select.value = `${draft.phase}`;
    for (const { question, element, select } of this.#fields) {
      const options = answersTo(question, draft).map((value) =>
        h("option", { value }, answerWords(question, value, names)),
      );
      const none = { value: UNANSWERED[question], disabled: true };
      fill(select, h("option", none, t("adviser.choose")), ...options);
      select.value = `${draft[question]}`;
      if (question === "turn" && isNewDeal(draft)) select.value = `${Math.max(draft.turn, 0)}`;
      set(element, { hidden: !questionsOf(draft).includes(question) });
      set(select, { "aria-invalid": null });
    }
    const held = heldIn(draft);
    const without = draft.phase === 1 ? names.filter((_, seat) => !held[seat].length) : [];
    if (without.join(", ") !== this.#withoutStack) this.#emptied.input.checked = false;
    this.#withoutStack = without.join(", ");
    const { element } = this.#emptied;
    fill(element.children[0], t("adviser.emptied", { names: this.#withoutStack }));
    set(element, { hidden: !without.length || missingFrom(draft) === "first_cards" });
  }

  /** Points out the first thing that is missing, and gives it in words. Empty if nothing is. */
  askForMissing() {
    const missing = this.#draft && missingFrom(this.#draft);
    const names = this.#withoutStack;
    if (missing === "first_cards") return t("adviser.missing.first_cards", { names });
    if (names && !this.#emptied.input.checked) return t("adviser.missing.stack", { names });
    const field = this.#fields.find(({ question }) => question === missing);
    if (field) set(field.select, { "aria-invalid": true }).focus();
    return missing ? t(`adviser.missing.${missing}`) : "";
  }
}

/**
 * @param {Question} question
 * @param {string | number} value
 * @param {string[]} names
 */
function answerWords(question, value, names) {
  if (question === "trump") return t(`suit.${value}`);
  return question === "turn" ? names[Number(value)] : `${value}`;
}
