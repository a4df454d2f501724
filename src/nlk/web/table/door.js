// What a stranger sees of a locked table: its name, and three ways to ask the host.

import { button, fill, form, h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { OwnRequest } from "./own-request.js";
import { nameField } from "./people.js";

export class LockedDoor {
  #heading = h("h2");
  #waiting = button(t("request.waiting"), () => this.#request.open());
  #request;
  #form;

  /**
   * @param {string} code
   * @param {Send} send
   */
  constructor(code, send) {
    const { input, read } = nameField();
    this.#request = new OwnRequest(code, send);
    this.#form = form(
      () => send({ type: "claim", name: read() }),
      input,
      h("button", { class: "button primary" }, t("claim")),
      button(t("door.new"), () => send({ type: "knock", name: read() })),
      button(t("door.watch"), () => send({ type: "knock" })),
    );
    set(this.#form, { class: "stack" });
    const parts = [this.#heading, h("p", {}, t("door.how")), this.#form, this.#waiting];
    this.element = h("section", { class: "column door", hidden: true }, ...parts);
  }

  /** @param {Door | null} door Null once they are let in. */
  show(door) {
    set(this.element, { hidden: !door });
    this.#request.show(door?.request ?? null);
    if (!door) return;
    fill(this.#heading, door.name ? t("door.named", { name: door.name }) : t("news.locked"));
    set(this.#form, { hidden: !!door.request });
    set(this.#waiting, { hidden: !door.request });
  }
}
