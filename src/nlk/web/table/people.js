// The player's name, and the form for sitting down under it.

import { form, h } from "../common/dom.js";
import { onPreferences, prefer, preferences } from "../common/preferences.js";
import { t } from "../common/words.js";

export const playerName = () => preferences.name || t("player");

/** A field for the player's name. `read` gives the name, and keeps it if it was edited here. */
export function nameField() {
  const attributes = { maxlength: 20, autocomplete: "nickname", value: preferences.name };
  const input = h("input", {
    ...attributes,
    placeholder: t("your_name"),
    "aria-label": t("your_name"),
  });
  let edited = false;
  input.addEventListener("input", () => (edited = true));
  onPreferences(() => edited || (input.value = preferences.name));
  const read = () => {
    if (edited) prefer({ name: input.value.trim() });
    edited = false;
    return playerName();
  };
  return { input, read };
}

/**
 * @param {string} label
 * @param {Send} send
 */
export function sitForm(label, send, kind = "button primary") {
  const { input, read } = nameField();
  return form(
    () => send({ type: "sit", name: read() }),
    input,
    h("button", { class: kind }, label),
  );
}
