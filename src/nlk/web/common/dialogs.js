// Whatever lies over the page: dialogs, questions and passing messages.

import { catchBack, topDialog } from "./back.js";
import { button, h, ownerOf } from "./dom.js";
import { icon } from "./icons.js";
import { noteOverlayChange } from "./taps.js";
import { t } from "./words.js";

/** A press on the backdrop within so many milliseconds was meant for the page that was there. */
const DIALOG_SEEN = 600;

/**
 * @param {Parameters<typeof icon>[0]} name
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(name, label, action) {
  return button(icon(name), action, { class: "tool", "aria-label": label, title: label });
}

/**
 * Shows a dialog, in place of any other of the same title.
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  for (const other of document.querySelectorAll("dialog")) {
    if (other.getAttribute("aria-label") === title) other.close();
  }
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
  // A tap on the backdrop. A drag that began inside, to select a link, ends in a click there too.
  let pressed = false;
  const seen = performance.now() + DIALOG_SEEN;
  dialog.addEventListener("pointerdown", ({ target, timeStamp }) => {
    pressed = target === dialog && timeStamp > seen;
  });
  dialog.addEventListener("click", ({ target }) => {
    if (pressed && target === dialog) close();
    if (!dialog.open) noteOverlayChange();
  });
  document.body.append(dialog);
  dialog.showModal();
  catchBack();
  noteOverlayChange();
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
  (topDialog() ?? document.body).append(element);
  setTimeout(() => element.remove(), 2500 + 40 * text.length);
}

/**
 * A link to pass on. Plain http has no clipboard API, so it copies from the field.
 * @param {string} label
 * @param {string} link
 */
export function copyField(label, link) {
  const copy = (/** @type {Event} */ event) => {
    const field = /** @type {HTMLInputElement} */ (ownerOf(event).previousElementSibling);
    field.select();
    field.setSelectionRange(0, link.length);
    if (document.execCommand("copy")) toast(t("copied"));
  };
  return h(
    "div",
    { class: "row" },
    h("input", { readonly: true, value: link, "aria-label": label }),
    h("button", { type: "button", class: "button", onclick: copy }, t("copy")),
  );
}
