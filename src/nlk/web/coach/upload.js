// Sending a record from a file to be reviewed.

import { pageUrl } from "../app/addresses.js";
import { openDialog } from "../common/dialogs.js";
import { button, choice, h } from "../common/dom.js";
import { explain, t } from "../common/words.js";
import { TransportError } from "../transport/errors.js";
import { transport } from "../transport/index.js";

/** A match of more deals than this gets a list to choose from, and not a button for each. */
const MOST_BUTTONS = 12;

export function uploadButton() {
  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) void upload(file);
  });
  const element = button(t("upload"), () => picker.click());
  return [element, picker];
}

/**
 * A dialog says that it is under way, and closing that dialog calls it off.
 * @param {File} file
 * @param {number} [deal] Without it, a match asks which deal is meant.
 */
async function upload(file, deal) {
  const reading = h(
    "label",
    { class: "stack", role: "status" },
    t("upload.reading"),
    h("progress"),
  );
  const dialog = openDialog(t("upload"), reading);
  try {
    const { replay, deals } = await transport.uploadRecord(file, deal);
    if (!dialog.open) return;
    if (deal || deals === 1) {
      addEventListener("pagehide", () => dialog.close(), { once: true }); // Back may return here.
      return location.assign(pageUrl("d", replay));
    }
    const choices = dealChoice(deals, (number) => upload(file, number));
    openDialog(t("upload"), choices);
  } catch (error) {
    if (!dialog.open) return;
    const again = () => upload(file, deal);
    const retry = error instanceof TransportError && button(t("review.retry"), again);
    openDialog(t("upload"), h("div", { class: "stack" }, h("p", {}, explain(error)), retry));
  }
}

/**
 * @param {number} deals
 * @param {(number: number) => unknown} open
 */
function dealChoice(deals, open) {
  const numbers = Array.from({ length: deals }, (_, index) => index + 1);
  const label = (/** @type {number} */ number) => t("upload.deal", { number });
  if (deals <= MOST_BUTTONS) {
    const buttons = numbers.map((number) => button(label(number), () => open(number)));
    return h("div", { class: "actions" }, ...buttons);
  }
  const options = numbers.map((n) => /** @type {[string, string]} */ ([`${n}`, label(n)]));
  const { element, select } = choice(t("upload.which"), options, "1", () => {});
  const go = button(t("upload.open"), () => open(Number(select.value)), {
    class: "button primary",
  });
  return h("div", { class: "stack" }, element, go);
}
