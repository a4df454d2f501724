// The search box and the filters above the history's list.

import { button, choice, form, h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { SETTING_CHOICES } from "../schema.js";
import { OUTCOMES } from "./filters.js";

const SEATS = ["4", "5", "6", "7", "8", "9"];

/** @typedef {import("./filters.js").Filters} Filters */

/**
 * @param {Filters} filters They are changed in place.
 * @param {() => unknown} onChange
 */
export function finder(filters, onChange) {
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
  const controls = [];
  /**
   * @template {HTMLInputElement | HTMLSelectElement} C
   * @param {keyof Filters} name
   * @param {C} control
   */
  const bind = (name, control) => {
    control.value = filters[name];
    filters[name] = control.value; // What the control cannot show does not filter either.
    controls.push(control);
    const oninput = () => {
      filters[name] = control.value;
      onChange();
    };
    return set(control, { oninput });
  };
  /** @type {(name: keyof Filters, options: string[][]) => HTMLElement} */
  const menu = (name, options) => {
    const all = /** @type {[string, string][]} */ ([["", t("history.any")], ...options]);
    const { element, select } = choice(t(`history.filter.${name}`), all, "", () => {});
    bind(name, select);
    return element;
  };
  /** @type {(name: "from" | "to") => HTMLElement} */
  const day = (name) => {
    const input = bind(name, h("input", { type: "date", max: "9998-12-31" }));
    return h("label", { class: "field" }, h("span", {}, t(`history.filter.${name}`)), input);
  };
  const clear = () => {
    for (const control of controls) control.value = "";
    for (const name of Object.keys(filters)) Object.assign(filters, { [name]: "" });
    onChange();
  };

  const words = { placeholder: t("history.search"), "aria-label": t("history.search.label") };
  const attributes = { inputmode: "search", enterkeyhint: "search", autocomplete: "off" };
  const search = bind("q", h("input", { ...attributes, ...words }));
  const levels = SETTING_CHOICES.level.map((level) => [level, t(`level.${level}`)]);
  const fields = [
    menu(
      "outcome",
      OUTCOMES.map((outcome) => [outcome, t(`history.outcome.${outcome}`)]),
    ),
    menu("against", [["people", t("history.people")], ...levels]),
    menu(
      "seats",
      SEATS.map((count) => [count, count]),
    ),
    menu(
      "help",
      ["without", "with"].map((help) => [help, t(`history.help.${help}`)]),
    ),
    day("from"),
    day("to"),
  ];
  const more = h(
    "details",
    { open: controls.some((control) => control !== search && control.value) },
    h("summary", {}, t("history.filters")),
    ...fields,
    button(t("history.clear"), clear, { class: "button small" }),
  );
  // Enter puts a phone's keyboard away, which would hide what was found.
  const box = form(() => search.blur(), search, more);
  return set(box, { class: "box stack finder", role: "search" });
}
