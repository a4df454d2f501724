// The player's name, which this device remembers.

import { h } from "../common/dom.js";
import { onPreferences, prefer, preferences } from "../common/preferences.js";
import { t } from "../common/words.js";

export const playerName = () => preferences.name || t("player");

export function nameInput(value = "") {
  const words = { placeholder: t("your_name"), "aria-label": t("your_name") };
  return h("input", { maxlength: 20, autocomplete: "nickname", value, ...words });
}

/** A field for the player's name. `read` gives the name, and keeps it if it was edited here. */
export function nameField() {
  const input = nameInput(preferences.name);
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
