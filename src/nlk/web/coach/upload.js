// Sending a record from a file to be reviewed.

import { pageUrl } from "../app/addresses.js";
import { openDialog } from "../common/dialogs.js";
import { button, h } from "../common/dom.js";
import { explain, t } from "../common/words.js";
import { transport } from "../transport/index.js";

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
 * @param {File} file
 * @param {number} [deal] Without it, a match asks which deal is meant.
 */
async function upload(file, deal) {
  try {
    const { replay, deals } = await transport.uploadRecord(file, deal);
    if (deal || deals === 1) return location.assign(pageUrl("d", replay));
    const choices = Array.from({ length: deals }, (_, index) =>
      button(t("upload.deal", { number: index + 1 }), () => upload(file, index + 1)),
    );
    openDialog(t("upload"), h("div", { class: "actions" }, ...choices));
  } catch (error) {
    openDialog(t("upload"), h("p", {}, explain(error)));
  }
}
