// For somebody whom the table does not know: sitting down, or saying who they are.

import { face } from "../board/faces.js";
import { openDialog } from "../common/dialogs.js";
import { button, fill, form, h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { OwnRequest } from "./own-request.js";
import { nameField } from "./people.js";

/** @type {(these: string, those: string) => boolean} */
const soundAlike = (these, those) => !these.localeCompare(those, "en", { sensitivity: "base" });

/**
 * Everybody whom the viewer could be. Those who are not here come first, as they are likelier.
 * @param {TableInfo} table
 * @returns {Absent[]}
 */
export function claimable({ members, absent, you }) {
  const people = members.filter(({ id, program }) => id !== you && !program);
  const here = people.filter(({ online }) => online);
  return [...people.filter(({ online }) => !online), ...absent, ...(you ? [] : here)];
}

export class Newcomer {
  /** @type {TableInfo | undefined} */
  #table;
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  #name = nameField();
  #sit = h("button", { class: "button primary" });
  #request;
  #send;
  /** The form for sitting down. */
  form = form(() => this.#askForSeat(), this.#name.input, this.#sit);
  /** The way to say who one is. */
  button = button("", () => this.sayWho());

  /**
   * @param {string} code
   * @param {Send} send
   */
  constructor(code, send) {
    this.#send = send;
    this.#request = new OwnRequest(code, send);
  }

  /** @param {TableInfo} table */
  show(table) {
    const { you, locked, request } = table;
    if (you !== this.#table?.you) this.#dialog?.close();
    this.#table = table;
    this.#request.show(request);
    fill(this.#sit, t(locked ? "knock" : "sit"));
    set(this.form, { hidden: !!you });
    fill(this.button, t(request ? "request.waiting" : "claim"));
    set(this.button, { hidden: !!you || !(request || claimable(table).length) });
  }

  sayWho() {
    if (!this.#table) return;
    if (this.#table.request) return this.#request.open();
    const choices = claimable(this.#table).map((known) => {
      const choice = button(face(known), () => this.#choose({ type: "claim", player: known.id }));
      choice.append(h("span", {}, t("claim.as", { name: known.name })));
      return choice;
    });
    this.#dialog = openDialog(
      t("claim.title"),
      h("p", {}, t("claim.how")),
      h("div", { class: "choices" }, ...choices),
    );
  }

  /**
   * Somebody of the group has a name like the one that was typed.
   * @param {Known} known
   */
  askIfKnown({ id, name }) {
    const itIsMe = () => this.#choose({ type: "claim", player: id });
    const somebodyElse = () => this.#choose(this.#seatRequest());
    this.#dialog = openDialog(
      t("claim.title"),
      h("p", {}, t("claim.same_name", { name })),
      h(
        "div",
        { class: "stack" },
        button(t("claim.as", { name }), itIsMe, { class: "button primary" }),
        button(t("claim.other"), somebodyElse),
      ),
    );
  }

  #seatRequest() {
    return { type: this.#table?.locked ? "knock" : "sit", name: this.#name.read() };
  }

  #askForSeat() {
    const request = this.#seatRequest();
    if (!this.#table?.locked) return this.#send({ ...request, unless_known: true });
    const known = claimable(this.#table).find(({ name }) => soundAlike(name, request.name));
    if (known) this.askIfKnown(known);
    else this.#send(request);
  }

  /** @param {TableRequest} request */
  #choose(request) {
    this.#dialog?.close();
    this.#send(request);
  }
}
