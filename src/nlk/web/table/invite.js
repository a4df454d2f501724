// Ways to the table: its link, its code and its QR code, and who can get in by them.

import { copyField } from "../common/dialogs.js";
import { button, fill, h, svg } from "../common/dom.js";
import { oneTap } from "../common/taps.js";
import { phrase, SENTENCE_GAP, t } from "../common/words.js";
import { transport } from "../transport/index.js";
import { isHost } from "./feed.js";

const QUIET_ZONE = 3;
/** In milliseconds. A tunnel's address can change while the server runs. */
const ASK_EVERY = 5000;

/** @param {string[]} rows */
export function qrCode(rows) {
  const dots = rows.flatMap((row, y) =>
    [...row].map((dot, x) => (dot === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  const attributes = { viewBox, class: "qr", role: "img", "aria-label": t("qr_code") };
  return svg("svg", attributes, svg("path", { d: dots.join("") }));
}

/**
 * Gets a table's invitation, and again from time to time while the element is on show.
 * @param {string} code
 * @param {HTMLElement} element
 * @param {(invitation: Invitation) => void} show
 */
export function followInvitation(code, element, show) {
  let isAsking = false;
  const ask = async () => {
    if (isAsking || document.hidden || !element.offsetParent) return;
    isAsking = true;
    const invitation = await transport.invitation(code).catch(() => null);
    isAsking = false;
    if (invitation) show(invitation);
  };
  setInterval(ask, ASK_EVERY);
  document.addEventListener("visibilitychange", ask);
  // Its width changes when it comes on show.
  let width = 0;
  new ResizeObserver(() => {
    if (!width) void ask();
    width = element.offsetWidth;
  }).observe(element);
}

export class Invite {
  element = h("div", { class: "stack" });
  /** @type {Invitation | undefined} */
  #invitation;
  /** @type {TableInfo | undefined} */
  #table;
  #unlock;

  /**
   * @param {string} code
   * @param {Send} send
   */
  constructor(code, send) {
    this.#unlock = oneTap(() => send({ type: "lock", on: false }));
    followInvitation(code, this.element, (invitation) => {
      this.#invitation = invitation;
      if (this.#table) this.show(this.#table);
    });
  }

  /** @param {TableInfo} table */
  show(table) {
    this.#table = table;
    const parts = table.locked ? this.#lockParts(table) : this.#openParts(table);
    fill(this.element, ...parts);
  }

  /** @param {TableInfo} table */
  #lockParts(table) {
    const words = h("p", { class: "aside" }, h("b", {}, t("news.locked")), " ", t("locked.what"));
    return [words, isHost(table) && button(t("unlock"), this.#unlock)];
  }

  /** @param {TableInfo} table */
  #openParts(table) {
    if (!this.#invitation) return [];
    const { link, qr, reach } = this.#invitation;
    // Until the tunnel is up, the link is one that friends elsewhere could not open.
    if (reach === "connecting") return [h("p", { class: "aside" }, t("reach.connecting"))];
    const how = h("p", { class: "quiet" }, t("invite.how"));
    const words = h("div", {}, how, h("p", { class: "code" }, table.code));
    return [
      h("div", { class: "invite" }, qrCode(qr), words),
      copyField(t("invite.link"), link),
      reachAdvice(reach, link, isHost(table)),
    ];
  }
}

/**
 * Who can open the link and, for the host, how to let in the others.
 * @param {"computer" | "home" | "everywhere"} reach
 * @param {string} link
 * @param {boolean} forHost
 */
function reachAdvice(reach, link, forHost) {
  /** @type {(key: string, command: string) => HTMLElement} */
  const line = (key, command) => h("p", {}, ...phrase(key, { command: h("code", {}, command) }));
  const isPassing = new URL(link).hostname.endsWith(".trycloudflare.com");
  const advice = [
    reach === "computer" && line("reach.for_home", "nlk serve --lan"),
    reach !== "everywhere" && line("reach.for_far", "nlk serve --share"),
    reach !== "everywhere" && h("p", {}, t("reach.kept"), SENTENCE_GAP, t("as_started")),
    isPassing && h("p", {}, t("reach.passing")),
  ];
  const who = h("p", {}, h("b", {}, t(`reach.${reach}`)));
  return h("div", { class: "aside reach" }, who, ...(forHost ? advice : []));
}
