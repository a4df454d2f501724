// Whatever lies over the page: dialogs, questions and passing messages.

import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./words.js";

/**
 * @param {Parameters<typeof icon>[0]} name
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(name, label, action) {
  return button(icon(name), action, { class: "tool", "aria-label": label, title: label });
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("div", { class: "dialog-head" }, h("h2", {}, title), iconButton("close", t("close"), close)),
    h(
      "div",
      { class: "dialog-body", tabindex: 0, role: "group", "aria-label": title },
      ...children,
    ),
  );
  // The second half of a double tap lands on the backdrop, and must not close it again.
  dialog.addEventListener(
    "click",
    (event) => event.target === dialog && event.detail < 2 && close(),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone.
 * @param {string} verb
 * @param {string} consequence
 * @param {() => unknown} action
 */
export function confirmFirst(verb, consequence, action) {
  const go = () => {
    dialog.close();
    action();
  };
  const dialog = openDialog(
    verb,
    h("p", {}, consequence),
    h(
      "div",
      { class: "row" },
      button(t("cancel"), () => dialog.close()),
      button(verb, go, { class: "button danger" }),
    ),
  );
  return dialog;
}

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const element = h("p", { class: "toast", role: "alert" }, text);
  // Nothing outside an open dialog can be seen or heard.
  ([...document.querySelectorAll("dialog")].at(-1) ?? document.body).append(element);
  setTimeout(() => element.remove(), 2500 + 40 * text.length);
}

/**
 * A link to pass on. Plain http has no clipboard API, so it copies from the field.
 * @param {string} label
 * @param {string} link
 */
export function copyField(label, link) {
  const field = h("input", { readonly: true, value: link, "aria-label": label });
  const copy = () => {
    field.select();
    field.setSelectionRange(0, link.length);
    if (document.execCommand("copy")) toast(t("copied"));
  };
  return h("div", { class: "row" }, field, button(t("copy"), copy));
}
