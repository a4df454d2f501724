// A table on a television, or on a tablet in the middle: nothing to tap, and nobody's hand.

import { Board } from "../board/board.js";
import { keepFitted, write } from "../board/fit.js";
import { button, fill, h, set, svg } from "../common/dom.js";
import { frame, notice } from "../common/frame.js";
import { Stored } from "../common/store.js";
import { oneTap } from "../common/taps.js";
import { explain, t } from "../common/words.js";
import { GONE } from "../table/arrival.js";
import { Feed, isGoing } from "../table/feed.js";
import { followInvitation, qrCode } from "../table/invite.js";
import { isKey, newKey } from "../table/keys.js";
import { Line } from "../table/line.js";
import { timeOutRemark } from "../table/news.js";
import { showReaction } from "../table/reactions.js";
import { leftOutWordings } from "../table/result.js";
import { showTitle } from "../table/title.js";
import { RefusedError } from "../transport/errors.js";
import { transport } from "../transport/index.js";
import { keepAwake } from "./awake.js";
import { gathering, shortTally } from "./people.js";

/** Nobody is at hand to reload a television. In milliseconds. */
const RETRY_AFTER = 10_000;

/** It holds no seat. By it a table that has been locked meanwhile knows this screen again. */
const screenKey = new Stored("screen", (found) => (isKey(found) ? found : newKey()));

/** @param {string} code */
export function show(code) {
  const key = screenKey.get();
  screenKey.set(key);
  document.documentElement.classList.add("shared-screen");
  new SharedScreen(code, key);
}

class SharedScreen {
  #feed = new Feed();
  #board = new Board();
  #welcome = keepFitted(
    h("section", { class: "gathering" }, h("p", { role: "status" }, t("connecting"))),
  );
  #invite = h("section", { class: "box call", hidden: true });
  #tally = keepFitted(h("section", { class: "box tally", hidden: true }));
  #sleepy = h("p", { class: "quiet" });
  #leftOut = h("p", { class: "fitted left-out" });
  #footer = h("div", { class: "footer", hidden: true }, this.#leftOut, this.#sleepy);
  #code;
  #line;

  /**
   * @param {string} code
   * @param {string} key
   */
  constructor(code, key) {
    this.#code = code;
    this.#line = new Line((connected) => this.#join(key, connected), true);
    followInvitation(code, this.#invite, (invitation) => this.#showInvitation(invitation));
    keepAwake((isKept) => fill(this.#sleepy, !isKept && t("screen.sleepy")));
    const side = h("div", { class: "beside" }, this.#invite, this.#tally);
    const board = set(this.#board.element, { hidden: true });
    const tools = [document.fullscreenEnabled && fullScreenButton()];
    frame({ title: code, kind: "screen", tools }, board, this.#welcome, side, this.#footer);
  }

  /**
   * @param {string} key
   * @param {(up: boolean) => void} connected
   * @returns {TableConnection}
   */
  #join(key, connected) {
    /** @type {TableListener} */
    const listener = {
      state: (state) => this.#receive(state),
      door: (door) => this.#knock(door),
      reaction: (news) => showReaction(news, this.#feed, this.#board),
      refused: (refusal, final) => final && this.#end(refusal),
      connected,
    };
    return transport.joinTable(this.#code, key, listener, { screen: true });
  }

  /** @param {State} state */
  #receive(state) {
    const { table, scene, fresh } = this.#feed.take(state);
    // An evening's result needs the felt's room.
    const isDealt = this.#feed.isDealt && !table.evening?.ended;
    const isBetween = !isGoing(table, scene);
    set(this.#board.element, { hidden: !isDealt });
    set(this.#welcome, { hidden: isDealt });
    set(this.#invite, { hidden: !isBetween || table.locked });
    const warnings = isDealt && isBetween ? leftOutWordings(table) : [];
    set(this.#footer, { hidden: !isBetween });
    set(this.#sleepy, { hidden: warnings.length > 0 });
    write(set(this.#leftOut, { hidden: !warnings.length }), ...warnings.map((words) => [words]));
    if (state.table) {
      showTitle(table.name || table.code, table);
      fill(set(this.#tally, { hidden: false }), ...shortTally(table));
      fill(this.#welcome, ...gathering(table));
    }
    if (!table.deal || !isDealt) return;
    const { seats, dealer, cutter } = table.deal;
    const cut = !scene && t("cuts", { name: seats[cutter].name });
    const prompt = table.paused ? t("panel.paused") : cut;
    const remark = timeOutRemark(this.#feed, null);
    const words = { remark, last: this.#feed.steps.at(-1), prompt: prompt ? [prompt] : undefined };
    const showing = { scene, players: seats, dealer, bottom: 0, me: null, active: false };
    this.#board.show({ ...showing, ...words }, fresh);
  }

  /** @param {Invitation} invitation */
  #showInvitation({ link, qr, reach }) {
    if (reach === "connecting") return fill(this.#invite, h("p", {}, t("reach.connecting")));
    const address = h("p", { class: "address" }, link.replace(/^https?:\/\//, ""));
    const how = reach === "computer" ? t("reach.computer") : t("screen.scan");
    fill(this.#invite, qrCode(qr), h("h2", {}, how), address);
  }

  /** @param {Door} door */
  #knock({ request }) {
    if (!request) return void this.#line.ask({ type: "knock" });
    const again = () => this.#line.ask({ type: "withdraw" });
    const parts = request.declined
      ? [h("p", {}, t("request.declined")), button(t("screen.ask_again"), again)]
      : [
          h("p", {}, t(request.heard ? "request.how" : "request.away")),
          h("p", { class: "tag" }, request.tag),
        ];
    fill(this.#welcome, h("h2", {}, t("news.locked")), ...parts);
    for (const part of [this.#board.element, this.#invite, this.#tally]) part.hidden = true;
    this.#welcome.hidden = false;
  }

  /** @param {Error} refusal */
  #end(refusal) {
    const isGone = refusal instanceof RefusedError && GONE.includes(refusal.code);
    this.#line.end();
    notice(explain(refusal));
    if (!isGone) setTimeout(() => location.reload(), RETRY_AFTER);
  }
}

function fullScreenButton() {
  const change = () => {
    const root = document.documentElement;
    const changed = document.fullscreenElement
      ? document.exitFullscreen()
      : root.requestFullscreen();
    return changed.catch(() => {});
  };
  const corners = svg("path", { d: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5" });
  const picture = svg("svg", { viewBox: "0 0 24 24", class: "icon", "aria-hidden": true }, corners);
  const label = t("screen.full");
  return button(picture, oneTap(change), { class: "tool", "aria-label": label, title: label });
}
