// The player's name, which this device remembers.

import { h } from "../common/dom.js";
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
