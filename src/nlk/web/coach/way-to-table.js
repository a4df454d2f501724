// From a review back to the table at which it was opened. An installed app may have no Back button.
//
// The table is known from the referrer. In the review's address, its code would be shared with it.

import { readAddress } from "../app/address-forms.js";
import { pageUrl } from "../app/addresses.js";
import { h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { t } from "../common/words.js";

/** A link for the top bar, or null if the reader came from elsewhere. */
export function wayToTable() {
  const isOurs = document.referrer.startsWith(`${location.origin}/`);
  const from = isOurs ? readAddress(document.referrer, pageUrl("")) : null;
  if (from?.page !== "t") return null;
  // In a tab of its own, the table is still open behind it. If it will not close, the link works.
  const isBeside = history.length === 1;
  const label = t("review.to_table");
  const link = {
    class: "tool to-table",
    href: pageUrl("t", from.name),
    title: label,
    "aria-label": label,
    onclick: () => isBeside && close(),
  };
  return h("a", link, icon("back"));
}
