// Ways to the table: its link, its code and its QR code.

import { copyField } from "../common/dialogs.js";
import { h, svg } from "../common/dom.js";
import { t } from "../common/words.js";

const QUIET_ZONE = 3;

/** @param {string[]} rows */
function qrCode(rows) {
  const dots = rows.flatMap((row, y) =>
    [...row].map((dot, x) => (dot === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  const attributes = { viewBox, class: "qr", role: "img", "aria-label": t("qr_code") };
  return svg("svg", attributes, svg("path", { d: dots.join("") }));
}

/**
 * @param {string} code
 * @param {Invitation} invitation
 */
export function invite(code, { link, qr, local }) {
  const words = h(
    "div",
    {},
    h("p", { class: "quiet" }, t("invite.how")),
    h("p", { class: "code" }, code),
  );
  return [
    h("div", { class: "invite" }, qrCode(qr), words),
    copyField(t("invite.link"), link),
    local && h("p", { class: "aside" }, t("invite.local")),
  ];
}
