// Waiting for the host to agree: to a claim of a seat, or to a knock at a locked table.

import { pageUrl } from "../app/addresses.js";
import { openDialog } from "../common/dialogs.js";
import { button, fill, h } from "../common/dom.js";
import { phrase, t } from "../common/words.js";

export class OwnRequest {
  /** @type {Knocking | null} */
  #request = null;
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  #body = h("div", { class: "stack", role: "status" });
  #send;
  #code;

  /**
   * @param {string} code
   * @param {Send} send
   */
  constructor(code, send) {
    this.#code = code;
    this.#send = send;
  }

  /** @param {Knocking | null} request */
  show(request) {
    const old = this.#request;
    this.#request = request;
    if (!request) return this.#dialog?.close();
    const withdraw = () => this.#send({ type: "withdraw" });
    if (request.declined) {
      fill(this.#body, h("p", {}, t("request.declined")), button(t("request.ok"), withdraw));
    } else {
      fill(
        this.#body,
        h("p", {}, t(request.heard ? "request.how" : "request.away")),
        h("p", { class: "tag" }, request.tag),
        request.kind === "claim" && !request.heard && recoveryHint(this.#code),
        button(t("request.withdraw"), withdraw),
      );
    }
    const isNews = request.id !== old?.id || request.declined !== old.declined;
    if (isNews) this.open();
  }

  open() {
    if (!this.#dialog?.open) this.#dialog = openDialog(t("request.title"), this.#body);
  }
}

/** @param {string} code */
function recoveryHint(code) {
  const command = h("code", {}, `nlk data recover ${pageUrl("t", code)}`);
  const how = h("p", {}, ...phrase("request.nobody", { command }));
  return h("div", { class: "aside reach" }, how, h("p", {}, t("as_started")));
}
